package frobworld

import (
	"slices"

	"frobworld/engine"
	"frobworld/rules"
)

// The turns are where a batch spends its time, so they do nothing for a detailed
// trace. What the diary does not tell of one is worked out here, from what it changed.

// TraceInDetail adds to the row of Trace what the actor then did.
func (w *world) TraceInDetail(dst []engine.Value) (row []engine.Value, deed engine.Deed, ok bool) {
	b := w.nextActor()
	if b == nil {
		row, ok = w.Trace(dst)
		return row, deed, ok
	}
	turn := func() { row, ok = w.Trace(dst) }
	if b.Value.frob != nil {
		deed = w.witnessFrob(b, turn)
	} else {
		deed = w.witnessGrass(b, turn)
	}
	if w.fault != "" {
		deed.Did = append(deed.Did, "failed")
	}
	return row, deed, ok
}

func (w *world) witnessFrob(b *being, turn func()) engine.Deed {
	before := w.deaths
	deed := w.diary.Witness(b.Value.frob.id, turn)
	// A frob that pays its tax goes on to a rock, a frob or a cell that it can enter.
	metNothing := deed.Target == 0 && !slices.Contains(deed.Did, "moved")
	switch {
	case w.deaths[hit] > before[hit] && deed.Cause == "":
		deed.Did = append(deed.Did, "killed")
	case metNothing && w.deaths[starved] == before[starved] && w.fault == "":
		deed.Did = slices.Insert(deed.Did, 0, "hit_rock")
	}
	return deed
}

func (w *world) witnessGrass(b *being, turn func()) engine.Deed {
	before := b.Value
	afterTax := before
	afterTax.mass -= w.peekAtGrassTax(b)
	lastID := w.lastID
	deed := engine.Deed{Actor: w.id(&before)}
	turn()
	switch {
	case w.fault != "":
	case afterTax.mass <= 0:
		deed.Did = []string{"died"}
	case w.lastID > lastID:
		deed.Did = []string{"gave_birth"}
		deed.Children = []engine.ID{w.lastID}
	case w.grassDiesOrSplits(&afterTax):
		deed.Did = []string{"crowded"}
	case afterTax.mass > before.mass:
		deed.Did = []string{"grew"}
	case afterTax.mass < before.mass:
		deed.Did = []string{"shrank"}
	}
	return deed
}

// peekAtGrassTax returns what the grass whose turn is next will pay. Any random number
// comes from a copy of the generator, and a rule that fails is left to fail in the turn.
func (w *world) peekAtGrassTax(b *being) int64 {
	if tax, known := w.grassTaxes.lookUp(b.Value.period); known {
		return tax
	}
	w.observe(w.grassTax.needs, &b.Value)
	rand := w.rand
	situation := &rules.Situation{Values: w.situation.Values, Random: &rand, Failed: func(string, error) {}}
	situation.Values[atDay] = b.Key()
	return w.grassTax.formula.Eval(situation)
}
