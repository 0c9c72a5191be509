package evolve

import (
	"crypto/sha256"
	"fmt"
	"iter"

	"frobworld/engine"
)

func (w *world) CensusColumns() []string {
	return []string{"strain", "generation", "energy", "cells", "blocks", "slots", "genotype"}
}

// Census lists the organisms, each at its oldest cell.
func (w *world) Census() iter.Seq[engine.Creature] {
	return func(yield func(engine.Creature) bool) {
		var traits []engine.Value
		for _, o := range w.livingByID() {
			traits = append(traits[:0], engine.Int(int64(o.strain.number)), engine.Int(o.generation), engine.Int(int64(o.energy)),
				engine.Int(int64(len(o.cells))), engine.Int(int64(len(o.program.Blocks))), engine.Int(int64(o.program.Size())),
				engine.Text(o.genotype()))
			at := o.cells[0].at
			creature := engine.Creature{
				ID: o.id, X: at.X, Y: at.Y, Age: o.age, Species: o.strain.name, Parents: o.parents, KnowsParents: true, Traits: traits,
			}
			if !yield(creature) {
				return
			}
		}
	}
}

// genotype returns a short name that organisms with the same program share, in any run.
// It starts with a letter, so that no reader of a table takes it for a number.
func (o *organism) genotype() string {
	digest := sha256.Sum256([]byte(o.program.String()))
	return fmt.Sprintf("g%x", digest[:8])
}
