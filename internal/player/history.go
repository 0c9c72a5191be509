package player

import (
	"slices"

	"frobworld/internal/experiment"
)

const mostRecords = 1000

// A Record is one finished run.
type Record struct {
	Index, Seed int64
	End         string
	experiment.Outcome
}

// A history is the runs that have finished under the present rules.
type history struct {
	records []Record // the latest ones, oldest first; never changed in place
	tally   *experiment.Tally
}

// add counts a run, unless it is a replay of one that is listed.
func (h *history) add(record Record) {
	if slices.ContainsFunc(h.records, func(r Record) bool { return r.Seed == record.Seed }) {
		return
	}
	h.records = append(h.records[max(len(h.records)+1-mostRecords, 0):], record)
	h.tally.Add(record.Outcome)
}
