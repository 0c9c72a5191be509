package frobworld

import (
	"cmp"
	"iter"
	"slices"

	"frobworld/engine"
)

// CensusColumns ends with the columns of a founders file, so that a census can serve as one.
func (w *world) CensusColumns() []string {
	return append([]string{"generation", "mass", "period", "birth_mass", "birth_percent"}, byteNames()...)
}

// Census lists the frobs. Of their parents it knows only that a founder has none.
func (w *world) Census() iter.Seq[engine.Creature] {
	return func(yield func(engine.Creature) bool) {
		var traits []engine.Value
		for _, b := range w.frobsByID() {
			h := b.Value.frob
			traits = w.appendCensusTraits(traits[:0], &b.Value)
			x, y := w.grid.XY(int(b.Value.cell))
			creature := engine.Creature{
				ID: h.id, X: x, Y: y, Age: w.queue.Today() - int64(h.born), Species: w.speciesName(h.species),
				KnowsParents: h.generation == 0, Traits: traits,
			}
			if !yield(creature) {
				return
			}
		}
	}
}

func (w *world) appendCensusTraits(dst []engine.Value, f *body) []engine.Value {
	h := f.frob
	dst = append(dst, engine.Int(int64(h.generation)), engine.Int(f.mass), engine.Int(int64(f.period)),
		engine.Int(int64(h.birthMass)), engine.Int(int64(w.birthPercent.of(&h.dna))))
	for _, gene := range h.dna {
		dst = append(dst, engine.Int(int64(gene)))
	}
	return dst
}

// frobsByID returns a new list of the living frobs, oldest first.
func (w *world) frobsByID() []*being {
	frobs := slices.Clone(w.frobs)
	slices.SortFunc(frobs, func(a, b *being) int { return cmp.Compare(a.Value.frob.id, b.Value.frob.id) })
	return frobs
}
