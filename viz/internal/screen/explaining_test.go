package screen

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"frobworld/internal/draw/paint"
	"frobworld/presets"
	"frobworld/viz/internal/widget"
)

func (r *rig) hasControl(name string) bool {
	_, ok := r.Places[name]
	return ok
}

func TestTheIntroductionOpensAndGoesAwayOnRequest(t *testing.T) {
	r := newRig(t, 1024, 640, "v1.0")
	r.write(".")
	r.expect("day 1")
	r.click("Show the numbers")
	if err := r.player.Set("INIT_FROBS=41"); err != nil {
		t.Fatal(err)
	}
	r.tick(3)
	if !r.hasControl("column frobs") {
		t.Error("a changed value brings the introduction back")
	}
	r.player.UsePreset("course")
	r.tick(3)
	if !r.hasControl("Show the numbers") {
		t.Error("another preset is not introduced")
	}
	r.write("", widget.Escape)
	if !r.hasControl("column frobs") {
		t.Error("Esc leaves the introduction open")
	}
}

func TestIntroductionsAndHelpFitASmallWindow(t *testing.T) {
	for _, name := range presets.NewLibrary().Catalog().Names() {
		r := newRig(t, 1024, 640, name)
		rest := r.inspectorView
		r.introduction(&rest)
		if rest.H < 0 {
			t.Errorf("%s: the introduction is too tall by %v", name, -rest.H)
		}
		r.write("h")
		dialog := r.dialog.(*help)
		for range helpPages {
			if dialog.spare < 0 {
				t.Errorf("%s: %s is too tall by %v", name, helpPageNames[dialog.page], -dialog.spare)
			}
			r.write("", widget.Tab)
		}
	}
}

func TestALargeWindowShowsTheNumbersUnderTheIntroduction(t *testing.T) {
	r := newRig(t, 1920, 1080, "v1.0")
	if !r.hasControl("introduction") || !r.hasControl("column frobs") {
		t.Error("it shows only one of them")
	}
	r.write("", widget.Escape)
	if r.hasControl("introduction") {
		t.Error("Esc leaves the introduction open")
	}
}

func TestEveryColumnCanBeSeenWhole(t *testing.T) {
	for _, size := range [][2]int{{640, 400}, {1024, 640}, {1300, 707}} {
		for preset, lacked := range map[string]string{"fast-vs-slow": "mass_seized", "wolf-classic": "ripe_cells"} {
			r := newRig(t, size[0], size[1], preset)
			r.click("Show the numbers")
			r.point(r.inspectorView.Centre())
			seen := map[string]bool{}
			for range 15 {
				for name, row := range r.Places {
					column, isColumn := strings.CutPrefix(name, "column ")
					seen[column] = isColumn
					if isColumn && (row.Y < r.inspectorView.Y-1 || row.Bottom() > r.inspectorView.Bottom()+1) {
						t.Errorf("at %v, %s is clipped", size, column)
					}
				}
				r.input.Wheel = -1
				r.tick(2)
			}
			model := r.frame.Model
			if want := len(model.Metrics) - len(model.Lacks); seen[lacked] || countTrue(seen) != want {
				t.Errorf("at %v, %s lists %d columns, want %d without %s", size, preset, countTrue(seen), want, lacked)
			}
		}
	}
}

func countTrue(flags map[string]bool) (n int) {
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}

func TestAnEndingOffersTheNextSteps(t *testing.T) {
	r := newRig(t, 1024, 640, "v1.0")
	toTheEnd := func() {
		r.player.UseSeed(1)
		r.player.Visit(9999)
		r.tick(3)
	}
	toTheEnd()
	card := r.Places["ending"]
	if card.Y < r.camera.Box.Y || r.Places["Next run"].Right() > card.Right() {
		t.Errorf("the ending is at %+v, over a map at %+v", card, r.camera.Box)
	}
	if card.H > r.camera.Box.H/4 {
		t.Errorf("the ending covers %v of a map of height %v", card.H, r.camera.Box.H)
	}
	r.click("Runs")
	r.click("Explain")
	rest := r.inspectorView
	isShown := r.hasControl("explanation")
	r.explanation(&rest)
	if !isShown || rest.H < 0 {
		t.Errorf("the explanation is out of sight, or too tall by %v", -rest.H)
	}
	r.click("Go back to the decline")
	r.expect("seed 1, paused on day 32")

	toTheEnd()
	r.click("Find survivor")
	if !strings.Contains(r.notice.Text, "survives") {
		t.Errorf("the notice is %q", r.notice.Text)
	}
	toTheEnd()
	r.click("Try course")
	r.expect("course, seed 1, paused on day 0")
}

func TestALifeStoryLeadsToItsDaysAndRelatives(t *testing.T) {
	r := newRig(t, 1024, 640, "v1.0")
	r.player.GoTo(9999)
	r.tick(1)
	r.player.GoTo(400)
	r.tick(2)
	at := r.camera.ToScreen(paint.Point{X: 14.5, Y: 11.5})
	r.dragTo(at, at)
	r.tick(2)
	r.expect("Frob 70")
	life := r.frame.Life
	before := life.TrailBefore(400, 3)[0]
	spot := r.camera.ToScreen(paint.Point{X: float64(before.X) + 0.5, Y: float64(before.Y) + 0.5})
	onTrail := r.Image.At(int(spot.X*r.Scale), int(spot.Y*r.Scale))

	child := life.Children[len(life.Children)-1]
	r.click(fmt.Sprint("child ", child.ID))
	r.tick(2)
	r.expect(fmt.Sprintf("paused on day %d - Frob %d", child.Day+1, child.ID))
	r.click("parent 70")
	r.tick(2)
	r.expect(fmt.Sprintf("paused on day %d - Frob 70", child.Day))
	r.click("go to its death")
	r.expect("paused on day 1710 - Frob 70")
	r.write(".")
	if r.frame.Details != nil || !r.hasControl("go to its birth") {
		t.Error("after its death, it is alive or its story is gone")
	}
	r.click("go to its birth")
	r.expect("paused on day 0 - Frob 70")

	r.player.GoTo(400)
	r.write("", widget.Escape)
	r.tick(30)
	if r.Image.At(int(spot.X*r.Scale), int(spot.Y*r.Scale)) == onTrail {
		t.Error("where it has been looks the same with and without its trail")
	}
}

func TestEscClosesTheMistakeInAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	saveAs := func(text string) {
		if err := os.WriteFile("mine.toml", []byte("extends = \"v1.0\"\n"+text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	saveAs("")
	r := newRig(t, 1024, 640, "mine.toml")
	edit := func(text string) {
		saveAs(text)
		for range 5 {
			r.input.Now = r.input.Now.Add(time.Second)
			r.tick(1)
		}
	}
	for _, mistake := range []string{"oops", "[params]\nINIT_FROBS = -1"} {
		edit(mistake)
		if !r.hasControl("problem") {
			t.Fatalf("%q shows no mistake", mistake)
		}
		r.write("", widget.Escape)
		if r.hasControl("problem") {
			t.Fatalf("Esc leaves the mistake %q open", mistake)
		}
	}
	edit("")
	if r.hasControl("problem") {
		t.Error("a mended file shows a mistake")
	}
}
