package player

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/run/saved"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A trialWorld is a short run whose preset has interventions of its own, and some changes to try on it.
type trialWorld struct {
	extends, params string
	kind            string // that its own interventions remove and add
	changes         []string
}

const trialDays = 240

var trialWorlds = []trialWorld{
	{"course", "", "frob", []string{
		"GRASS_MASS_TAX_MILLS=-90", "GRASS_MASS_TAX_MILLS=-300", "GRASS_GENESIS_MASS=44", "move_weight=pref+random(3)+1", "update_period=4",
	}},
	{"wolf-island", "", "hare", []string{"GRASS_MAX=30", "GRASS_MAX=80", "GRASS_FOOD_VALUE=2"}},
	{"eruntic", "MAX_X = 14\nMAX_Y = 12\n", "animal", []string{"MOVEMENT_COST=0.3", "MOVEMENT_COST=0", "INITIAL_ROCK_SIZE=0.5"}},
	{"evolve-small", "", "cell", []string{"strains.0.max_apply=0", "strains.0.max_apply=5", "strains.0.grow_size=2"}},
}

// write saves the preset in the working folder, and returns its path.
func (w trialWorld) write(t *testing.T, intervenes bool) string {
	text := fmt.Sprintf("extends = %q\n[params]\nMAX_SIMULATION_LENGTH = %d\n%s", w.extends, trialDays, w.params)
	if intervenes {
		name, value, _ := strings.Cut(w.changes[0], "=")
		text += fmt.Sprintf("[intervention.spell]\nday = 32\nevery = 64\nlasts = 20\nset = { %s = %s }\n", name, value)
		text += fmt.Sprintf("[intervention.thin]\nday = 40\nevery = 50\nremove = %q\npercent = 20\n", w.kind)
		text += fmt.Sprintf("[intervention.more]\nevery = 64\nadd = %q\ncount = 3\n", w.kind)
	}
	save(t, "trial.toml", text)
	return "trial.toml"
}

// expectAsFromDayZero compares a run that stands between days with a new one of its preset.
func (r *rig) expectAsFromDayZero(t *testing.T, after string) {
	t.Helper()
	must(t, r.err)
	day := r.run.Status.Day
	if r.run.Status.Ended() {
		day = r.model.Days
	}
	fresh := playTo(t, run.Setup{Model: r.model, Seed: r.run.Seed, Curves: true}, day)
	if r.run.Status != fresh.Status || !bytes.Equal(r.run.World.Save(nil), fresh.World.Save(nil)) {
		t.Fatalf("after %s the world at %+v is not that of a new run, at %+v", after, r.run.Status, fresh.Status)
	}
	for name, want := range fresh.Curves.Values {
		got := r.run.Curves.Values[name]
		if len(got) < len(want) || fmt.Sprint(got[:len(want)]) != fmt.Sprint(want) {
			t.Fatalf("after %s the curve of %s is %v, want %v", after, name, got, want)
		}
	}
}

// creature returns the first living thing that has traits, or 0.
func (r *rig) creature() engine.ID {
	for _, thing := range r.run.World.View(engine.Sight{Area: r.model.Grid.Bounds()}, nil) {
		if r.model.Groups[thing.Group].HasTraits {
			return thing.ID
		}
	}
	return 0
}

func TestRewindingAcrossAPresetsOwnInterventions(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, world := range trialWorlds {
		r := newRig(t, Options{Seed: 3, Paused: true}, world.write(t, true))
		for _, day := range []int64{200, 31, 32, 33, 52, 51, 40, 39, 128, 0, 96, 64, 63, 140, trialDays} {
			r.goTo(day)
			r.expectAsFromDayZero(t, fmt.Sprint("going to day ", day, " of ", world.extends))
		}
		if len(r.rows) != 1 || !slices.Equal(r.rows[0], batchRow(t, r.model, 0, 3)) {
			t.Errorf("the rows of %s are %v", world.extends, r.rows)
		}
	}
}

var rock = Kind{Name: "rock", Glyph: 'R'}

// wall paints a row of rocks in FrobWorld.
func (r *rig) wall(y int) error {
	stroke := NewStroke(image.Pt(5, y), 1, r.model.Editor.Area())
	stroke.MoveTo(image.Pt(14, y))
	return r.Paint(rock, stroke)
}

func (r *rig) expectInterventions(t *testing.T, want string) {
	t.Helper()
	var names []string
	for _, intervention := range r.model.Interventions {
		names = append(names, fmt.Sprint(intervention.Name, "@", intervention.Day))
	}
	if got := strings.Join(names, " "); got != want {
		t.Fatalf("the interventions are %q, want %q", got, want)
	}
}

func TestStrokesShowAtOnceWithoutAReplay(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "course")
	r.goTo(5001)
	for y := 5; y < 8; y++ {
		must(t, r.wall(y))
		rocks := r.run.World.View(engine.Sight{Area: image.Rect(5, y, 15, y+1)}, nil)
		rocks = slices.DeleteFunc(rocks, func(thing engine.Thing) bool { return thing.Group != 0 })
		if len(rocks) != 10 || r.timeline.seeking || r.timeline.setOut != 5001 {
			t.Fatalf("%d rocks show, after a replay from day %d", len(rocks), r.timeline.setOut)
		}
	}
	r.goTo(5300)
	for range 3 {
		r.Undo()
	}
	r.settle()
	if r.run.Status.Day != 5001 || r.timeline.setOut != 5001 {
		t.Errorf("undoing led to day %d from day %d", r.run.Status.Day, r.timeline.setOut)
	}
	r.expectInterventions(t, "")
	r.expectAsFromDayZero(t, "undoing")
}

func TestInterveningAfterARewindStartsANewFuture(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "course")
	r.goTo(100)
	must(t, r.wall(5))
	r.goTo(300)
	must(t, r.wall(6))
	r.goTo(500)
	r.goTo(200)
	must(t, r.SetFromToday("ROCK_BUMP_PENALTY=1"))
	must(t, r.SetFromToday("ROCK_BUMP_PENALTY=2"))
	r.expectInterventions(t, "paint_rock@100 set_rock_bump_penalty@200")
	f := r.Frame(Request{}, nil)
	if len(f.Others) != 1 || f.Others[0].From != 200 || slices.Max(f.Others[0].Curves.Days) != 500 || f.Furthest != 200 {
		t.Errorf("the faint curves are %+v, and the run has reached day %d", f.Others, f.Furthest)
	}
	r.Undo()
	r.Undo()
	r.expectInterventions(t, "paint_rock@100 paint_rock_2@300")

	r.NextSeed()
	r.expectInterventions(t, "paint_rock@100 paint_rock_2@300")
	r.Revert()
	r.expectInterventions(t, "")
}

func TestWhatCannotChangePartwaySaysSo(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "v1.0")
	r.goTo(50)
	for override, want := range map[string]string{
		"WORLD_WIDTH=30": "size or shape", "INIT_FROBS=3": "only when a run begins", "MAX_SIMULATION_LENGTH=70": "limit of the run",
	} {
		if err := r.SetFromToday(override); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", override, err)
		}
	}
	r.goTo(9999)
	if err := r.wall(5); err == nil || !strings.Contains(err.Error(), "rewind") {
		t.Errorf("painting on an ended run gave %v", err)
	}
	r.expectInterventions(t, "")
}

func TestARunThatTheViewerEndsWaitsAndCanBeUndone(t *testing.T) {
	r := newRig(t, Options{Seed: 1}, "course")
	r.goTo(70)
	must(t, r.Cull(Everything, 100, r.model.Grid.Bounds()))
	r.wait(5e9)
	if r.run.Seed != 1 || len(r.rows) != 1 || !slices.Equal(r.rows[0], batchRow(t, r.model, 0, 1)) {
		t.Fatalf("it is at seed %d, with rows %v", r.run.Seed, r.rows)
	}
	r.Undo()
	if r.run.Status != (engine.Status{Day: 70}) || r.Paused {
		t.Errorf("after undoing it is at %+v, and paused is %t", r.run.Status, r.Paused)
	}
}

func TestAWorldThatWasJustEmptiedCanBeFilledAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, world := range trialWorlds {
		r := newRig(t, Options{Seed: 1, Paused: true}, world.write(t, false))
		r.goTo(20)
		palette := PaletteOf(r.model)
		kind := palette.Paints[slices.IndexFunc(palette.Paints, func(kind Kind) bool { return kind.Name == world.kind })]
		must(t, r.Cull(kind, 100, palette.Area))
		must(t, r.Fill(kind, image.Rect(2, 2, 6, 6)))
		if r.run.Status != (engine.Status{Day: 20}) || r.creature() == 0 {
			t.Errorf("%s is at %+v", world.extends, r.run.Status)
		}
		r.goTo(60)
		r.expectAsFromDayZero(t, "filling "+world.extends)
	}
}

func TestASavedPresetIsShort(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, Options{Seed: 7, Paused: true}, "course", "INIT_FROBS=33")
	r.goTo(100)
	stroke := NewStroke(image.Pt(5, 5), 1, r.model.Editor.Area())
	stroke.MoveTo(image.Pt(7, 6))
	must(t, r.Paint(rock, stroke))
	must(t, r.Cull(Kind{Name: "frob"}, 50, image.Rect(1, 2, 11, 22)))
	r.goTo(150)
	must(t, r.SetFromToday("meal=other_mass/2"))
	must(t, r.SaveAs("mine"))
	text, err := os.ReadFile("mine.toml")
	must(t, err)
	const want = `# Saved from the window on day 150 of seed 7. This command repeats that run:
#     frob batch --preset mine.toml --seed 7 --runs 1

extends = "course"

[params]
INIT_FROBS = 33

[intervention.paint_rock]
day = 100
map = '''
RR
 RR
'''
x = 5
y = 5

[intervention.cull_frob]
day = 100
remove = "frob"
percent = 50
x = 1
y = 2
width = 10
height = 20

[intervention.set_meal]
day = 150

[intervention.set_meal.set]
meal = "other_mass/2"
`
	if string(text) != want || r.run.Status.Day != 150 {
		t.Errorf("on day %d the file is\n%s", r.run.Status.Day, text)
	}
}

func TestMapsTooLargeForAPresetGetFilesOfTheirOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, Options{Seed: 1, Paused: true}, "course", "WORLD_WIDTH=900", "WORLD_HEIGHT=900")
	for x := range 3 {
		stroke := NewStroke(image.Pt(x, 1), 1, r.model.Editor.Area())
		stroke.MoveTo(image.Pt(900, 900))
		must(t, r.Paint(rock, stroke))
	}
	want := r.model.Preset.TOML()
	must(t, r.SaveAs("big"))
	if len(r.model.Preset.Files) != 4 || r.model.Preset.TOML() != want {
		t.Errorf("the files %v do not hold the preset", r.model.Preset.Files)
	}
}

func TestSavedWorldsHoldTheViewersInterventions(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, Options{Seed: 1, Paused: true, Saver: newSaver(t, saved.Schedule{Days: 50})}, "course", "MAX_SIMULATION_LENGTH=600")
	r.goTo(400)
	r.goTo(120)
	must(t, r.wall(5))
	r.SaveWorld()
	load := func() *rig {
		file, err := saved.Read(r.options.Library, "w.frob")
		must(t, err)
		loaded, err := file.Resume()
		must(t, err)
		options := r.options
		options.Model, options.Resume, options.Saver = loaded.Model, loaded.Run, nil
		return &rig{Player: New(options)}
	}

	// The file does not hold the world before its day's wall, so the next wall comes a day later.
	again := load()
	must(t, again.wall(6))
	again.expectInterventions(t, "paint_rock@120 paint_rock_2@121")
	again.expectAsFromDayZero(t, "painting a loaded world")

	r.goTo(170)
	again = load()
	must(t, again.wall(6))
	again.goTo(300)
	again.goTo(0)
	again.expectInterventions(t, "paint_rock@120 paint_rock_2@150")
	again.expectAsFromDayZero(t, "rewinding a loaded world")
	again.Undo()
	again.expectAsFromDayZero(t, "undoing in a loaded world")
	if f := again.Frame(Request{}, nil); f.FirstDay != 150 || f.Status.Day != 150 || f.Altered {
		t.Errorf("it is on day %d, and can go back to day %d", f.Status.Day, f.FirstDay)
	}
}

func TestAStrokeHasNoDiagonalGaps(t *testing.T) {
	for _, to := range []image.Point{{9, 5}, {5, 0}, {0, 2}, {8, 9}, {5, 5}} {
		stroke := NewStroke(image.Pt(5, 5), 1, image.Rect(0, 0, 10, 10))
		stroke.MoveTo(to)
		if want := max(to.X-5, 5-to.X) + max(to.Y-5, 5-to.Y) + 1; len(stroke.cells) != want || !stroke.cells[to] {
			t.Errorf("the stroke to %v is %v", to, stroke.cells)
		}
	}
}
