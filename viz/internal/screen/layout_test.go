package screen

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/viz/internal/widget"
)

func TestALargerWindowShowsMore(t *testing.T) {
	small := newRig(t, 1024, 640, "course")
	large := newRig(t, 1920, 1080, "course")
	if len(large.chartsShown()) <= len(small.chartsShown()) || large.Scale <= small.Scale {
		t.Errorf("it shows %q at scale %v", large.chartsShown(), large.Scale)
	}
	large.click("Parameters")
	large.click("map")
	_, hasParameters := large.Places["INIT_FROBS"]
	if !hasParameters || large.Places["Inspector"].W < 250 {
		t.Error("the inspector has no panel of its own beside the parameters")
	}
	tabs := large.tabsShown()
	large.click(pages()[tabs[len(tabs)-1]].name)
	large.write("", widget.Tab)
	if large.tab != tabs[1] {
		t.Errorf("Tab went from the last tab to %q", pages()[large.tab].name)
	}
	before := large.Scale
	large.click("Large text")
	large.Fit(1920, 1080, 1)
	if large.Scale <= before {
		t.Errorf("large text has the scale %v", large.Scale)
	}
}

func TestNamesAndKeysOfActionsAreUnique(t *testing.T) {
	names := map[string]bool{}
	keys := map[widget.Key]string{}
	for _, a := range actions() {
		if names[a.name] {
			t.Errorf("two actions are called %q", a.name)
		}
		names[a.name] = true
		for _, key := range a.keys {
			if other, taken := keys[key]; taken {
				t.Errorf("%q is the key of both %q and %q", rune(key), other, a.name)
			}
			keys[key] = a.name
		}
	}
}

func TestMenusListTheirActions(t *testing.T) {
	r := newRig(t, 1024, 640, "course")
	for _, a := range actions() {
		if a.menu == "" {
			continue
		}
		r.click(menuPlace(a.menu))
		if b, ok := r.Places[a.name]; !ok || b.Bottom() > r.Bounds().H {
			t.Errorf("%q is not in sight in its menu", a.name)
		}
		r.write("", widget.Escape)
	}
	r.click(menuPlace(fileMenu))
	r.click(menuPlace(viewMenu)) // one click goes from one menu to the next
	r.click("Light theme")
	ticked := slices.ContainsFunc(r.menuChoices(viewMenu), func(c choice) bool { return c.label == "Light theme" && c.on })
	if corner := r.Image.RGBAAt(0, 0); !ticked || corner.R < 200 || r.dialog != nil {
		t.Errorf("after choosing the light theme, the backdrop is %v", corner)
	}
	r.click("Steer")
	if r.frame.Steering || r.dialog == nil {
		t.Error("a choice that is greyed out did something")
	}
}

// hold presses a key, and lets it repeat.
func (r *rig) hold(key widget.Key, repeats int) {
	r.write("", key)
	r.input.Repeating = true
	for range repeats {
		r.write("", key)
	}
	r.input.Repeating = false
}

func TestAHeldKeyRepeatsOnlyWhatIsSafe(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, 1024, 640, "course")
	r.hold('.', 4)
	r.hold(' ', 1)
	r.hold(' ', 1)
	if !r.frame.Paused || r.frame.Status.Day <= 5 {
		t.Errorf("the title is %q", r.Title())
	}
	for _, key := range "gwe" {
		r.hold(widget.Key(key), 3)
	}
	if files, _ := filepath.Glob("*"); len(files) != 3 {
		t.Errorf("it wrote %q", files)
	}
	r.hold('s', 3) // opens a prompt, and must not type in it
	r.hold('7', 2)
	r.write("", widget.Enter)
	r.expect("seed 777, paused on day 0")
}

func TestAnotherAlphabetGivesShortcutsButTypesItself(t *testing.T) {
	r := newRig(t, 1024, 640, "course")
	r.input.Latin = map[widget.Key]widget.Key{'ы': 's'}
	r.write("ы")
	r.write("ы")
	if p, ok := r.dialog.(*prompt); !ok || p.field.String() != "ы" {
		t.Errorf("the dialog is %+v", r.dialog)
	}
}

// A slowRemote keeps commands back, as a busy player does.
type slowRemote struct {
	*rig
	waiting []func(*player.Player)
}

func (s *slowRemote) Do(command func(*player.Player)) { s.waiting = append(s.waiting, command) }

func (s *slowRemote) catchUp() {
	for _, command := range s.waiting {
		s.player.Do(command)
	}
	s.waiting = nil
	s.tick(3)
}

func TestAPromptWaitsForThePlayersAnswer(t *testing.T) {
	r := newRig(t, 1024, 640, "course")
	slow := &slowRemote{rig: r}
	r.remote = slow
	p := &prompt{submit: func(_ *player.Player, text string) error {
		if text != "ab" {
			return errors.New("not that")
		}
		return nil
	}}
	r.dialog = p
	r.write("a", widget.Enter, widget.Enter)
	if r.dialog != p || len(slow.waiting) != 1 {
		t.Fatalf("the player was asked %d times, and the dialog is %v", len(slow.waiting), r.dialog)
	}
	slow.catchUp()
	if r.dialog != p || p.errorText != "not that" {
		t.Fatalf("after a refusal the dialog is %+v", r.dialog)
	}
	r.write("b", widget.Enter)
	slow.catchUp()
	if r.dialog != nil {
		t.Errorf("the dialog is still %+v", r.dialog)
	}
}

func TestAScreenshotIsNamedAfterItsPicture(t *testing.T) {
	t.Chdir(t.TempDir())
	r := rigOnDay(t, "course", 7)
	slow := &slowRemote{rig: r}
	r.remote = slow
	r.write("g")
	r.player.GoTo(30)
	r.tick(1)
	slow.catchUp()
	if _, err := os.Stat("frob-course-seed1-day7.png"); err != nil {
		t.Error(err)
	}
}

func TestTheTimelinesTipLeavesTheChartsClear(t *testing.T) {
	r := newRig(t, 1024, 640, "course")
	timeline := r.Places["timeline"]
	r.point(timeline.Centre())
	r.tick(2)
	if tip, ok := r.Places[widget.TipPlace]; !ok || tip.Bottom() > timeline.Y {
		t.Errorf("the tip is at %v, and the timeline at %v", tip, timeline)
	}
}

func TestNoHeadingOfATableIsCut(t *testing.T) {
	for _, preset := range []string{"evolve", "eruntic"} {
		r := rigOnDay(t, preset, 50)
		r.click("Tables")
		if len(r.frame.Tables) == 0 {
			t.Fatalf("%s has no tables", preset)
		}
		const besideAScrollBar = 280
		for _, table := range r.frame.Tables {
			for c, width := range r.columnWidths(table, besideAScrollBar) {
				if lines := r.Wrap(table.Columns[c], paint.Small, width-2*cellMargin); strings.Join(lines, " ") != table.Columns[c] {
					t.Errorf("%s has the heading %q", preset, lines)
				}
			}
		}
	}
}
