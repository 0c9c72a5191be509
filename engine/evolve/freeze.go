package evolve

import (
	"strconv"

	"frobworld/engine"
)

// Freeze takes any cell for its organism. A copy starts as one cell, with a founder's
// share of energy, or with what the organism has if that is more.
func (w *world) Freeze(id engine.ID) (engine.Specimen, bool) {
	c := w.findCell(id)
	if c == nil {
		return engine.Specimen{}, false
	}
	o := c.organism
	energy := max(int64(o.energy), 1)
	if o.strain.population > 0 {
		energy = max(energy, int64(o.strain.energy/o.strain.population))
	}
	return engine.Specimen{
		Group:   groups()[cellGroup].Name,
		Species: strconv.Itoa(int(o.strain.number)),
		Fields:  []engine.Field{engine.Fieldf("energy", "%d", energy), {Name: "program", Value: o.program.String()}},
	}, true
}
