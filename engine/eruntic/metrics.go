package eruntic

import (
	"iter"
	"slices"

	"frobworld/engine"
	"frobworld/engine/internal/metric"
)

// An event is something that is counted, for the whole run and in each zone.
// States hold the counts in this order, so a new kind goes just before eventKinds.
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

// eventCounts says how often each kind of event has happened.
type eventCounts [eventKinds]int64

var eventMetrics = [eventKinds]engine.Metric{
	birthEvent:    {Name: "births", Label: "births", Help: "Animals born"},
	starvedEvent:  {Name: "starvations", Label: "starvations", Help: "Animals that could not pay a cost"},
	oldAgeEvent:   {Name: "old_age_deaths", Label: "deaths of old age", Help: "Animals that died of old age"},
	killEvent:     {Name: "kills", Label: "kills", Help: "Animals killed by an attack"},
	attackEvent:   {Name: "attacks", Label: "attacks", Help: "Attacks that found a victim"},
	moveEvent:     {Name: "moves", Label: "moves", Help: "Moves that were not blocked"},
	vegMealEvent:  {Name: "plant_meals", Label: "plant meals", Help: "Meals of plant"},
	meatMealEvent: {Name: "meat_meals", Label: "meat meals", Help: "Meals of corpse"},
	addedEvent:    {Name: "animals_added", Label: "animals added", Help: "Founders, refills, newcomers and those of interventions"},
}

// A tally counts what has happened in a run.
type tally struct {
	events                         eventCounts
	turns, generations, lastRefill int64
	removed                        int64
}

func (w *world) count(a *animal, e event) {
	w.events[e]++
	w.cells[a.cell].events[e]++
}

var metrics = slices.Concat(metric.Table[world]{
	{
		Name: "animals", Label: "all", Help: "Living animals",
		Value: func(w *world) engine.Value { return engine.Int(w.census.animals) },
	},
	{
		Name: "natural_born", Label: "natural-born", Help: "Those of them that were born rather than placed",
		Value: func(w *world) engine.Value { return engine.Int(w.census.naturalBorn) },
	},
	{
		Name: "mean_energy", Label: "mean energy", Help: "Their mean energy",
		Value: func(w *world) engine.Value { return w.census.meanEnergy() },
	},
	{
		Name: "mean_age", Label: "mean age", Unit: "cycles", Help: "Their mean age",
		Value: func(w *world) engine.Value { return w.census.meanAge() },
	},
	{
		Name: "mean_program_size", Label: "mean program size", Unit: "nodes", Help: "The mean size of their programs",
		Value: func(w *world) engine.Value { return w.census.meanProgramSize() },
	},
	{
		Name: "plant_size", Label: "plant", Help: "Total size of the plants",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.plant, one) },
	},
	{
		Name: "marker_size", Label: "marker", Help: "Total size of the markers",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.markers, one) },
	},
	{
		Name: "corpses", Label: "corpses", Help: "Corpses",
		Value: func(w *world) engine.Value { return engine.Int(w.census.corpses) },
	},
	{
		Name: "generations", Label: "generations", Help: "Highest generation ever born; placed animals are 0",
		Value: func(w *world) engine.Value { return engine.Int(w.generations) },
	},
	{
		Name: "last_refill", Label: "last refill", Help: "The last cycle in which the world was refilled, or 0",
		Value: func(w *world) engine.Value { return engine.Int(w.lastRefill) },
	},
	{
		Name: "animal_cycles", Label: "animal cycles", Help: "Turns taken by animals",
		Value: func(w *world) engine.Value { return engine.Int(w.turns) },
	},
}, eventTotals(), metric.Table[world]{
	{
		Name: "animals_removed", Label: "animals removed", Help: "Animals that interventions removed or drew over",
		Value: func(w *world) engine.Value { return engine.Int(w.removed) },
	},
})

// eventTotals has the run's total of each kind of event.
func eventTotals() (table metric.Table[world]) {
	for kind, about := range eventMetrics {
		table = append(table, metric.Column[world]{
			Name: about.Name, Label: about.Label, Unit: about.Unit, Help: about.Help,
			Value: func(w *world) engine.Value { return engine.Int(w.events[kind]) },
		})
	}
	return table
}

// A census holds exact sums over some cells.
type census struct {
	animals, naturalBorn, energy, age, nodes int64
	plant, markers, corpses                  int64
	flags                                    [digits]int64
	events                                   eventCounts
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

func (w *world) takeCensus(sight engine.Sight) (n census) {
	for c := range w.cellsIn(sight) {
		n.plant += c.plant
		n.markers += w.markersSize(c.allMarks)
		for _, size := range c.corpses {
			n.corpses += min(size, 1)
		}
		for e, count := range &c.events {
			n.events[e] += count
		}
		for a := c.first; a != nil; a = a.later {
			n.animals++
			n.naturalBorn += min(a.generation, 1)
			n.energy += a.energy
			n.age += a.age
			n.nodes += int64(len(a.program))
			n.flags[a.flag]++
		}
	}
	return n
}

func (n *census) meanEnergy() engine.Value { return engine.Mean(n.energy, n.animals*one) }

func (n *census) meanAge() engine.Value { return engine.Mean(n.age, n.animals) }

func (n *census) meanProgramSize() engine.Value { return engine.Mean(n.nodes, n.animals) }

func (w *world) Metrics(dst []engine.Value) []engine.Value {
	w.census = w.takeCensus(engine.Sight{Area: w.grid.Bounds()})
	return metrics.Append(dst, w)
}
