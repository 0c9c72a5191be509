package eruntic

import (
	"iter"

	"frobworld/engine"
)

// An event is something that is counted, for the whole run and in each zone.
type event int

const (
	birthEvent event = iota
	starvedEvent
	oldAgeEvent
	killEvent
	attackEvent
	moveEvent
	vegMealEvent
	meatMealEvent
	addedEvent
	eventKinds
)

var eventMetrics = [eventKinds]engine.Metric{
	{Name: "births", Label: "births", Help: "Animals born"},
	{Name: "starvations", Label: "starvations", Help: "Animals that could not pay a cost"},
	{Name: "old_age_deaths", Label: "deaths of old age", Help: "Animals that died of old age"},
	{Name: "kills", Label: "kills", Help: "Animals killed by an attack"},
	{Name: "attacks", Label: "attacks", Help: "Attacks that found a victim"},
	{Name: "moves", Label: "moves", Help: "Moves that were not blocked"},
	{Name: "plant_meals", Label: "plant meals", Help: "Meals of plant"},
	{Name: "meat_meals", Label: "meat meals", Help: "Meals of corpse"},
	{Name: "animals_added", Label: "animals added", Help: "Founders, refills and newcomers"},
}

// A tally counts what has happened in a run.
type tally struct {
	events                         [eventKinds]int64
	turns, generations, lastRefill int64
}

func (w *world) count(a *animal, e event) {
	w.events[e]++
	w.cells[a.cell].events[e]++
}

func (t *tally) alive() int64 {
	return t.events[addedEvent] + t.events[birthEvent] - t.events[starvedEvent] - t.events[oldAgeEvent] - t.events[killEvent]
}

func metrics() []engine.Metric {
	return append([]engine.Metric{
		{Name: "animals", Label: "all", Help: "Living animals"},
		{Name: "natural_born", Label: "natural-born", Help: "Those of them that were born rather than placed"},
		{Name: "mean_energy", Label: "mean energy", Help: "Their mean energy"},
		{Name: "mean_age", Label: "mean age", Unit: "cycles", Help: "Their mean age"},
		{Name: "mean_program_size", Label: "mean program size", Unit: "nodes", Help: "The mean size of their programs"},
		{Name: "plant_size", Label: "plant", Help: "Total size of the plants"},
		{Name: "marker_size", Label: "marker", Help: "Total size of the markers"},
		{Name: "corpses", Label: "corpses", Help: "Corpses"},
		{Name: "generations", Label: "generations", Help: "Highest generation ever born; placed animals are 0"},
		{Name: "last_refill", Label: "last refill", Help: "The last cycle in which the world was refilled, or 0"},
		{Name: "animal_cycles", Label: "animal cycles", Help: "Turns taken by animals"},
	}, eventMetrics[:]...)
}

// A census holds exact sums over some cells.
type census struct {
	animals, naturalBorn, energy, age, nodes int64
	plant, markers, corpses                  int64
	flags                                    [digits]int64
	events                                   [eventKinds]int64
}

func (w *world) cellsIn(sight engine.Sight) iter.Seq[*cell] {
	return func(yield func(*cell) bool) {
		for x, y := range sight.Cells() {
			if !yield(&w.cells[w.grid.Cell(x, y)]) {
				return
			}
		}
	}
}

func (w *world) census(sight engine.Sight) (n census) {
	for c := range w.cellsIn(sight) {
		n.plant, n.markers = n.plant+c.plant, n.markers+w.pileSize(c.allMarks)
		for _, size := range c.corpses {
			n.corpses += min(size, 1)
		}
		for e, count := range c.events {
			n.events[e] += count
		}
		for _, a := range c.animals {
			n.animals, n.naturalBorn = n.animals+1, n.naturalBorn+min(a.generation, 1)
			n.energy, n.age, n.nodes = n.energy+a.energy, n.age+a.age, n.nodes+int64(len(a.program))
			n.flags[a.flag]++
		}
	}
	return n
}

// snapshot appends the first metrics, up to and including corpses.
func (n *census) snapshot(dst []engine.Value) []engine.Value {
	return append(dst, engine.Int(n.animals), engine.Int(n.naturalBorn),
		engine.Mean(n.energy, n.animals*one), engine.Mean(n.age, n.animals), engine.Mean(n.nodes, n.animals),
		engine.Mean(n.plant, one), engine.Mean(n.markers, one), engine.Int(n.corpses))
}

func (w *world) Metrics(dst []engine.Value) []engine.Value {
	n := w.census(engine.Sight{Area: w.grid.Bounds()})
	dst = append(n.snapshot(dst), engine.Int(w.generations), engine.Int(w.lastRefill), engine.Int(w.turns))
	for _, count := range w.events {
		dst = append(dst, engine.Int(count))
	}
	return dst
}
