package frobworld

import "frobworld/engine"

func (w *world) Register(registry engine.Registry) { w.registry = registry }

func (w *world) LineageColumns() []string {
	return []string{"species", "generation", "period", "birth_mass", "birth_percent", "genome"}
}

func (w *world) lineageTraits(h *heritage) []engine.Value {
	return []engine.Value{
		engine.Text(w.speciesName(h.species)), engine.Int(int64(h.generation)), engine.Int(int64(w.updatePeriod.of(&h.dna))),
		engine.Int(int64(h.birthMass)), engine.Int(int64(w.birthPercent.of(&h.dna))), engine.Text(string(h.dna.append(nil, ' '))),
	}
}
