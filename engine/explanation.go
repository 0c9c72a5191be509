package engine

import "slices"

// A Term is a word that a newcomer to a world may not know.
type Term struct {
	Word    string // as it stands in labels, such as "period"; or "Q1" or "Q2"
	Meaning string // whole sentences
}

// A Population is a kind of creature that is born and dies. It names the metrics
// from which the window tells how a run went.
type Population struct {
	Name   string // in the plural, such as "wolves"
	Count  string // the metric that counts the living
	Births string // the metric that counts those that were born, if there is one
	Deaths []Cause

	Food       string // the metric that says how much food is left, if there is one
	FoodPhrase string // follows that number, as in "grasses"

	// A population may keep accounts of what it lives on.
	Resource     string // such as "mass"
	Founded      string // the metric of how much of it the founders came with
	Gains, Costs []Flow // each a total so far
}

// A Cause is one way to die.
type Cause struct {
	Metric string // counts the deaths
	Phrase string // follows a number or "It", as in "starved" or "died of old age"
	Why    string // whole sentences, for a population that died out mostly of this; may be empty
	Hunger bool   // whether it is want of food, so that the food that is left matters
}

// A Flow is one way in which a population gains or loses what it lives on.
type Flow struct {
	Metric string
	Phrase string // follows the number, as in "from grass" or "on tax"
}

// metrics lists every metric that the population names.
func (p *Population) metrics() []string {
	names := []string{p.Count}
	for _, optional := range []string{p.Births, p.Food, p.Founded} {
		if optional != "" {
			names = append(names, optional)
		}
	}
	for _, cause := range p.Deaths {
		names = append(names, cause.Metric)
	}
	for _, flow := range slices.Concat(p.Gains, p.Costs) {
		names = append(names, flow.Metric)
	}
	return names
}
