package worldtest_test

import (
	"encoding/binary"
	"errors"

	"frobworld/engine"
)

const (
	relayDays  = 200
	relayWidth = 8
)

// A relay is a world in which, each day, one runner hands over to the next. It
// keeps the contract, except for the one fault that it is told to have.
type relay struct {
	fault    string
	day      int64
	score    int64 // grows each day, and must be saved
	bonus    int64 // stays 0 in a sound world
	registry engine.Registry
}

func relayModel(fault string) *engine.Model {
	model := &engine.Model{
		Days:    relayDays,
		Grid:    engine.Grid{Width: relayWidth, Height: 1},
		Metrics: []engine.Metric{{Name: "score"}},
		Groups:  []engine.Group{{Name: "runner"}},
		Exports: []engine.Export{{Name: "times"}},
	}
	model.New = func() engine.World {
		if fault == "cannot export" {
			return struct{ engine.World }{&relay{}}
		}
		return &relay{fault: fault}
	}
	return model
}

func (w *relay) runner() engine.ID {
	if w.fault == "reuses ids" {
		return engine.ID(1 + w.day%3)
	}
	return engine.ID(1 + w.day)
}

func (w *relay) Reset(seed int64) {
	if w.fault != "keeps its score" {
		w.score = seed
	}
	w.day = 0
	if w.registry != nil {
		w.registry.Born(w.runner(), [2]engine.ID{}, 0, nil)
	}
}

func (w *relay) Advance(day int64, budget int) engine.Status {
	if w.fault == "overshoots" && budget > 0 && day > 0 {
		day++
	}
	if w.fault != "goes on" {
		day = min(day, relayDays)
	}
	for ; budget > 0 && w.day < day; budget-- {
		if w.fault == "minds its budget" && budget == 1 {
			w.score++
		}
		w.handOver()
	}
	if w.day < relayDays || w.fault == "never ends" {
		return engine.Status{Day: w.day}
	}
	return engine.Status{Day: w.day, End: engine.EndLimit}
}

func (w *relay) handOver() {
	parent := w.runner()
	w.day++
	w.score += 1 + w.bonus
	if w.registry == nil {
		return
	}
	var traits []engine.Value
	switch w.fault {
	case "is born twice":
		w.registry.Born(parent, [2]engine.ID{}, w.day, nil)
	case "has a stray trait":
		traits = []engine.Value{engine.Int(1)}
	case "dies too soon":
		w.registry.Died(parent, w.day)
	case "holds a stranger":
		w.registry.Hold(9999)
	case "releases unheld":
		w.registry.Release(parent)
	case "minds its lineage":
		w.score++
	}
	w.registry.Born(w.runner(), [2]engine.ID{parent}, w.day, traits)
	if w.fault != "hides deaths" {
		w.registry.Died(parent, w.day)
	}
	if w.fault == "dies twice" {
		w.registry.Died(parent, w.day)
	}
}

func (w *relay) LineageColumns() []string { return nil }

func (w *relay) Register(registry engine.Registry) { w.registry = registry }

func (w *relay) Export(string, func([]byte)) (finish func()) {
	if w.fault == "minds its export" {
		w.bonus = 1
	}
	return func() {}
}

func (w *relay) Metrics(dst []engine.Value) []engine.Value {
	if w.fault == "lacks a metric" {
		return dst
	}
	return append(dst, engine.Int(w.score))
}

func (w *relay) View(sight engine.Sight, dst []engine.Thing) []engine.Thing {
	thing := engine.Thing{ID: w.runner(), X: int32(w.day % relayWidth)}
	switch w.fault {
	case "minds being watched":
		w.score++
	case "has no id":
		thing.ID = 0
	case "shares an id":
		dst = append(dst, thing)
	case "has no group":
		thing.Group = 1
	case "ignores the area":
		return append(dst, thing)
	}
	for x := range sight.Cells() {
		if x == int(thing.X) {
			dst = append(dst, thing)
		}
	}
	return dst
}

func (w *relay) Inspect(id engine.ID) (engine.Details, bool) {
	details := engine.Details{Title: "Runner", X: int(w.day % relayWidth)}
	if w.fault == "is misplaced" {
		details.X++
	}
	return details, id == w.runner() || w.fault == "knows every id"
}

func (w *relay) Save(dst []byte) []byte {
	dst = binary.BigEndian.AppendUint64(dst, uint64(w.day))
	return binary.BigEndian.AppendUint64(dst, uint64(w.score))
}

func (w *relay) Load(state []byte) error {
	if len(state) < 16 && w.fault == "loads a cut state" {
		return nil
	}
	if len(state) < 16 && w.fault != "panics" || w.fault == "loads nothing" {
		return errors.New("the state is damaged")
	}
	w.day = int64(binary.BigEndian.Uint64(state))
	if w.fault != "forgets its score" {
		w.score = int64(binary.BigEndian.Uint64(state[8:]))
	}
	return nil
}
