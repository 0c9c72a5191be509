package run_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/testkit"
	"frobworld/internal/text/table"
)

// start makes a run of course that survives its 100 days.
func start(t *testing.T, setup run.Setup) *run.Run {
	t.Helper()
	if setup.Model == nil {
		setup.Model = testkit.Load(t, "course", "MAX_SIMULATION_LENGTH=100")
	}
	setup.Seed = 1
	r, err := run.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func play(t *testing.T, r *run.Run, day int64) {
	t.Helper()
	if err := r.Play(t.Context(), day); err != nil {
		t.Fatal(err)
	}
}

// finishedSeries plays a run to its end, and returns the rows of its series.
func finishedSeries(t *testing.T, r *run.Run) string {
	t.Helper()
	play(t, r, run.Never)
	spool, err := r.Series.Finish(r)
	if err != nil {
		t.Fatal(err)
	}
	defer spool.Discard()
	var rows strings.Builder
	if _, err := spool.WriteTo(&rows); err != nil {
		t.Fatal(err)
	}
	return rows.String()
}

// A visitor is an observer that is due at an interval, and notes every day on which it is called.
type visitor struct {
	every int64
	days  []int64
	err   error
}

func (v *visitor) Due(today int64) int64 { return (today/v.every + 1) * v.every }

func (v *visitor) Observe(r *run.Run) error {
	v.days = append(v.days, r.Status.Day)
	return v.err
}

func TestARunStopsForEachObserver(t *testing.T) {
	r := start(t, run.Setup{})
	often := &visitor{every: 30}
	seldom := &visitor{every: 45}
	r.Watch(often)
	r.Watch(seldom)
	play(t, r, 70)
	r.Unwatch(often)
	play(t, r, run.Never)
	if want := []int64{30, 45, 60, 70}; !slices.Equal(often.days, want) {
		t.Errorf("one was called on %v, want %v", often.days, want)
	}
	if want := []int64{30, 45, 60, 70, 90, 100}; !slices.Equal(seldom.days, want) {
		t.Errorf("the other was called on %v, want %v", seldom.days, want)
	}
}

func TestObserversChangeNothing(t *testing.T) {
	for _, preset := range []string{"course", "wolf-classic", "eruntic", "evolve-small"} {
		model := testkit.Load(t, preset, "MAX_SIMULATION_LENGTH=40")
		r := start(t, run.Setup{Model: model, Sampling: run.Sampling{Every: 7}, Lineage: lineage.All, Curves: true})
		r.Watch(&visitor{every: 3})
		play(t, r, run.Never)
		alone := testkit.Run(model, 1, model.Days)
		if !slices.Equal(r.World.Metrics(nil), alone.Metrics(nil)) {
			t.Errorf("%s ends otherwise when it is observed", preset)
		}
	}
}

func TestAnObserversErrorOrACancellationStopsARun(t *testing.T) {
	reason := errors.New("the disk is full")
	r := start(t, run.Setup{})
	r.Watch(&visitor{every: 20, err: reason})
	if err := r.Play(t.Context(), run.Never); !errors.Is(err, reason) || r.Status.Day != 20 {
		t.Errorf("got %v on day %d", err, r.Status.Day)
	}
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(reason)
	if err := r.Play(ctx, run.Never); !errors.Is(err, reason) || r.Status.Day != 20 {
		t.Errorf("got %v on day %d", err, r.Status.Day)
	}
}

func TestASeriesHasItsColumnsAndEndsWithTheLastDay(t *testing.T) {
	for every, want := range map[int64]string{40: "7,0\n7,40\n7,80\n7,100\n", 50: "7,0\n7,50\n7,100\n", 500: "7,0\n7,100\n"} {
		r := start(t, run.Setup{Index: 7, Sampling: run.Sampling{Every: every, Columns: []string{"run", "day"}}})
		if got := finishedSeries(t, r); got != want {
			t.Errorf("every %d days: got %q, want %q", every, got, want)
		}
	}
	_, err := run.New(run.Setup{Model: testkit.Load(t, "course"), Sampling: run.Sampling{Every: 1, Columns: []string{"day", "wings"}}})
	if !errors.Is(err, table.ErrUnknownColumn) {
		t.Errorf("got %v for an unknown column", err)
	}
}

func TestAStoredRunKeepsTheColumnsOfItsSeries(t *testing.T) {
	setup := run.Setup{Sampling: run.Sampling{Every: 30, Columns: []string{"day", "grass"}}, Curves: true}
	r := start(t, setup)
	play(t, r, 45)
	stored, err := r.Store()
	if err != nil {
		t.Fatal(err)
	}
	loaded := start(t, run.Setup{From: stored})
	if got, want := finishedSeries(t, loaded), finishedSeries(t, r); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRestoringTakesBackTheSeriesAndTheTree(t *testing.T) {
	setup := run.Setup{Sampling: run.Sampling{Every: 10}, Lineage: lineage.All}
	r := start(t, setup)
	play(t, r, 25)
	state, err := r.Snapshot(nil)
	play(t, r, 80)
	if err := errors.Join(err, r.Restore(state)); err != nil || r.Status.Day != 25 {
		t.Fatalf("%v, on day %d", err, r.Status.Day)
	}
	straight := start(t, setup)
	if finishedSeries(t, r) != finishedSeries(t, straight) {
		t.Error("the series differs")
	}
	var got, want bytes.Buffer
	if err := errors.Join(r.Tree.Write(&got), straight.Tree.Write(&want)); err != nil || got.String() != want.String() {
		t.Errorf("the family tree differs: %v", err)
	}
}

func TestALongSeriesWaitsOnTheDisk(t *testing.T) {
	model := testkit.Load(t, "grass-only", "MAX_SIMULATION_LENGTH=30000", "INIT_GRASSES=0")
	scratch := t.TempDir()
	r := start(t, run.Setup{Model: model, Sampling: run.Sampling{Every: 1, Scratch: scratch}})
	play(t, r, run.Never)
	if files, _ := os.ReadDir(scratch); len(files) != 1 {
		t.Fatalf("there are %d temporary files, want 1", len(files))
	}
	if finishedSeries(t, r) != finishedSeries(t, start(t, run.Setup{Model: model, Sampling: run.Sampling{Every: 1}})) {
		t.Error("it differs from a series that stays in memory")
	}
	if files, _ := os.ReadDir(scratch); len(files) != 0 {
		t.Error("the temporary file is left")
	}
}

func TestCurvesAreThinnedEvenly(t *testing.T) {
	model := testkit.Load(t, "grass-only", "MAX_SIMULATION_LENGTH=3000")
	r := start(t, run.Setup{Model: model, Curves: true})
	play(t, r, 10)
	early := r.Curves.Frozen()
	play(t, r, run.Never)
	if len(r.Curves.Days) != 751 || len(early.Days) != 11 || early.Days[10] != 10 {
		t.Fatalf("there are %d samples, and the frozen copy has %v", len(r.Curves.Days), early.Days)
	}
	for i, day := range r.Curves.Days {
		if day != int64(4*i) {
			t.Fatalf("sample %d is of day %d", i, day)
		}
	}
	want := run.Number(testkit.Run(model, 1, 400).Metrics(nil)[model.Metric("grass")])
	if got := r.Curves.Values["grass"][100]; got != want {
		t.Errorf("day 400 has %v grasses, want %v", got, want)
	}
}
