package player

import (
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/run"
)

const mostRecords = 1000

// A Record is one finished run.
type Record struct {
	Index, Seed int64
	run.Outcome
}

// A history is the runs that have finished under the present rules.
type history struct {
	records []Record // the latest ones, oldest first; never changed in place
	tally   *summary.Tally
}

func newHistory(model *engine.Model) history { return history{tally: summary.NewTally(model)} }

// add counts a run by its row, unless it is a replay of one that is listed.
func (h *history) add(r *run.Run, row []engine.Value) {
	if slices.ContainsFunc(h.records, func(listed Record) bool { return listed.Seed == r.Seed }) {
		return
	}
	if len(h.records) == mostRecords {
		h.records = h.records[1:]
	}
	outcome := run.OutcomeOf(r.Model, run.Columns(r.Model), row)
	h.records = append(h.records, Record{Index: r.Index, Seed: r.Seed, Outcome: outcome})
	h.tally.Add(outcome)
}
