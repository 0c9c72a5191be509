package evolve

import (
	"strconv"

	"frobworld/engine"
)

// Freeze takes any cell for its organism. A copy starts as one cell, with a founder's
// share of energy, or with what the organism has if that is more.
func (w *world) Freeze(id engine.ID) (engine.Specimen, bool) {
	for _, c := range w.order {
		o := c.organism
		if o == nil || c.id != id && o.id != id {
			continue
		}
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
	return engine.Specimen{}, false
}
