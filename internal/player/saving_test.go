package player

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/internal/testkit"
	"frobworld/internal/text/outfile"
	"frobworld/presets"
)

func (r *rig) goTo(day int64) {
	r.GoTo(day)
	r.settle()
}

func savedDay(t *testing.T, path string) int64 {
	t.Helper()
	file, err := saved.Read(presets.NewLibrary(), path)
	if err != nil {
		t.Fatal(err)
	}
	return file.Day
}

func TestTheFileOfSaveFollowsTheFirstRunForward(t *testing.T) {
	t.Chdir(t.TempDir())
	saver := newSaver(t, saved.Schedule{Days: 100, Time: time.Second})
	r := newRig(t, Options{Seed: 1, Paused: true, Saver: saver}, "course")
	for _, step := range []struct {
		do   func()
		want int64
	}{
		{func() { r.goTo(250) }, 200}, {func() { r.wait(2 * time.Second) }, 250},
		{func() { r.goTo(260); r.goTo(20); r.SaveWorld(); r.goTo(150); r.wait(2 * time.Second) }, 260},
		{func() { r.goTo(270); r.NextSeed(); r.goTo(400); _ = r.Close() }, 270},
	} {
		step.do()
		if savedDay(t, "w.frob") != step.want {
			t.Fatalf("it holds day %d, want %d", savedDay(t, "w.frob"), step.want)
		}
	}
	if files, _ := os.ReadDir("."); len(files) != 2 || savedDay(t, "frob-course-seed1-day20.frob") != 20 {
		t.Errorf("the files are %v", files)
	}
}

func TestTheFileOfSaveFollowsARunThatIsSteeredAfterARewind(t *testing.T) {
	t.Chdir(t.TempDir())
	saver := newSaver(t, saved.Schedule{Days: 50})
	r := newRig(t, Options{Seed: 1, Paused: true, Saver: saver}, "evolve-small")
	r.goTo(120)
	r.goTo(20)
	r.ToggleSteering()
	r.Steer(engine.Input{Key: 'a'})
	r.goTo(60)
	if day := savedDay(t, "w.frob"); day != 50 {
		t.Errorf("it holds day %d, want 50", day)
	}
}

func TestTheFileOfSaveKeepsTheEndOfARunThatIsRewound(t *testing.T) {
	t.Chdir(t.TempDir())
	saver := newSaver(t, saved.Schedule{Time: time.Second})
	r := newRig(t, Options{Seed: 1, Paused: true, Saver: saver}, "course", "MAX_SIMULATION_LENGTH=500")
	r.goTo(9999)
	r.goTo(499)
	r.wait(3 * time.Second)
	if day := savedDay(t, "w.frob"); day != 500 {
		t.Errorf("it holds day %d, want the end on day 500", day)
	}
}

func TestAFailedSaveIsToldAndTheRunGoesOn(t *testing.T) {
	t.Chdir(t.TempDir())
	saver := newSaver(t, saved.Schedule{Days: 100})
	if err := os.Mkdir("w.frob", 0o777); err != nil {
		t.Fatal(err)
	}
	r := newRig(t, Options{Seed: 1, Paused: true, Saver: saver}, "course")
	r.goTo(150)
	if r.run.Status.Day != 150 || r.notice.Level != Warning || !strings.Contains(r.notice.Text, "not saved") {
		t.Errorf("on day %d the notice is %+v", r.run.Status.Day, r.notice)
	}
	if r.Close() == nil {
		t.Error("closing did not report that the last save failed")
	}
}

func TestALoadedRunKeepsItsSeriesAndLineageThroughRewinds(t *testing.T) {
	const length = "MAX_SIMULATION_LENGTH=900"
	model := testkit.Load(t, "evolve-small", length)
	runTo := func(day int64) *run.Run {
		return playTo(t, run.Setup{Model: model, Seed: 5, Sampling: run.Sampling{Every: 30}, Lineage: lineage.All, Curves: true}, day)
	}
	r := newRig(t, Options{Seed: 5, Paused: true, Resume: runTo(200)}, "evolve-small", length)
	for _, day := range []int64{700, 0, 450, 300, 900} {
		r.goTo(day)
		got, _ := saved.Encode(r.run)
		if want, _ := saved.Encode(runTo(max(day, 200))); day < 900 && !bytes.Equal(got, want) {
			t.Fatalf("day %d is not as it would have been", day)
		}
	}
	if len(r.rows) != 1 || !slices.Equal(r.rows[0], batchRow(t, r.model, 0, 5)) {
		t.Errorf("the rows are %v", r.rows)
	}
}

func TestSteeringIsReplayedAfterARewind(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "evolve-small", "strains.0.program={ KEY-PRESS 0 OMOVE pop 1 ?loop }")
	state := func(day int64) string {
		r.goTo(day)
		return string(r.run.World.Save(nil))
	}
	r.Steer(engine.Input{Key: 'a'})
	plain := state(100)
	r.goTo(40)
	r.ToggleSteering()
	r.Steer(engine.Input{Key: 'a'})
	r.goTo(60)
	r.ToggleSteering()
	steered := state(100)
	r.goTo(10)
	if plain != string(testkit.Run(r.model, 1, 100).Save(nil)) || steered == plain || state(100) != steered || !r.run.Altered {
		t.Error("input must count only while steering is on, and then again after a rewind")
	}
	r.Again()
	if r.run.Altered || state(100) != plain {
		t.Error("the same seed again is not steered")
	}
}

func newSaver(t *testing.T, schedule saved.Schedule) *saved.Saver {
	t.Helper()
	saver, err := saved.NewSaver(&outfile.Guard{}, "w.frob", schedule, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(saver.Release)
	return saver
}
