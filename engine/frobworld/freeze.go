package frobworld

import (
	"fmt"
	"strings"

	"frobworld/engine"
)

// Freeze leaves out the species of a frob that has mutated away from it, since that would put its bytes back.
func (w *world) Freeze(id engine.ID) (engine.Specimen, bool) {
	for _, b := range w.frobs {
		h := b.Value.frob
		if h.id != id {
			continue
		}
		bytes := strings.Trim(fmt.Sprint(h.dna), "[]")
		specimen := engine.Specimen{Group: kindNames[frob], Fields: []engine.Field{{Name: "genome", Value: bytes}}}
		if h.species > 0 {
			typical := h.dna
			w.species[h.species-1].fixBytes(&typical)
			if typical == h.dna {
				specimen.Species = w.speciesName(h.species)
			}
		}
		return specimen, true
	}
	return engine.Specimen{}, false
}
