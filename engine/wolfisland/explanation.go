package wolfisland

import (
	"frobworld/engine"
	"frobworld/params"
)

const introduction = "Wolves hunt hares on an island, where both breed and die. " +
	"Many hares feed many wolves, which leave few hares and then go hungry, so each number follows the other. " +
	"A run ends as soon as either species has died out, or the island is overcrowded."

func terms() []engine.Term {
	return []engine.Term{
		{Word: "Q1", Meaning: "In how many runs are both hares and wolves still alive on the last day?"},
		{Word: "Q2", Meaning: "How many animals do those runs end with, and how much do they differ?"},
		{Word: "health", Meaning: "An animal's store of food. Meals add to it, and an animal that has none left starves."},
		{Word: "step", Meaning: "One day on the island. First every hare takes its turn, and then every wolf."},
		{Word: "scent", Meaning: "What a hare leaves in each cell that it visits. It fades, and a wolf may follow it."},
	}
}

// deathMetrics names the column of each species and cause.
var deathMetrics = [2][causes]string{
	hare: {starved: "hares_starved", aged: "hares_aged", eaten: "hares_eaten", removed: "hares_removed"},
	wolf: {starved: "wolves_starved", aged: "wolves_aged", removed: "wolves_removed"},
}

func populations() []engine.Population {
	hares := deathMetrics[hare]
	wolves := deathMetrics[wolf]
	return []engine.Population{
		{
			Name: "hares", Count: "hares", Births: "hare_births", Resource: "health",
			Food: "ripe_cells", FoodPhrase: "cells of ripe grass",
			Deaths: []engine.Cause{
				{Metric: hares[eaten], Phrase: "fell prey to a wolf", Why: "The wolves caught hares faster than the hares could breed."},
				{
					Metric: hares[starved], Phrase: "starved", Hunger: true,
					Why: "A hare can eat only where the grass has grown enough for a meal.",
				},
				{Metric: hares[aged], Phrase: "died of old age", Why: "Too few hares were born to take the place of the old."},
				{Metric: hares[removed], Phrase: "fell to an intervention"},
			},
		},
		{
			Name: "wolves", Count: "wolves", Births: "wolf_births", Resource: "health",
			Food: "hares", FoodPhrase: "hares",
			Deaths: []engine.Cause{
				{
					Metric: wolves[starved], Phrase: "starved", Hunger: true,
					Why: "A wolf must catch a hare before its health runs out, and hares beyond its reach are of no use to it.",
				},
				{Metric: wolves[aged], Phrase: "died of old age", Why: "Too few wolves were born to take the place of the old."},
				{Metric: wolves[removed], Phrase: "fell to an intervention"},
			},
		},
	}
}

// lacks names the columns of what cannot occur under these laws.
func (l *laws) lacks(p *params.Preset) (names []string) {
	if p.Intervenes("set") {
		return nil
	}
	if l.grassMax == 0 {
		names = append(names, "ripe_cells")
	}
	for s, n := range &l.natures {
		if n.maxAge == 0 {
			names = append(names, deathMetrics[s][aged])
		}
		if n.turnCost <= 0 && n.fastingCost <= 0 && n.birthCost <= 0 {
			names = append(names, deathMetrics[s][starved])
		}
	}
	return names
}

func topics() []engine.Topic {
	both := []string{"hares", "wolves"}
	return []engine.Topic{
		{Question: "Do hares and wolves coexist, and which is lost when they do not?", Coexistence: both},
		{Question: "Do hares and wolves rise and fall in a cycle?", Cycle: both},
	}
}
