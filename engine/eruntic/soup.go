package eruntic

import (
	"slices"
	"strconv"
)

// An atom is a digit or a function. A function has a value or an act.
type atom struct {
	name  string
	arity int
	price string // the parameter that gives its cost; free if empty
	form  form

	// value is called once the cost is paid. For a choice or a loop it is the test.
	value func(w *world, a *animal, args [3]digit) digit
	// act pays the cost itself, since that depends on what it finds. If when is
	// set, act is called only if the two arguments pass it.
	act  func(w *world, a *animal, cost int64) digit
	when func(x, y digit) bool
}

// A form is how a function treats its arguments.
type form uint8

const (
	plain  form = iota // evaluates them all, from left to right
	choice             // tests two, then evaluates the third or the fourth
	loop               // evaluates the third for as long as two pass its test
)

// soup is every atom. Saved worlds and seeded runs depend on its order, so a new
// function goes at the end. It is filled in at start-up, since functions such
// as mate lead back to it, and never changes afterwards.
var soup []atom

func init() { soup = slices.Concat(digitAtoms(), actions(), sensors(), others()) }

func digitAtoms() (atoms []atom) {
	for d := range digits {
		atoms = append(atoms, atom{name: strconv.Itoa(d)})
	}
	return atoms
}

func equal(x, y digit) bool { return x == y }
func less(x, y digit) bool  { return x < y }

// actions are each plain, and in two conditional forms.
func actions() (atoms []atom) {
	for _, a := range []atom{
		{name: "move", price: "MOVEMENT_COST", act: (*world).move},
		{name: "eat-veg", act: (*world).eatVeg},
		{name: "eat-meat", act: (*world).eatMeat},
		{name: "attack", price: "ATTACKING_COST", act: (*world).attack},
		{name: "mate", price: "MATING_COST", act: (*world).mate},
	} {
		atoms = append(atoms, a,
			atom{name: a.name + "-if=", arity: 2, price: a.price, act: a.act, when: equal},
			atom{name: a.name + "-if<", arity: 2, price: a.price, act: a.act, when: less})
	}
	return atoms
}

// sensors each say how much is here, and in which direction there is most and least.
func sensors() (atoms []atom) {
	for _, s := range []struct {
		name   string
		arity  int
		amount amount
	}{
		{"rock", 0, func(_ *world, c *cell, _ *animal, _ digit) int64 { return c.rock }},
		{"plant", 0, func(_ *world, c *cell, _ *animal, _ digit) int64 { return c.plant }},
		{"corpse", 0, func(_ *world, c *cell, _ *animal, _ digit) int64 { return c.corpse }},
		{"space", 0, func(w *world, c *cell, _ *animal, _ digit) int64 { return w.freeSpace(c) }},
		{"animal", 0, otherAnimals},
		{"marker", 1, func(w *world, c *cell, _ *animal, n digit) int64 { return w.markersSize(c.marks[n]) }},
		{"flag", 1, showingFlag},
		{"action", 1, seenActing},
	} {
		atoms = append(atoms,
			atom{name: s.name + "-here", arity: s.arity, price: "SENSING_COST", value: s.amount.here},
			atom{name: s.name + "-max", arity: s.arity, price: "SENSING_COST", value: s.amount.most},
			atom{name: s.name + "-min", arity: s.arity, price: "SENSING_COST", value: s.amount.least})
	}
	return append(atoms, atom{name: "find-any-flag", price: "SENSING_COST", value: amount(showingAnyFlag).most})
}

func others() []atom {
	pure := func(f func(args [3]digit) digit) func(*world, *animal, [3]digit) digit {
		return func(_ *world, _ *animal, args [3]digit) digit { return f(args) }
	}
	isEqual := pure(func(args [3]digit) digit { return truth(args[0] == args[1]) })
	isLess := pure(func(args [3]digit) digit { return truth(args[0] < args[1]) })
	return []atom{
		{name: "turn", arity: 1, value: (*world).turnTo},
		{name: "drop-marker", arity: 1, value: (*world).dropMarker},
		{name: "raise-flag", arity: 1, value: (*world).raiseFlag},
		{name: "pretend", arity: 1, value: (*world).pretend},
		{name: "attacked", value: func(w *world, a *animal, _ [3]digit) digit { return truth(w.day < a.attackedUntil) }},
		{name: "my-energy", value: func(w *world, a *animal, _ [3]digit) digit { return tenths(a.energy, w.stomach) }},
		{name: "my-age", value: func(w *world, a *animal, _ [3]digit) digit { return tenths(a.age, w.maxAge) }},
		{name: "store", arity: 2, value: func(_ *world, a *animal, args [3]digit) (old digit) {
			old = a.memory[args[0]]
			a.memory[args[0]] = args[1]
			return old
		}},
		{name: "retrieve", arity: 1, value: func(_ *world, a *animal, args [3]digit) digit { return a.memory[args[0]] }},
		{name: "if=", arity: 4, form: choice, value: isEqual},
		{name: "if<", arity: 4, form: choice, value: isLess},
		{name: "while=", arity: 3, form: loop, value: isEqual},
		{name: "while<", arity: 3, form: loop, value: isLess},
		{name: "prog2", arity: 2, value: pure(func(args [3]digit) digit { return args[1] })},
		{name: "prog3", arity: 3, value: pure(func(args [3]digit) digit { return args[2] })},
		{name: "plus", arity: 2, value: pure(func(args [3]digit) digit { return (args[0] + args[1]) % digits })},
		{name: "minus", arity: 2, value: pure(func(args [3]digit) digit { return (args[0] + digits - args[1]) % digits })},
		{name: "random-digit", value: func(w *world, _ *animal, _ [3]digit) digit { return digit(w.rand.Below(digits)) }},
	}
}

func truth(b bool) digit {
	if b {
		return 1
	}
	return 0
}

func tenths(value, most int64) digit { return digit(min(digits*value/most, digits-1)) }
