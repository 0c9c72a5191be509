package evolve

import (
	"frobworld/engine"
	"frobworld/engine/internal/metric"
)

// commonMetrics are those of every preset. The metrics of its strains follow them.
var commonMetrics = metric.Table[world]{
	{
		Name: "steps", Label: "steps", Help: "Steps run, each one slot of one cell",
		Value: func(w *world) engine.Value { return engine.Int(w.steps) },
	},
	{
		Name: "organisms", Label: "organisms", Help: "Living organisms",
		Value: func(w *world) engine.Value { return engine.Int(w.census.organisms) },
	},
	{
		Name: "cells", Label: "cells", Help: "Cells of the living organisms",
		Value: func(w *world) engine.Value { return engine.Int(w.census.cells) },
	},
	{
		Name: "born", Label: "births", Help: "Organisms born or spawned, not counting founders",
		Value: func(w *world) engine.Value { return engine.Int(w.born) },
	},
	{
		Name: "died", Label: "deaths", Help: "Organisms that died",
		Value: func(w *world) engine.Value { return engine.Int(w.died) },
	},
	{
		Name: "spores", Label: "spores", Help: "Spores waiting to be fertilised",
		Value: func(w *world) engine.Value { return engine.Int(w.counts[sporeKind]) },
	},
	{
		Name: "organic", Label: "organic squares", Help: "Squares of organic matter",
		Value: func(w *world) engine.Value { return engine.Int(w.counts[organic]) },
	},
	{
		Name: "living_energy", Label: "in organisms", LongLabel: "energy in organisms",
		Help:  "Energy held by organisms",
		Value: func(w *world) engine.Value { return engine.Int(w.census.energy) },
	},
	{
		Name: "spore_energy", Label: "in spores", LongLabel: "energy in spores",
		Help:  "Energy held by spores",
		Value: func(w *world) engine.Value { return engine.Int(w.census.sporeEnergy) },
	},
	{
		Name: "organic_energy", Label: "in organic matter", LongLabel: "energy in organic matter",
		Help: "Energy held by organic matter",
		Value: func(w *world) engine.Value {
			return engine.Int(w.totalEnergy() - w.census.energy - w.census.sporeEnergy)
		},
	},
	{
		Name: "mean_cells", Label: "mean body size", Unit: "cells", Help: "Mean cells of an organism",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.cells, w.census.organisms) },
	},
	{
		Name: "mean_program_size", Label: "mean program size", Unit: "slots", Help: "Mean slots of an organism's program",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.slots, w.census.organisms) },
	},
	{
		Name: "mean_generation", Label: "mean generation", Help: "Mean generation of the organisms; founders are 0",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.generations, w.census.organisms) },
	},
	{
		Name: "sexual", Label: "sexually born", Help: "Living organisms that have two different parents",
		Value: func(w *world) engine.Value { return engine.Int(w.census.sexual) },
	},
	{
		Name: removedMetric, Label: "removed", LongLabel: "deaths by interventions",
		Help:  "Organisms that an intervention removed or drew over",
		Value: func(w *world) engine.Value { return engine.Int(w.removed) },
	},
	{
		Name: drainedMetric, Label: "out of energy", LongLabel: "deaths with no energy",
		Help:  "Organisms that died with no energy left: it was eaten, or they gave it away",
		Value: func(w *world) engine.Value { return engine.Int(w.drained) },
	},
	{
		Name: haltedMetric, Label: "no live cell", LongLabel: "deaths with no live cell",
		Help:  "Organisms that died with energy left, because each cell was bitten or had halted",
		Value: func(w *world) engine.Value { return engine.Int(w.halted) },
	},
}

// strainMetrics returns a count for each strain, if there are several.
func (l *laws) strainMetrics() (table metric.Table[world]) {
	for _, s := range l.rivals() {
		table = append(table, metric.Column[world]{
			Name: s.countMetric(), Label: s.name, LongLabel: "organisms of " + s.name, Help: "Living organisms of " + s.name,
			Value: func(w *world) engine.Value { return engine.Int(int64(w.population[s.number])) },
		})
	}
	return table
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

// A census holds exact sums over some organisms and spores.
type census struct {
	organisms, cells, energy, slots, generations, sexual int64
	sporeEnergy                                          int64
}

func (n *census) add(o *organism) {
	n.organisms++
	n.cells += int64(len(o.cells))
	n.energy += int64(o.energy)
	n.slots += int64(o.program.Size())
	n.generations += o.generation
	if o.parents[0] != o.parents[1] {
		n.sexual++
	}
}

func (w *world) Metrics(dst []engine.Value) []engine.Value {
	w.census = census{}
	for o := range w.living() {
		w.census.add(o)
	}
	for at := range w.spores {
		w.census.sporeEnergy += int64(w.square(at).energy)
	}
	return w.metrics.Append(dst, w)
}

const strainsTitle = "Strains"

func (w *world) Tables() []engine.Table {
	var censuses [maxStrains]census
	for o := range w.living() {
		censuses[o.strain.number].add(o)
	}
	table := engine.Table{Title: strainsTitle, Columns: []string{"strain", "organisms", "cells", "energy", "mean slots"}}
	for _, s := range w.enabled {
		n := censuses[s.number]
		table.Rows = append(table.Rows, []engine.Value{
			engine.Text(s.name), engine.Int(n.organisms), engine.Int(n.cells), engine.Int(n.energy), engine.Mean(n.slots, n.organisms),
		})
	}
	return []engine.Table{table}
}
