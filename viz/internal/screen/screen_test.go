package screen

import (
	"image/png"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/testkit"
	"frobworld/presets"
	"frobworld/viz/internal/widget"
)

// A rig is a screen whose player runs on the test's own goroutine and clock.
type rig struct {
	*Screen
	t      testing.TB
	player *player.Player
	input  widget.Input
	things []engine.Thing
}

func (r *rig) Do(command func(*player.Player)) { r.player.Do(command) }

func (r *rig) Frame(request player.Request) *player.Frame {
	for busy := true; busy; {
		busy = r.player.Work(r.input.Now)
	}
	frame := r.player.Frame(request, r.things)
	r.things = frame.Things
	return frame
}

func newRig(t testing.TB, width, height int, preset string, overrides ...string) *rig {
	library := presets.NewLibrary()
	model, err := library.Load(preset, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{t: t, input: widget.Input{Now: time.Unix(1, 0)}, player: player.New(player.Options{
		Library: library, Model: model, Seed: 1, Paused: true,
		Finished: func(*engine.Model, []engine.Value) error { return nil }, Say: func(string) {},
	})}
	r.Screen = New(r, library)
	r.Fit(width, height, 1)
	r.tick(2)
	return r
}

func (r *rig) tick(frames int) {
	for range frames {
		r.input.Now = r.input.Now.Add(time.Second / 60)
		r.Update(r.input)
		r.input.Pressed, r.input.Keys, r.input.Wheel = false, nil, 0
	}
}

func (r *rig) point(at paint.Point) {
	r.input.Pointer = paint.Point{X: at.X * r.Scale, Y: at.Y * r.Scale}
}

func (r *rig) dragTo(from, to paint.Point) {
	r.point(from)
	r.input.Pressed, r.input.Down = true, true
	r.tick(1)
	r.point(to)
	r.tick(1)
	r.input.Down = false
	r.tick(3)
}

func (r *rig) click(label string) {
	r.t.Helper()
	for _, a := range actions() {
		if _, shown := r.Places[label]; !shown && a.name == label && a.menu != "" {
			r.click(menuPlace(a.menu))
		}
	}
	b, ok := r.Places[label]
	if !ok {
		r.t.Fatalf("there is no %q on the screen", label)
	}
	r.dragTo(b.Centre(), b.Centre())
}

func (r *rig) write(text string, then ...widget.Key) {
	r.input.Keys = append([]widget.Key(text), then...)
	r.tick(3)
}

func (r *rig) expect(title string) {
	r.t.Helper()
	if !strings.HasSuffix(r.Title(), title) {
		r.t.Fatalf("the title is %q, want it to end in %q", r.Title(), title)
	}
}

func TestButtonsAndKeys(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, 1024, 640, "v1.0")
	r.click("Step")
	r.write("..", widget.Left)
	r.expect("v1.0, seed 1, paused on day 2")
	r.click("Play")
	r.expect("seed 1")
	r.write(" r")
	r.expect("paused on day 0")

	r.click("Seed…")
	r.write("0", widget.Enter)
	if p, ok := r.dialog.(*prompt); !ok || !strings.Contains(p.errorText, "0 is not a seed") {
		t.Fatalf("the dialog is %+v", r.dialog)
	}
	r.write("", widget.Backspace, '8', widget.Home, '3', widget.Enter)
	r.expect("seed 38, paused on day 0")

	track := r.Places["timeline"].Inset(12, 0)
	r.dragTo(track.Centre(), paint.Point{X: 2000})
	r.expect("day 10000")
	r.dragTo(paint.Point{X: track.Right(), Y: track.Y}, track.Centre())
	r.expect("day 5000")
	if got := r.questions(); got != "Q1: 1 of 1 survived (100.0%)    Q2: mean period 35.75 days" {
		t.Error(got)
	}
	r.click("Next")
	r.click("Runs")
	r.click("seed 38")
	r.expect("seed 38, paused on day 0")

	r.click("Preset…")
	r.click("course")
	r.click("Screenshot")
	file, err := os.Open("frob-course-seed38-day0.png")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if size, err := png.DecodeConfig(file); err != nil || size.Width != 1024 {
		t.Errorf("the screenshot is %+v, %v", size, err)
	}
}

func TestFollowingAFrob(t *testing.T) {
	r := newRig(t, 1920, 1080, "v1.0")
	at := r.camera.ToScreen(paint.Point{X: 22.5, Y: 11.5}) // the first frob of the trace
	r.dragTo(at, at)
	r.write("]]]]")
	title, visited := r.frame.Details.Title, map[paint.Point]bool{}
	for range 100 {
		r.write(".")
		d := r.frame.Details
		if d == nil {
			break
		}
		cell := paint.Point{X: float64(d.X), Y: float64(d.Y)}
		visited[cell] = true
		if d.Title != title || !r.camera.Box.Contains(r.camera.ToScreen(cell)) {
			t.Fatalf("it lost %s for %+v", title, d)
		}
	}
	if !strings.HasPrefix(title, "Frob") || len(visited) < 3 {
		t.Errorf("%s was seen in %v", title, visited)
	}
	before := r.camera.Target
	r.dragTo(at, paint.Point{X: at.X + 2*r.camera.Cell(), Y: at.Y})
	if moved := before.X - r.camera.Target.X; moved < 1.99 || moved > 2.01 || r.selected == 0 {
		t.Errorf("a drag of two cells panned by %v", moved)
	}
}

func TestTheParameterPanel(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, 1024, 640, "v1.0")
	r.click("Parameters")
	r.clickSetting("INIT_FROBS +")
	r.clickSetting("WORLD_WIDTH")
	r.write("2", widget.Enter)
	r.write("0", widget.Enter)
	r.clickSetting("move_weight")
	r.write("1", widget.Enter)
	r.click("Save as preset…")
	r.write("narrow", widget.Enter)
	r.expect("narrow.toml, seed 1, paused on day 0")
	model, err := presets.Load("narrow.toml")
	if err != nil || model.Grid.Width != 20 || model.Preset.Int("INIT_FROBS") != 41 || model.Preset.Text("move_weight") != "1" {
		t.Errorf("it saved %+v, %v", model, err)
	}
}

// Whatever is clicked or typed, in any world, controls stay on the screen and apart.
func TestRandomInput(t *testing.T) {
	t.Chdir(t.TempDir())
	keys := slices.Concat([]widget.Key("..,,rnspc][0mhx12"), []widget.Key{widget.Tab, widget.Tab, widget.Escape, widget.Escape, widget.Home})
	for i, name := range presets.NewLibrary().Catalog().Names() {
		size := [][2]int{{640, 400}, {1024, 640}, {700, 900}}[i%3]
		r, chance := newRig(t, size[0], size[1], name, "MAX_SIMULATION_LENGTH=40"), rand.New(rand.NewPCG(uint64(i), 0))
		if a, b := r.Places["Next"], r.Places["File menu"]; a.Right() > b.X {
			t.Errorf("at %v the toolbar overlaps itself", size)
		}
		for range testkit.Size(30, 150) {
			r.input.Pointer = paint.Point{X: chance.Float64() * float64(size[0]), Y: 44*r.Scale + chance.Float64()*float64(size[1])}
			_, picking := r.dialog.(*picker) // another preset might take long to play
			r.input.Pressed = chance.IntN(3) == 0 && !picking
			r.input.Down = chance.IntN(3) == 0
			r.input.Wheel = float64(chance.IntN(3) - 1)
			r.input.Keys = []widget.Key{keys[chance.IntN(len(keys))]}
			r.tick(1)
			for label, b := range r.Places {
				if b.X < 0 || b.Right() > r.Bounds().W+0.01 || b.W <= 0 {
					t.Fatalf("%s at %v: %q is at %+v", name, size, label, b)
				}
			}
		}
	}
}
