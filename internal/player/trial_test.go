package player

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"frobworld/internal/analysis/compare"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
)

// runTrial starts a trial, and waits for its end.
func (r *rig) runTrial(t *testing.T, days int64) *Trial {
	t.Helper()
	if err := r.StartTrial(days); err != nil {
		t.Fatal(err)
	}
	for giveUp := time.Now().Add(2 * time.Minute); r.trial.Running; r.settle() {
		if time.Now().After(giveUp) {
			t.Fatal("the trial does not finish")
		}
		time.Sleep(5 * time.Millisecond)
	}
	return r.Frame(Request{}, nil).Trial
}

func TestATrialRunsTheSeedsOfABatchOnBothSides(t *testing.T) {
	r := newRig(t, Options{Seed: 7, Paused: true}, "course", "MAX_SIMULATION_LENGTH=400")
	r.NextSeed()
	if alone := r.runTrial(t, 0); len(alone.Sides) != 1 || alone.Sides[0].Tally.Runs != TrialSeeds || alone.Comparison != nil {
		t.Errorf("without a baseline it gave %+v", alone)
	}
	r.PinRules()
	r.mustSet(t, "FROB_FIXED_OVERHEAD=30")
	if !r.Frame(Request{}, nil).Trial.Outdated {
		t.Error("results of other rules pass for these")
	}
	trial := r.runTrial(t, 0)
	if r.trial.doneBefore != TrialSeeds || trial.Outdated || trial.Sides[0].Model.Preset.Int("FROB_FIXED_OVERHEAD") == 30 {
		t.Errorf("it took over %d runs, and gave %+v", r.trial.doneBefore, trial)
	}
	for _, side := range trial.Sides {
		for i := range int64(TrialSeeds) {
			row := batchRow(t, side.Model, i, seeds.Sequence{First: 7}.At(i))
			if want := run.OutcomeOf(side.Model, run.Columns(side.Model), row); fmt.Sprint(side.Outcomes[i]) != fmt.Sprint(want) {
				t.Errorf("run %d gave %v, want %v", i, side.Outcomes[i], want)
			}
		}
	}
	if words := trial.Comparison.InWords(); !strings.Contains(words, "gives lower survival") {
		t.Error(words)
	}
	if len(r.rows) > 0 {
		t.Error("the trial's rows are printed")
	}
}

func TestATrialFindsNoDifferenceWhereThereIsNone(t *testing.T) {
	r := newRig(t, Options{Seed: 7, Paused: true}, "course")
	r.PinRules()
	r.mustSet(t, "MAX_SIMULATION_LENGTH=20000")
	trial := r.runTrial(t, 100)
	if trial.Comparison.Verdict != compare.Consistent || trial.Sides[0].Tally.Days.Mean != 100 {
		t.Errorf("runs of %v days gave: %s", trial.Sides[0].Tally.Days.Mean, trial.Comparison.InWords())
	}
}

func TestRunsThatAreCutOffAreNotJudged(t *testing.T) {
	r := newRig(t, Options{Seed: 7, Paused: true}, "wolf-classic", "MAX_ANIMALS=1000")
	r.PinRules()
	r.mustSet(t, "MAX_ANIMALS=1001")
	if words := r.runTrial(t, 0).Comparison.InWords(); !strings.HasPrefix(words, "Too few runs") {
		t.Error(words)
	}
}

func TestAnEndlessTrialCanBeStopped(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "evolve", "MAX_SIMULATION_LENGTH=1000000000")
	if err := r.StartTrial(0); err != nil {
		t.Fatal(err)
	}
	r.GoTo(3)
	r.settle()
	r.StopTrial()
	select {
	case got := <-r.trial.reports:
		if !got.isEnd || r.run.Status.Day != 3 {
			t.Errorf("on day %d it reported %+v", r.run.Status.Day, got)
		}
	case <-time.After(time.Minute):
		t.Error("the work goes on")
	}
}

func TestATrialIsRefusedWhereNothingCanSurvive(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "grass-only")
	if err := r.StartTrial(0); err == nil || !strings.Contains(err.Error(), "no frobs") {
		t.Errorf("got %v", err)
	}
}
