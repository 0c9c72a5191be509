package evolve

import "frobworld/engine"

const introduction = "An organism is a body of cells that all run one program, " +
	"which makes them look, move, eat, grow and lay spores. " +
	"Energy passes between organisms, spores and dead matter, and its total stays the same. " +
	"A child's program is a mutated copy, so better programs spread. Click a cell to read its program."

func terms() []engine.Term {
	return []engine.Term{
		{Word: "Q1", Meaning: "In how many runs is any organism still alive at the end?"},
		{Word: "Q2", Meaning: "How long are the programs that those runs end with, and how much do they differ?"},
		{Word: "spore", Meaning: "An egg that holds energy and a program. It becomes an organism when it is fertilised."},
		{Word: "organic", Meaning: "Dead matter that still holds energy, and can be eaten."},
		{Word: "slot", Meaning: "One instruction or number in a program. Each cell runs one slot a day."},
		{Word: "strain", Meaning: "A line of organisms with founders and settings of its own."},
	}
}

// The columns of the causes of death.
const (
	drainedMetric = "deaths_drained"
	haltedMetric  = "deaths_halted"
	removedMetric = "deaths_removed"
)

func populations() []engine.Population {
	return []engine.Population{{
		Name: "organisms", Count: "organisms", Births: "born", Resource: "energy",
		Food: "organic", FoodPhrase: "squares of organic matter",
		Deaths: []engine.Cause{
			{
				Metric: drainedMetric, Phrase: "ran out of energy",
				Why: "An organism loses its energy when others eat it, or when it gives all to its spores and children.",
			},
			{
				Metric: haltedMetric, Phrase: "had no live cell left",
				Why: "A cell dies when it is bitten, or when its program halts or comes to its end.",
			},
			{Metric: removedMetric, Phrase: "fell to an intervention"},
		},
	}}
}

// topics is given the metrics that count the strains, if there are several.
func topics(rivals []string) (list []engine.Topic) {
	if rivals != nil {
		list = append(list, engine.Topic{Question: "Do the strains live side by side?", Coexistence: rivals})
	}
	if len(rivals) == 2 {
		list = append(list, engine.Topic{Question: "Do the two strains rise and fall in a cycle?", Cycle: rivals})
	}
	return append(list,
		engine.Topic{Question: "Do programs grow or shrink?", Trait: "program size"},
		engine.Topic{Question: "What becomes of each strain?", Table: strainsTitle, Note: "A slot holds one instruction or number of a program."},
		engine.Topic{Question: "Which program is the commonest?", Export: "program"},
	)
}
