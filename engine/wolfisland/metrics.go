package wolfisland

import (
	"iter"

	"frobworld/engine"
	"frobworld/engine/internal/metric"
)

// A herd counts one species.
type herd struct {
	alive, births int64
	deaths        [causes]int64
}

// diedOut is false for a species that has not lived yet.
func (h *herd) diedOut() bool { return h.alive == 0 && h.deaths != [causes]int64{} }

type cause int

const (
	starved cause = iota
	aged
	eaten
	removed
	causes
)

var metrics = metric.Table[world]{
	{
		Name: "hares", Label: "hares", Help: "Living hares",
		Value: func(w *world) engine.Value { return engine.Int(w.census.animals[hare]) },
	},
	{
		Name: "wolves", Label: "wolves", Help: "Living wolves",
		Value: func(w *world) engine.Value { return engine.Int(w.census.animals[wolf]) },
	},
	{
		Name: "hare_health", Label: "hares", Help: "Mean health of the hares",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.health[hare], w.census.animals[hare]) },
	},
	{
		Name: "hare_age", Label: "hares", Unit: "steps", Help: "Their mean age",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.age[hare], w.census.animals[hare]) },
	},
	{
		Name: "hare_births", Label: "hares born", Help: "Hares born",
		Value: func(w *world) engine.Value { return engine.Int(w.herds[hare].births) },
	},
	{
		Name: "hares_starved", Label: "hares starved", Help: "Hares that ran out of health",
		Value: func(w *world) engine.Value { return engine.Int(w.herds[hare].deaths[starved]) },
	},
	{
		Name: "hares_aged", Label: "hares aged", Help: "Hares that died of old age",
		Value: func(w *world) engine.Value { return engine.Int(w.herds[hare].deaths[aged]) },
	},
	{
		Name: "wolf_health", Label: "wolves", Help: "Mean health of the wolves",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.health[wolf], w.census.animals[wolf]) },
	},
	{
		Name: "wolf_age", Label: "wolves", Unit: "steps", Help: "Their mean age",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.age[wolf], w.census.animals[wolf]) },
	},
	{
		Name: "wolf_births", Label: "wolves born", Help: "Wolves born",
		Value: func(w *world) engine.Value { return engine.Int(w.herds[wolf].births) },
	},
	{
		Name: "wolves_starved", Label: "wolves starved", Help: "Wolves that ran out of health",
		Value: func(w *world) engine.Value { return engine.Int(w.herds[wolf].deaths[starved]) },
	},
	{
		Name: "wolves_aged", Label: "wolves aged", Help: "Wolves that died of old age",
		Value: func(w *world) engine.Value { return engine.Int(w.herds[wolf].deaths[aged]) },
	},
	{
		Name: "hares_eaten", Label: "hares eaten", Help: "Hares killed by wolves",
		Value: func(w *world) engine.Value { return engine.Int(w.herds[hare].deaths[eaten]) },
	},
	{
		Name: "ripe_cells", Label: "ripe cells", Help: "Cells with enough grass for a meal",
		Value: func(w *world) engine.Value { return engine.Int(w.census.ripeCells) },
	},
	{
		Name: "hares_removed", Label: "hares removed", Help: "Hares that interventions removed or drew over",
		Value: func(w *world) engine.Value { return engine.Int(w.herds[hare].deaths[removed]) },
	},
	{
		Name: "wolves_removed", Label: "wolves removed", Help: "Wolves that interventions removed or drew over",
		Value: func(w *world) engine.Value { return engine.Int(w.herds[wolf].deaths[removed]) },
	},
}

// living yields the animals that are on the island, hares first.
func (w *world) living() iter.Seq[*animal] {
	return func(yield func(*animal) bool) {
		for _, list := range w.lists {
			for _, a := range list {
				if !a.dead && !yield(a) {
					return
				}
			}
		}
	}
}

func (w *world) Metrics(dst []engine.Value) []engine.Value {
	w.census = w.takeCensus()
	return metrics.Append(dst, w)
}

// A census holds exact sums over the island.
type census struct {
	animals, health, age [2]int64 // by species
	ripeCells            int64
}

func (w *world) takeCensus() (c census) {
	for a := range w.living() {
		c.animals[a.species]++
		c.health[a.species] += int64(a.health)
		c.age[a.species] += int64(a.age)
	}
	var ripeCells int64
	for _, seen := range w.signs {
		ripeCells += int64(seen / ripe)
	}
	c.ripeCells = ripeCells
	return c
}
