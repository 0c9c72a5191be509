package wolfisland

import (
	"iter"

	"frobworld/engine"
)

// A herd counts one species.
type herd struct {
	alive, births int64
	deaths        [causes]int64
}

type cause int

const (
	starved cause = iota
	aged
	eaten
	causes
)

func metrics() []engine.Metric {
	return []engine.Metric{
		{Name: "hares", Label: "hares", Help: "Living hares"},
		{Name: "wolves", Label: "wolves", Help: "Living wolves"},
		{Name: "hare_health", Label: "hares", Help: "Mean health of the hares"},
		{Name: "hare_age", Label: "hares", Unit: "steps", Help: "Their mean age"},
		{Name: "hare_births", Label: "hares born", Help: "Hares born"},
		{Name: "hares_starved", Label: "hares starved", Help: "Hares that ran out of health"},
		{Name: "hares_aged", Label: "hares aged", Help: "Hares that died of old age"},
		{Name: "wolf_health", Label: "wolves", Help: "Mean health of the wolves"},
		{Name: "wolf_age", Label: "wolves", Unit: "steps", Help: "Their mean age"},
		{Name: "wolf_births", Label: "wolves born", Help: "Wolves born"},
		{Name: "wolves_starved", Label: "wolves starved", Help: "Wolves that ran out of health"},
		{Name: "wolves_aged", Label: "wolves aged", Help: "Wolves that died of old age"},
		{Name: "hares_eaten", Label: "hares eaten", Help: "Hares killed by wolves"},
		{Name: "ripe_cells", Label: "ripe cells", Help: "Cells with enough grass for a meal"},
	}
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
	var count, health, age [2]int64
	for a := range w.living() {
		count[a.species]++
		health[a.species] += int64(a.health)
		age[a.species] += int64(a.age)
	}
	dst = append(dst, engine.Int(count[hare]), engine.Int(count[wolf]))
	for s, h := range w.herds {
		dst = append(dst, engine.Mean(health[s], count[s]), engine.Mean(age[s], count[s]),
			engine.Int(h.births), engine.Int(h.deaths[starved]), engine.Int(h.deaths[aged]))
	}
	var ripeCells int64
	for _, seen := range w.signs {
		ripeCells += int64(seen / ripe)
	}
	return append(dst, engine.Int(w.herds[hare].deaths[eaten]), engine.Int(ripeCells))
}
