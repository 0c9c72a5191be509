package screen

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/run"
	"frobworld/presets"
	"frobworld/viz/internal/widget"
)

// clickSetting scrolls the Parameters panel from its top until a control is in full view, and clicks that.
func (r *rig) clickSetting(name string) {
	r.t.Helper()
	top, bottom := r.Places["From today"], r.Places["Save as preset…"]
	r.input.Wheel = 1e6
	for range 300 {
		r.point(paint.Point{X: bottom.X + 2, Y: bottom.Y - 20})
		r.tick(2)
		if b, ok := r.Places[name]; ok && b.Y > top.Bottom()+4 && b.Centre().Y < bottom.Y-8 {
			break
		}
		r.input.Wheel = -3
	}
	r.input.Wheel = 0
	r.click(name)
}

// dragCells moves the pointer from one cell to another with the button down.
func (r *rig) dragCells(from, to image.Point) {
	centre := func(cell image.Point) paint.Point {
		return r.camera.ToScreen(paint.Point{X: float64(cell.X) + 0.5, Y: float64(cell.Y) + 0.5})
	}
	r.dragTo(centre(from), centre(to))
}

func (r *rig) expectDone(want ...string) {
	r.t.Helper()
	var done []string
	for _, intervention := range r.frame.Model.Interventions {
		done = append(done, intervention.Does+" "+intervention.When())
	}
	if !slices.Equal(done, want) {
		r.t.Fatalf("the interventions are %q, want %q; the notice is %q", done, want, r.frame.Notice.Text)
	}
}

func (r *rig) valueRow(name string) valueRow {
	return r.values.rows[slices.IndexFunc(r.values.rows, func(row valueRow) bool { return row.Name == name })]
}

func (r *rig) goToDay(day int64) {
	r.player.GoTo(day)
	r.tick(3)
}

func TestTheBrushes(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	r := newRig(t, 1024, 640, "v1.0")
	r.goToDay(20)
	if _, shown := r.Places["Paint"]; shown {
		t.Error("the tools show before they are asked for")
	}
	r.click("Brushes")
	r.dragCells(image.Pt(5, 5), image.Pt(14, 5))
	r.click("Erase")
	r.click("brush size +")
	r.dragCells(image.Pt(8, 5), image.Pt(8, 5))
	r.click("brush kind")
	r.click("grass")
	r.dragCells(image.Pt(9, 9), image.Pt(2, 3))
	r.click("Cull")
	r.click("cull percent +")
	r.dragCells(image.Pt(1, 1), image.Pt(4, 4))
	done := []string{
		"draws 10 cells, at x 5 to 14 and y 5 on day 20",
		"draws 4 cells, at x 7 to 8 and y 4 to 5 on day 20",
		"removes grass, at x 2 to 9 and y 3 to 9 on day 20",
		"removes 75% of frob, at x 1 to 4 and y 1 to 4 on day 20",
	}
	r.expectDone(done...)
	r.click("Undo")
	r.expectDone(done[:3]...)
	r.click("Redo")

	r.click("Freeze")
	frob := r.frame.Things[slices.IndexFunc(r.frame.Things, func(thing engine.Thing) bool { return thing.Group == 2 })]
	r.dragCells(image.Pt(int(frob.X), int(frob.Y)), image.Pt(int(frob.X), int(frob.Y)))
	r.click("notice")
	r.click("Drop")
	r.click("freezer")
	r.click(fmt.Sprintf("frob-%d-day20", frob.ID))
	r.dragCells(image.Pt(20, 10), image.Pt(20, 10))
	r.expectDone(append(done, "adds 1 of frob, at x 19 to 21 and y 9 to 11 on day 20")...)

	r.goToDay(900)
	days := track{Box: r.Places["timeline"].Inset(12, 0), last: r.frame.Model.Days}
	mark := paint.Point{X: days.x(20) + 3, Y: days.Y + 4}
	r.dragTo(mark, mark)
	r.expect("paused on day 20")
}

func TestEscapeGivesUpAStroke(t *testing.T) {
	r := newRig(t, 1024, 640, "v1.0")
	r.write("b ")
	r.point(r.camera.Box.Centre())
	r.input.Pressed, r.input.Down = true, true
	r.tick(2)
	day := r.frame.Status.Day
	r.tick(20)
	if r.frame.Status.Day != day {
		t.Error("the run went on under the brush")
	}
	r.write("", widget.Escape)
	r.input.Down = false
	r.tick(20)
	r.expectDone()
	if r.frame.Status.Day == day || !r.brushes.open {
		t.Error("the run still stands, or the brushes have closed")
	}
}

func TestTheIslandSaysThatItHasNoGenes(t *testing.T) {
	r := newRig(t, 1024, 640, "wolf-island")
	r.click("Brushes")
	r.click("Freeze")
	r.dragCells(image.Pt(5, 5), image.Pt(5, 5))
	if !strings.Contains(r.toolHint(), "no genes") || !strings.Contains(r.frame.Notice.Text, "no genes") {
		t.Errorf("the hint is %q, and the notice %q", r.toolHint(), r.frame.Notice.Text)
	}
}

func TestChangingAValueFromToday(t *testing.T) {
	r := newRig(t, 1024, 640, "v1.0")
	r.goToDay(40)
	r.click("Parameters")
	r.click("From today")
	width := r.valueRow("WORLD_WIDTH")
	if r.values.rows[0].fixed != "" || width.Section != "Only from day 0" || !strings.Contains(width.fixed, "size or shape") {
		t.Errorf("the first row is %+v, and that of the width is %+v", r.values.rows[0], width)
	}
	r.clickSetting("ROCK_BUMP_PENALTY +")
	r.clickSetting("ROCK_BUMP_PENALTY +")
	r.expectDone(fmt.Sprintf("sets ROCK_BUMP_PENALTY = %d on day 40", r.frame.Rules.Int("ROCK_BUMP_PENALTY")+2))
	r.expect("paused on day 40")
	r.clickSetting("ROCK_BUMP_PENALTY −")
	r.clickSetting("ROCK_BUMP_PENALTY −")
	r.expectDone()
}

func TestEnterAloneKeepsAProgram(t *testing.T) {
	r := newRig(t, 1024, 640, "evolve-small")
	r.goToDay(5)
	before := r.frame.Model
	r.click("Parameters")
	r.clickSetting("strains.0.program")
	r.write("", widget.Enter)
	if r.frame.Model != before || r.dialog != nil || r.frame.Status.Day != 5 {
		t.Errorf("the preset is %s, and the dialog %+v", r.frame.Model.Preset.Source(), r.dialog)
	}
}

func TestAValueThatIsLeftOutCanBeGiven(t *testing.T) {
	r := newRig(t, 1024, 640, "eruntic")
	r.click("Parameters")
	r.clickSetting("zone.0.width")
	width := r.valueRow("zone.0.width")
	r.write("4", widget.Enter)
	if preset := r.frame.Model.Preset; width.shown() != "auto" || !preset.Has("zone.0.width") || preset.Int("zone.0.width") != 4 {
		t.Errorf("it showed %q, and the preset is %s, with dialog %+v", width.shown(), preset.Source(), r.dialog)
	}
}

func TestARefusedValueOrFileNameKeepsItsDialog(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, 1024, 640, "v1.0")
	expectRefusal := func(want string) {
		t.Helper()
		if p, ok := r.dialog.(*prompt); !ok || !strings.Contains(p.errorText, want) {
			t.Fatalf("the dialog is %+v, want one that says %q", r.dialog, want)
		}
		r.write("", widget.Escape)
	}
	r.click("Parameters")
	r.clickSetting("INIT_FROBS")
	r.write("2000", widget.Enter)
	expectRefusal("do not fit")
	r.click("Save as preset…")
	r.write("nowhere/mine", widget.Enter)
	expectRefusal("folder does not exist")
	for _, name := range []string{"mine.toml", "mine-2.toml"} { // it offers a name that is free
		r.click("Save as preset…")
		r.write("", widget.Enter)
		r.expect(name + ", seed 1, paused on day 0")
	}
	r.click("Save as preset…")
	r.write("mine.toml", widget.Enter)
	expectRefusal("exists already")
}

// A slicingRemote does one slice of work for each frame.
type slicingRemote struct{ *rig }

func (r slicingRemote) Frame(request player.Request) *player.Frame {
	r.player.Work(r.input.Now)
	return r.player.Frame(request, nil)
}

func TestAFarJumpShowsProgressAndCanBeStopped(t *testing.T) {
	for _, button := range []string{"Stop", "Pause"} {
		r := newRig(t, 1024, 640, "evolve-small")
		r.remote = slicingRemote{r}
		r.click("timeline")
		r.tick(25)
		r.click(button)
		day := r.frame.Status.Day
		r.tick(5)
		r.expect(fmt.Sprint("paused on day ", day))
		if _, shown := r.Places["Stop"]; shown || day == 0 {
			t.Errorf("after %s it is on day %d, and the progress shows: %t", button, day, shown)
		}
	}
}

func TestALoadedWorldsTimelineOffersOnlyWhatItCan(t *testing.T) {
	r := newRig(t, 1024, 640, "v1.0")
	loaded, err := run.New(run.Setup{Model: r.frame.Model, Seed: 1, Curves: true})
	if err != nil || loaded.Play(t.Context(), 1000) != nil {
		t.Fatal(err)
	}
	r.player = player.New(player.Options{
		Library: presets.NewLibrary(), Model: loaded.Model, Resume: loaded, Paused: true,
		Finished: func(*engine.Model, []engine.Value) error { return nil }, Say: func(string) {},
	})
	r.tick(3)
	days := r.Places["timeline"].Inset(12, 0)
	for _, stop := range []struct {
		share float64
		day   int64
	}{{0.05, 1450}, {0, 1000}, {1, 1710}, {0.9, 1710}} {
		at := paint.Point{X: days.X + stop.share*days.W, Y: days.Centre().Y}
		r.dragTo(at, at)
		if r.frame.Status.Day != stop.day || stop.share < 1 && r.scrubbedTo != stop.day {
			t.Errorf("at %v it offered day %d and went to day %d, want %d", stop.share, r.scrubbedTo, r.frame.Status.Day, stop.day)
		}
	}
}

func TestNothingUnderParametersIsClipped(t *testing.T) {
	for _, preset := range []string{"course", "fast-vs-slow", "wolf-island", "eruntic-niches", "evolve-meadow"} {
		r := newRig(t, 1024, 640, preset)
		r.click("Parameters")
		room := r.values.of.width
		fromDayZero := r.values.rows
		r.click("From today")
		for _, row := range slices.Concat(fromDayZero, r.values.rows) {
			fits := func(style paint.Style, width float64, lines ...string) bool {
				return !slices.ContainsFunc(lines, func(line string) bool { return r.Width(line, style) > width })
			}
			if !fits(paint.Small, room, row.Key) || !fits(paint.Small, room-row.controlWidth, row.label...) ||
				!fits(paint.Code, room-12, row.value...) || row.controlWidth > room*0.6 {
				t.Errorf("in %s this does not fit in %v: %+v", preset, room, row)
			}
		}
		if len(r.values.rows) < 20 {
			t.Errorf("%s has %d rows", preset, len(r.values.rows))
		}
	}
}
