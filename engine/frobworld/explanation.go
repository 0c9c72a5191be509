package frobworld

import (
	"slices"

	"frobworld/engine"
)

const introduction = "Frobs eat grass, and give birth once they are heavy enough. " +
	"A frob pays a tax of mass at every turn, loses mass if it walks into a rock, and dies when it has none left. " +
	"Its dna decides how often it acts and which way it likes to step, and its children inherit that with small changes."

func terms() []engine.Term {
	return []engine.Term{
		{Word: "Q1", Meaning: "How many random populations are still alive on the last day?"},
		{Word: "Q2", Meaning: "Which period do the surviving populations evolve, and how much do they differ?"},
		{
			Word:    "period",
			Meaning: "The days between a frob's turns. A short period is fast: the frob reaches food sooner, but pays its tax more often.",
		},
		{Word: "tax", Meaning: "The mass that a frob pays at each turn, just to stay alive. A frob that cannot pay it starves."},
		{Word: "mass", Meaning: "A frob's store of food. Grass adds to it, while tax, rocks and births take from it."},
		{Word: "birth mass", Meaning: "The mass at which a frob gives birth. A meal does not usually take it any higher."},
		{Word: "birth percent", Meaning: "The share of its mass that a frob gives to its child."},
		{Word: "preference", Meaning: "A number from 0 to 255 in a frob's dna. The higher it is, the likelier a step toward that thing."},
	}
}

// deathMetrics names the column of each cause.
var deathMetrics = [causes]string{starved: "deaths_starved", bumped: "deaths_rock", hit: "deaths_hit", removed: "deaths_removed"}

func populations() []engine.Population {
	return []engine.Population{{
		Name: "frobs", Count: "frobs", Births: "births",
		Food: "grass", FoodPhrase: "grasses",
		Deaths: []engine.Cause{
			{
				Metric: deathMetrics[starved], Phrase: "starved", Hunger: true,
				Why: "A frob senses only the four cells beside it, and pays tax at every turn, " +
					"so it can starve a few steps from grass.",
			},
			{
				Metric: deathMetrics[bumped], Phrase: "died of walking into a rock",
				Why: "Nothing but its dna keeps a frob away from rocks, and each bump costs it mass.",
			},
			{
				Metric: deathMetrics[hit], Phrase: "died of a hit from another frob",
				Why: "A frob loses mass whenever another walks into it.",
			},
			{Metric: deathMetrics[removed], Phrase: "fell to an intervention"},
		},
		Resource: "mass", Founded: "mass_placed",
		Gains: []engine.Flow{{Metric: "mass_eaten", Phrase: "from grass"}, {Metric: "mass_seized", Phrase: "from other frobs"}},
		Costs: []engine.Flow{
			{Metric: "mass_tax", Phrase: "on tax"},
			{Metric: "mass_rock", Phrase: "on bumps into rocks"},
			{Metric: "mass_hit", Phrase: "on hits"},
			{Metric: "mass_wasted", Phrase: "wasted when full"},
		},
	}}
}

// describeTopics asks only what the preset leaves open. The model must have its species.
func (l *laws) describeTopics(model *engine.Model) {
	if model.Futile != "" {
		model.Topics = []engine.Topic{}
		return
	}
	traits := l.traits()
	period := traits[traitPeriod]
	birthMass := traits[traitBirthMass]
	if period.Min < period.Max {
		model.Topics = append(model.Topics, engine.Topic{Question: "At which periods do frobs gather?", Trait: period.Label})
	} else {
		q2 := slices.IndexFunc(model.Terms, func(term engine.Term) bool { return term.Word == "Q2" })
		model.Terms[q2].Meaning = "What is the metabolic rate of the survivors? Under this preset no gene changes it."
		if birthMass.Min < birthMass.Max {
			model.Topics = append(model.Topics, engine.Topic{Question: "At which mass do frobs give birth?", Trait: birthMass.Label})
		}
	}
	cycle := engine.Topic{Question: "Do grass and frobs rise and fall in a cycle?", Cycle: []string{"grass", "frobs"}}
	canHunt := !l.hitGain.isFixed || l.hitGain.fixed > 0
	if canHunt && len(model.Species) > 1 {
		model.Topics = append(model.Topics, engine.Topic{Question: "Do the species live side by side?", Coexistence: model.Species})
	}
	if canHunt && len(model.Species) == 2 {
		cycle = engine.Topic{Question: "Do the two species rise and fall in a cycle?", Cycle: model.Species}
	}
	model.Topics = append(model.Topics, cycle)
}
