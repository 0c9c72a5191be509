package player

import (
	"fmt"
	"testing"
)

// lastFor restarts the seed with another limit of days, and plays it to its end.
func (r *rig) lastFor(t *testing.T, days int64) {
	t.Helper()
	model, err := r.options.Library.Load("course", fmt.Sprint("MAX_SIMULATION_LENGTH=", days))
	if err != nil {
		t.Fatal(err)
	}
	r.change(model)
	r.GoTo(days)
	r.settle()
}

func TestTheRunsOfEarlierRulesComeBack(t *testing.T) {
	r := newRig(t, Options{Seed: 7, Paused: true}, "course")
	r.lastFor(t, 100)
	r.NextSeed()
	r.lastFor(t, 100)
	for days := range int64(mostHistories) {
		r.lastFor(t, days+1)
		if r.history.tally.Runs != 1 {
			t.Fatalf("new rules have %d runs", r.history.tally.Runs)
		}
	}
	r.lastFor(t, 100)
	if r.history.tally.Runs != 2 || len(r.history.records) != 2 {
		t.Errorf("the first rules have %d runs, and list %d", r.history.tally.Runs, len(r.history.records))
	}
	r.lastFor(t, 101)
	if len(r.history.earlier) != mostHistories {
		t.Errorf("%d earlier histories are kept", len(r.history.earlier))
	}
}
