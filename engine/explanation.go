package engine

import "slices"

// A Term is a word that a newcomer to a world may not know.
type Term struct {
	Word    string // It is written as in labels, such as "period". It may also be "Q1" or "Q2".
	Meaning string // It is written in whole sentences.
}

// A Population is a kind of creature that is born and dies. It names the metrics
// from which the window tells how a run went.
type Population struct {
	Name   string  // It is a plural, such as "wolves".
	Count  string  // This metric counts the living.
	Births string  // This metric counts those that were born. It may be empty.
	Deaths []Cause // These are the ways in which they die.

	Food       string // This metric says how much food is left. It may be empty.
	FoodPhrase string // This follows that number, as "grasses" does.

	// A population may keep accounts of what it lives on.
	Resource     string // This names what it lives on, such as "mass".
	Founded      string // This metric says how much of that the founders came with.
	Gains, Costs []Flow // Each is a total so far.
}

// A Cause is one way to die.
type Cause struct {
	Metric string // This metric counts the deaths.
	Phrase string // This follows a number or "It", as "starved" and "died of old age" do.
	Why    string // These sentences explain a population that died out mostly of this. There may be none.
	Hunger bool   // It is true if the cause is want of food, so that the food that is left matters.
}

// A Flow is one way in which a population gains or loses what it lives on.
type Flow struct {
	Metric string // This metric holds the total.
	Phrase string // This follows the number, as "from grass" and "on tax" do.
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
