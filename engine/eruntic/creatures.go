package eruntic

import (
	"iter"
	"strings"

	"frobworld/engine"
)

func (w *world) CensusColumns() []string {
	return []string{"generation", "energy", "heading", "flag", "program_size", "program"}
}

// Census lists the animals, which are all of one species. Of their parents it knows only that a placed one has none.
func (w *world) Census() iter.Seq[engine.Creature] {
	return func(yield func(engine.Creature) bool) {
		var traits []engine.Value
		for _, a := range w.animals {
			if a.dead {
				continue
			}
			traits = append(traits[:0], engine.Int(a.generation), engine.Mean(a.energy, one), engine.Text(headingNames[a.heading]),
				engine.Int(int64(a.flag)), engine.Int(int64(len(a.program))), engine.Text(a.program.oneLine()))
			at := w.placeOf(a)
			creature := engine.Creature{
				ID: a.id, X: at.X, Y: at.Y, Age: a.age, Species: "animals", KnowsParents: a.generation == 0, Traits: traits,
			}
			if !yield(creature) {
				return
			}
		}
	}
}

// oneLine returns a program as a cell of a table holds it.
func (t tree) oneLine() string {
	text, _ := t.format(0)
	return strings.Join(strings.Fields(text), " ")
}
