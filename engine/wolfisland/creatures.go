package wolfisland

import (
	"cmp"
	"iter"
	"slices"

	"frobworld/engine"
)

func (w *world) CensusColumns() []string { return []string{"sex", "adult", "health", "pregnant"} }

// Census lists the hares and wolves that are on the island. They do not remember their parents.
func (w *world) Census() iter.Seq[engine.Creature] {
	return func(yield func(engine.Creature) bool) {
		var traits []engine.Value
		for _, a := range slices.SortedFunc(w.living(), func(a, b *animal) int { return cmp.Compare(a.id, b.id) }) {
			isAdult := a.age >= w.natures[a.species].adultAge
			traits = append(traits[:0],
				engine.Text(w.sex(a)), engine.Bool(isAdult), engine.Int(int64(a.health)), engine.Bool(a.dueIn > 0))
			at := w.placeOf(a)
			if !yield(engine.Creature{ID: a.id, X: at.X, Y: at.Y, Age: int64(a.age), Species: plurals[a.species], Traits: traits}) {
				return
			}
		}
	}
}
