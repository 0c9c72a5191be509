package player

import (
	"crypto/sha256"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/run"
)

const (
	mostRecords   = 1000
	mostHistories = 16 // of rules that have been left
)

// A Record is one finished run.
type Record struct {
	Index, Seed int64
	run.Outcome
}

// A history is the runs that have finished under the present rules.
type history struct {
	records []Record // the latest ones, oldest first; never changed in place
	tally   *summary.Tally

	rules   rulesKey
	earlier []history // of the last few other rules under which a run finished, oldest first
}

// A rulesKey is equal for two models if their presets have the same values.
type rulesKey [sha256.Size]byte

func keyOf(model *engine.Model) rulesKey { return sha256.Sum256([]byte(model.Preset.TOML())) }

// under returns the history of a model's rules, and keeps this one for when its own come back.
func (h history) under(model *engine.Model) history {
	all := h.earlier
	h.earlier = nil
	if len(h.records) > 0 {
		all = append(all, h)
	}
	next := history{tally: summary.NewTally(model), rules: keyOf(model)}
	if i := slices.IndexFunc(all, func(known history) bool { return known.rules == next.rules }); i >= 0 {
		next = all[i]
		all = slices.Delete(all, i, i+1)
	}
	next.earlier = slices.Delete(all, 0, max(len(all)-mostHistories, 0))
	return next
}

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
