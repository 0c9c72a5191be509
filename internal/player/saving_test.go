package player

import (
	"bytes"
	"os"
	"slices"
	"testing"
	"time"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/internal/testkit"
)

func (r *rig) goTo(day int64) {
	r.GoTo(day)
	r.settle()
}

func savedDay(t *testing.T, path string) int64 {
	t.Helper()
	file, err := saved.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return file.Day
}

func TestTheFileOfSaveFollowsTheFirstRunForward(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, Options{Seed: 1, Paused: true, Saver: &saved.Saver{Path: "w.frob", Schedule: saved.Schedule{Days: 100, Time: time.Second}}}, "course")
	for _, step := range []struct {
		do   func()
		want int64
	}{
		{func() { r.goTo(250) }, 200}, {func() { r.wait(2 * time.Second) }, 250},
		{func() { r.goTo(260); r.goTo(20); r.SaveWorld(); r.goTo(150); r.wait(2 * time.Second) }, 260},
		{func() { r.goTo(270); r.NextSeed(); r.goTo(400); _ = r.Close() }, 270},
	} {
		if step.do(); savedDay(t, "w.frob") != step.want {
			t.Fatalf("it holds day %d, want %d", savedDay(t, "w.frob"), step.want)
		}
	}
	if files, _ := os.ReadDir("."); len(files) != 2 || savedDay(t, "frob-course-seed1-day20.frob") != 20 {
		t.Errorf("the files are %v", files)
	}
}

func TestALoadedRunKeepsItsSeriesAndLineageThroughRewinds(t *testing.T) {
	const length = "MAX_SIMULATION_LENGTH=900"
	runTo := func(day int64) *experiment.Run {
		model := testkit.Load(t, "evolve-small", length)
		run := &experiment.Run{Model: model, World: model.New(), Seed: 5, Series: experiment.NewSeries(model, 30), Curves: experiment.NewCurves(model)}
		run.KeepLineage(lineage.All)
		run.Reset()
		_, _ = experiment.Advance(t.Context(), run, day)
		return run
	}
	r := newRig(t, Options{Seed: 5, Paused: true, Resume: runTo(200)}, "evolve-small", length)
	for _, day := range []int64{700, 0, 450, 300, 900} {
		r.goTo(day)
		got, _ := saved.Encode(r.run.Run)
		if want, _ := saved.Encode(runTo(max(day, 200))); day < 900 && !bytes.Equal(got, want) {
			t.Fatalf("day %d is not as it would have been", day)
		}
	}
	if len(r.rows) != 1 || !slices.Equal(r.rows[0], batchRow(r.model, 0, 5)) {
		t.Errorf("the rows are %v", r.rows)
	}
}

func TestSteeringIsReplayedAfterARewind(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "evolve-small", "strains.0.program={ KEY-PRESS 0 OMOVE pop 1 ?loop }")
	state := func(day int64) string {
		r.goTo(day)
		return string(r.world.Save(nil))
	}
	r.Steer(engine.Input{Key: 'a'})
	plain := state(100)
	r.goTo(40)
	r.ToggleSteering()
	r.Steer(engine.Input{Key: 'a'})
	r.goTo(60)
	r.ToggleSteering()
	steered := state(100)
	if r.goTo(10); plain != string(testkit.Run(r.model, 1, 100).Save(nil)) || steered == plain || state(100) != steered || !r.run.Altered {
		t.Error("input must count only while steering is on, and then again after a rewind")
	}
	if r.Again(); r.run.Altered || state(100) != plain {
		t.Error("the same seed again is not steered")
	}
}
