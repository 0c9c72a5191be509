package evolve

import "frobworld/engine"

func (l *laws) metrics() []engine.Metric {
	list := []engine.Metric{
		{Name: "steps", Label: "steps", Help: "Steps run, each one slot of one cell"},
		{Name: "organisms", Label: "organisms", Help: "Living organisms"},
		{Name: "cells", Label: "cells", Help: "Their cells"},
		{Name: "born", Label: "births", Help: "Organisms born or spawned, not counting founders"},
		{Name: "died", Label: "deaths", Help: "Organisms that died"},
		{Name: "spores", Label: "spores", Help: "Spores waiting to be fertilised"},
		{Name: "organic", Label: "organic squares", Help: "Squares of organic matter"},
		{Name: "living_energy", Label: "in organisms", Help: "Energy held by organisms"},
		{Name: "spore_energy", Label: "in spores", Help: "Energy held by spores"},
		{Name: "organic_energy", Label: "in organic matter", Help: "Energy held by organic matter"},
		{Name: "mean_cells", Label: "mean body size", Unit: "cells", Help: "Mean cells of an organism"},
		{Name: "mean_program_size", Label: "mean program size", Unit: "slots", Help: "Mean slots of an organism's program"},
		{Name: "mean_generation", Label: "mean generation", Help: "Mean generation of the organisms; founders are 0"},
		{Name: "sexual", Label: "sexually born", Help: "Living organisms that have two different parents"},
	}
	for _, s := range l.rivals() {
		list = append(list, engine.Metric{Name: s.countMetric(), Label: s.name, Help: "Living organisms of " + s.name})
	}
	return list
}

// rivals returns the strains if there are several.
func (l *laws) rivals() []*strain {
	if len(l.enabled) < 2 {
		return nil
	}
	return l.enabled
}

func (s *strain) countMetric() string { return s.entry + ".count" }

func (w *world) alive() (organisms int) {
	for _, n := range w.population {
		organisms += n
	}
	return organisms
}

// A census holds exact sums over some organisms.
type census struct{ organisms, cells, energy, slots, generations, sexual int64 }

func (n *census) add(o *organism) {
	n.organisms, n.cells, n.energy = n.organisms+1, n.cells+int64(len(o.cells)), n.energy+int64(o.energy)
	n.slots, n.generations = n.slots+int64(o.program.Size()), n.generations+o.generation
	if o.parents[0] != o.parents[1] {
		n.sexual++
	}
}

func (w *world) Metrics(dst []engine.Value) []engine.Value {
	var n census
	for o := range w.living() {
		n.add(o)
	}
	var inSpores int64
	for at := range w.spores {
		inSpores += int64(w.square(at).energy)
	}
	for _, count := range []int64{w.steps, n.organisms, n.cells, w.born, w.died, w.counts[sporeKind], w.counts[organic], n.energy, inSpores, w.totalEnergy - n.energy - inSpores} {
		dst = append(dst, engine.Int(count))
	}
	dst = append(dst, engine.Mean(n.cells, n.organisms), engine.Mean(n.slots, n.organisms), engine.Mean(n.generations, n.organisms), engine.Int(n.sexual))
	for _, s := range w.rivals() {
		dst = append(dst, engine.Int(int64(w.population[s.number])))
	}
	return dst
}

func (w *world) Tables() []engine.Table {
	var censuses [maxStrains]census
	for o := range w.living() {
		censuses[o.strain.number].add(o)
	}
	table := engine.Table{Title: "Strains", Columns: []string{"strain", "organisms", "cells", "energy", "mean slots"}}
	for _, s := range w.enabled {
		n := censuses[s.number]
		table.Rows = append(table.Rows, []engine.Value{engine.Text(s.name), engine.Int(n.organisms), engine.Int(n.cells), engine.Int(n.energy), engine.Mean(n.slots, n.organisms)})
	}
	return []engine.Table{table}
}
