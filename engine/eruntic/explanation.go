package eruntic

import "frobworld/engine"

const introduction = "Each animal runs a small program, which makes it move, eat, attack or mate, and all of that costs energy. " +
	"A child's program is a mixture of its parents' programs, so those that feed and breed well become common. " +
	"Click an animal to read its program."

func terms() []engine.Term {
	return []engine.Term{
		{
			Word:    "Q1",
			Meaning: "In how many runs do the animals last to the end, with no refill in the second half?",
		},
		{Word: "Q2", Meaning: "How many natural-born animals do those runs end with, and how much do they differ?"},
		{Word: "natural-born", Meaning: "Born to two parents, rather than placed in the world."},
		{Word: "refill", Meaning: "New animals that are placed in the world when too few are left."},
		{Word: "cycle", Meaning: "One day, in which each animal makes one call of its program."},
		{Word: "energy", Meaning: "An animal's store of food. An animal that cannot pay for what it does starves."},
		{Word: "node", Meaning: "One function or number in a program. The size of a program is its count of nodes."},
		{Word: "marker", Meaning: "A numbered sign that an animal drops, and that others can sense until it decays."},
	}
}

const removedMetric = "animals_removed"

func populations() []engine.Population {
	return []engine.Population{{
		Name: "animals", Count: "animals", Births: eventMetrics[birthEvent].Name, Resource: "energy",
		Food: "plant_size", FoodPhrase: "units of plant",
		Deaths: []engine.Cause{
			{
				Metric: eventMetrics[starvedEvent].Name, Phrase: "starved", Hunger: true,
				Why: "An animal eats only when its program says so, however much food lies round it.",
			},
			{
				Metric: eventMetrics[oldAgeEvent].Name, Phrase: "died of old age",
				Why: "An animal breeds only if its program says so while another is in its cell.",
			},
			{
				Metric: eventMetrics[killEvent].Name, Phrase: "died in an attack",
				Why: "An attack kills an animal that has too little energy to defend itself.",
			},
			{Metric: removedMetric, Phrase: "fell to an intervention"},
		},
	}}
}

func topics() []engine.Topic {
	return []engine.Topic{
		{
			Question: "What is in the gene pool?", Table: genePoolTitle,
			Note: `An atom is a function or a digit. "Born with it" counts the natural-born animals whose programs have it, ` +
				`and "aggregate" counts its uses in the programs of all animals.`,
		},
		{Question: "Do programs grow or shrink?", Trait: "program size"},
	}
}
