package player

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"frobworld/engine"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

// A rig is a player with a clock of its own.
type rig struct {
	*Player
	clock time.Time
	rows  [][]engine.Value
}

func newRig(t testing.TB, options Options, preset string, overrides ...string) *rig {
	r := &rig{clock: time.Unix(1, 0)}
	options.Library = presets.NewLibrary()
	model, err := options.Library.Load(preset, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	options.Model, options.Say = model, func(string) {}
	options.Finished = func(_ *engine.Model, row []engine.Value) error {
		r.rows = append(r.rows, row)
		return nil
	}
	r.Player = New(options)
	r.settle()
	return r
}

// settle does all the work that is due without time passing.
func (r *rig) settle() {
	for busy := true; busy; {
		busy = r.Work(r.clock)
	}
}

func (r *rig) wait(d time.Duration) {
	for end := r.clock.Add(d); r.clock.Before(end); r.settle() {
		r.clock = r.clock.Add(10 * time.Millisecond)
	}
}

// playTo plays a run without a player.
func playTo(t *testing.T, setup run.Setup, day int64) *run.Run {
	t.Helper()
	r, err := run.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	if err := r.Play(t.Context(), day); err != nil {
		t.Fatal(err)
	}
	return r
}

func batchRow(t *testing.T, model *engine.Model, index, seed int64) []engine.Value {
	t.Helper()
	row, err := playTo(t, run.Setup{Model: model, Index: index, Seed: seed}, model.Days).Row(nil)
	if err != nil {
		t.Fatal(err)
	}
	return row
}

func TestRunsAreThoseOfABatch(t *testing.T) {
	r := newRig(t, Options{Seed: 7, Runs: 5, Speed: math.Inf(1)}, "v1.0")
	if done, _ := r.Done(); !done || len(r.rows) != 5 {
		t.Fatalf("%d rows", len(r.rows))
	}
	for i, row := range r.rows {
		if want := batchRow(t, r.model, int64(i), seeds.Sequence{First: 7}.At(int64(i))); !slices.Equal(row, want) {
			t.Errorf("got %v, want %v", row, want)
		}
	}
}

func TestRewindingLeadsToTheSameFuture(t *testing.T) {
	r := newRig(t, Options{Seed: 7, Paused: true}, "course", "MAX_SIMULATION_LENGTH=6000")
	chance := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		day := chance.Int64N(6100)
		r.GoTo(day)
		r.Work(r.clock) // a change of mind may find the world in the middle of a day
		if chance.IntN(2) == 0 {
			day = min(r.run.Status.Day, day)
			r.GoTo(day)
		}
		r.settle()
		if !bytes.Equal(r.run.World.Save(nil), testkit.Run(r.model, 7, day).Save(nil)) {
			t.Fatalf("day %d is not as it was", day)
		}
	}
	r.GoTo(6000)
	r.settle()
	if len(r.rows) != 1 || !slices.Equal(r.rows[0], batchRow(t, r.model, 0, 7)) || r.history.tally.Runs != 1 {
		t.Errorf("rows %v, and %d in the tally", r.rows, r.history.tally.Runs)
	}
	days := r.run.Curves.Days
	if !slices.IsSorted(days) || days[0] != 0 || len(days) > run.MostSamples || len(r.timeline.snapshots.kept) > mostSnapshots {
		t.Errorf("%d snapshots, and samples on days %v", len(r.timeline.snapshots.kept), days)
	}
}

// bulky is a world whose state has a given size.
type bulky struct {
	engine.World
	size int
}

func (b bulky) Save([]byte) []byte { return make([]byte, b.size) }

func TestSnapshotsKeepToTheirBudget(t *testing.T) {
	s := newSnapshots()
	for day := s.Due(0); day < 20_000; day = s.Due(day) {
		err := s.Observe(&run.Run{Model: &engine.Model{}, World: bulky{size: 5 << 20}, Status: engine.Status{Day: day}})
		if err != nil || s.bytes > snapshotBudget || s.Due(day) <= day {
			t.Fatalf("on day %d it holds %d bytes, and the next is due on day %d", day, s.bytes, s.Due(day))
		}
	}
	if len(s.kept) < 5 || s.kept[0].day > 4096 {
		t.Errorf("%d are kept, from day %d", len(s.kept), s.kept[0].day)
	}
}

func TestPaceStepsAndTheEndOfARun(t *testing.T) {
	r := newRig(t, Options{Seed: 1}, "v1.0")
	expect := func(what string, seed, day int64) {
		t.Helper()
		r.settle()
		if r.run.Seed != seed || r.run.Status.Day != day {
			t.Fatalf("%s: seed %d on day %d, want %d on %d", what, r.run.Seed, r.run.Status.Day, seed, day)
		}
	}
	r.wait(2010 * time.Millisecond)
	expect("after two seconds", 1, 60)
	r.Step()
	r.Step()
	r.wait(time.Second)
	expect("after two steps", 1, 62)
	r.StepBack()
	expect("after a step back", 1, 61)

	r.TogglePause()
	r.TogglePauseAtEnd()
	r.GoTo(9999)
	r.wait(time.Minute)
	expect("paused at the end", 1, 1710)
	r.TogglePause()
	expect("on playing on", seeds.Sequence{First: 1}.At(1), 0)

	r.TogglePauseAtEnd()
	r.Replay(0, 1)
	r.GoTo(9999)
	r.wait(time.Second)
	expect("while the outcome shows", 1, 1710)
	r.wait(r.timeToShowEnd())
	if r.run.Index != 2 || r.history.tally.Runs != 1 {
		t.Errorf("it went on to run %d, with %d in the tally", r.run.Index, r.history.tally.Runs)
	}
}

func TestFindASurvivor(t *testing.T) {
	r := newRig(t, Options{Seed: 1}, "v1.0")
	r.ToggleSearch()
	r.settle()
	last := r.history.records[len(r.history.records)-1]
	if r.search.active || !last.Survived || r.run.Seed != last.Seed || r.run.Status.Day != 0 || r.history.tally.Survivors != 1 {
		t.Errorf("it stopped at %+v with %+v", r.run.Status, last)
	}
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path+"~", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(path+"~", path); err != nil {
		t.Fatal(err)
	}
}

func TestLiveEditing(t *testing.T) {
	t.Chdir(t.TempDir())
	const parent = "extends = 'v1.0'\n[params]\nINIT_FROBS = %s\n"
	save(t, "parent.toml", fmt.Sprintf(parent, "11"))
	save(t, "mine.toml", "extends = 'parent.toml'")
	r := newRig(t, Options{Seed: 5, Paused: true}, "mine.toml", "INIT_ROCKS=3")
	expect := func(frobs, day int64, problem string) {
		t.Helper()
		r.wait(500 * time.Millisecond)
		f, preset := r.Frame(Request{}, nil), r.model.Preset
		if preset.Int("INIT_FROBS") != frobs || preset.Int("INIT_ROCKS") != 3 || f.Seed != 5 || f.Status.Day != day ||
			!strings.Contains(f.Problem, problem) || problem == "" && f.Problem != "" {
			t.Fatalf("%s is on day %d of seed %d, with problem %q", preset.Source(), f.Status.Day, f.Seed, f.Problem)
		}
		if problem != "" && f.Notice.Text != "" {
			t.Errorf("beside the mistake it still says %q", f.Notice.Text)
		}
		r.GoTo(50)
		r.settle()
	}
	expect(11, 0, "")
	save(t, "parent.toml", fmt.Sprintf(parent, "12"))
	expect(12, 0, "")
	if r.earlierCurves == nil || r.earlierCurves.Values["frobs"][0] != 11 {
		t.Errorf("the earlier curves are %v", r.earlierCurves)
	}
	save(t, "parent.toml", fmt.Sprintf(parent, "-1"))
	expect(12, 50, "parent.toml:3: INIT_FROBS is -1")
	save(t, "mine.toml", "extends = 'other.toml'")
	expect(12, 50, "no file other.toml")
	save(t, "other.toml", fmt.Sprintf(parent, "13"))
	expect(13, 0, "")

	r.Report(r.Set("INIT_FROBS=20"))
	expect(20, 0, "")
	r.Report(r.Set("INIT_FROBS=2000"))
	expect(20, 50, "")
	if !strings.Contains(r.notice.Text, "do not fit") {
		t.Errorf("the notice is %q", r.notice.Text)
	}
	save(t, "other.toml", fmt.Sprintf(parent, "14")) // a save wins over the panel
	expect(14, 0, "")

	r.EditCopy()
	text, err := os.ReadFile("mine-copy.toml")
	if err != nil || !strings.Contains(r.notice.Text, absolute("mine-copy.toml")) {
		t.Fatalf("%v; the notice is %q", err, r.notice.Text)
	}
	save(t, "mine-copy.toml", strings.Replace(string(text), "INIT_FROBS = 14", "INIT_FROBS = 15", 1))
	expect(15, 0, "")
	r.Report(r.SaveAs("mine"))
	if !strings.Contains(r.notice.Text, "exists already") {
		t.Errorf("the notice is %q", r.notice.Text)
	}
}

func TestARunnerHandsOverFramesWhileItPlays(t *testing.T) {
	options := newRig(t, Options{Seed: 1, Paused: true}, "v1.0").options
	options.Runs = 20
	ctx, stop := context.WithCancel(t.Context())
	r := Start(ctx, options)
	request := Request{}
	request.Sight.Area = options.Model.Grid.Bounds()
	r.Do(func(p *Player) { p.Speed, p.Paused = FlatOut, false })
	defer func() {
		stop()
		if r.Wait() != nil {
			t.Error(r.Wait())
		}
	}()
	for !r.Done() {
		if f := r.Frame(request); f != nil && f.Request == request {
			frobs := len(slices.DeleteFunc(slices.Clone(f.Things), func(t engine.Thing) bool { return t.Group != 2 }))
			if f.Metrics[0] != engine.Int(int64(frobs)) || f.Curves.Values["frobs"][0] != 40 || len(f.History) != int(f.Tally.Runs) {
				t.Fatalf("a torn frame: %d frobs in view, and %v in its metrics", frobs, f.Metrics[0])
			}
		}
	}
}
