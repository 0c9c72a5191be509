package frobworld

import (
	"frobworld/engine"
	"frobworld/engine/internal/metric"
)

// accounts say where the frobs' mass has come from, and where it has gone. A birth only
// divides mass. The tax has no counter, since it is the commonest cost and the rest give it.
type accounts struct {
	placed, eaten, seized massTotal
	wasted                massTotal
	lost                  [causes]massTotal // by the cause of death that it may lead to; that of starved is not used
}

// A massTotal is a sum that may be negative, since a rule can make a penalty a gift. A saved
// counter has 61 bits and no sign, so only those bits of a total count, and the highest is its sign.
type massTotal int64

const unusedBits = 64 - 61

func (t *massTotal) add(mass int64) { *t += massTotal(mass) }

func (t *massTotal) value() int64 { return int64(*t) << unusedBits >> unusedBits }

// counter clears the unused bits, which leaves the value as it is.
func (t *massTotal) counter() *int64 {
	*t &= 1<<(64-unusedBits) - 1
	return (*int64)(t)
}

func (w *world) livingMass() (mass int64) {
	for _, b := range w.frobs {
		mass += b.Value.mass
	}
	return mass
}

// taxPaid is the mass that is not accounted for in any other way.
func (w *world) taxPaid() int64 {
	a := &w.accounts
	gained := a.placed.value() + a.eaten.value() + a.seized.value()
	spent := a.wasted.value() + a.lost[bumped].value() + a.lost[hit].value() + a.lost[removed].value()
	return gained - spent - w.livingMass()
}

// openAccounts starts the accounts of a loaded state that has none, with the mass that its frobs have.
func (w *world) openAccounts() {
	if w.accounts == (accounts{}) {
		w.accounts.placed.add(w.livingMass())
	}
}

var accountMetrics = metric.Table[world]{
	{
		Name: "mass_placed", Label: "mass of founders", Help: "Mass that founders and added frobs came with",
		Value: func(w *world) engine.Value { return engine.Int(w.accounts.placed.value()) },
	},
	{
		Name: "mass_eaten", Label: "mass eaten", Help: "Mass that frobs got from grass",
		Value: func(w *world) engine.Value { return engine.Int(w.accounts.eaten.value()) },
	},
	{
		Name: "mass_seized", Label: "mass seized", Help: "Mass that frobs got from hitting other frobs",
		Value: func(w *world) engine.Value { return engine.Int(w.accounts.seized.value()) },
	},
	{
		Name: "mass_tax", Label: "mass paid as tax", Help: "Mass that frobs paid for their turns",
		Value: func(w *world) engine.Value { return engine.Int(w.taxPaid()) },
	},
	{
		Name: "mass_rock", Label: "mass lost to rocks", Help: "Mass that frobs lost by walking into rocks",
		Value: func(w *world) engine.Value { return engine.Int(w.accounts.lost[bumped].value()) },
	},
	{
		Name: "mass_hit", Label: "mass lost to hits", Help: "Mass that frobs lost when others walked into them",
		Value: func(w *world) engine.Value { return engine.Int(w.accounts.lost[hit].value()) },
	},
	{
		Name: "mass_wasted", Label: "mass wasted", Help: "Mass above a frob's birth mass, which it could not keep after a meal",
		Value: func(w *world) engine.Value { return engine.Int(w.accounts.wasted.value()) },
	},
	{
		Name: "mass_removed", Label: "mass removed", Help: "Mass of the frobs that an intervention removed or drew over",
		Value: func(w *world) engine.Value { return engine.Int(w.accounts.lost[removed].value()) },
	},
}
