package wolfisland

import "iter"

// A condition is what an animal is to another of its kind.
type condition uint8

const (
	readyMale   condition = iota // adult
	readyFemale                  // adult and not pregnant
	unready                      // any other, and every animal that clones
	conditions
)

// A sign is all that can be seen of a cell at a glance: a bit for each species
// and condition that is there, and one for ripe grass.
type sign uint8

const (
	ripe  sign = 1 << (2 * conditions)
	signs      = 2 * ripe
)

func signOf(s species, c condition) sign { return 1 << (uint8(s)*uint8(conditions) + uint8(c)) }

func anyOf(s species) sign { return signOf(s, readyMale) | signOf(s, readyFemale) | signOf(s, unready) }

// An island is the cells.
type island struct {
	grass, scent []int32
	signs        []sign
	crowds       [][2]crowd
}

// A crowd is the animals of one species in one cell, as a ring in order of
// arrival. Each leaves and arrives in its turn, and turns go from the eldest to
// the youngest. So outside its species' phase, a crowd is in order of creation.
type crowd struct {
	first      *animal
	eldestMale *animal // the earliest-created of the ready males
	counts     [conditions]int32
}

// members yields a crowd in order of arrival. Each may leave when it is yielded.
func (c *crowd) members() iter.Seq[*animal] {
	return func(yield func(*animal) bool) {
		a := c.first
		for range c.counts[readyMale] + c.counts[readyFemale] + c.counts[unready] {
			next := a.next
			if !yield(a) {
				return
			}
			a = next
		}
	}
}

func newIsland(cells int) island {
	return island{make([]int32, cells), make([]int32, cells), make([]sign, cells), make([][2]crowd, cells)}
}

func (w *world) setGrass(cell int, grass int32) {
	w.grass[cell] = grass
	w.signs[cell] &^= ripe
	if grass >= w.grassMeal {
		w.signs[cell] |= ripe
	}
}

func (w *world) condition(a *animal) condition {
	n := &w.natures[a.species]
	switch {
	case n.clones || a.age < n.adultAge || a.dueIn > 0:
		return unready
	case a.female:
		return readyFemale
	}
	return readyMale
}

// enter puts an animal in its cell. Its condition must not change until it leaves.
func (w *world) enter(a *animal) {
	c := &w.crowds[a.cell][a.species]
	state := w.condition(a)
	if first := c.first; first == nil {
		c.first = a
		a.next = a
		a.previous = a
	} else {
		last := first.previous
		a.next = first
		a.previous = last
		last.next = a
		first.previous = a
	}
	if state == readyMale && (c.eldestMale == nil || a.id < c.eldestMale.id) {
		c.eldestMale = a
	}
	c.counts[state]++
	w.signs[a.cell] |= signOf(a.species, state)
}

func (w *world) leave(a *animal) {
	c := &w.crowds[a.cell][a.species]
	state := w.condition(a)
	c.counts[state]--
	if c.counts[state] == 0 {
		w.signs[a.cell] &^= signOf(a.species, state)
	}
	next := a.next
	if next == a {
		c.first = nil
		c.eldestMale = nil
		return
	}
	a.previous.next = next
	next.previous = a.previous
	if c.first == a {
		c.first = next
	}
	if c.eldestMale == a {
		c.eldestMale = w.nextMale(c, next)
	}
}

// nextMale returns the first ready male from some place in a crowd on, or nil.
// Animals leave eldest first, so a phase's searches pass each animal at most once.
func (w *world) nextMale(c *crowd, a *animal) *animal {
	if c.counts[readyMale] == 0 {
		return nil
	}
	for w.condition(a) != readyMale {
		a = a.next
	}
	return a
}

// settle works out the signs and the crowds from the grass and the lists, under the laws in force.
func (w *world) settle() {
	clear(w.crowds)
	clear(w.signs)
	for cell, grass := range w.grass {
		w.setGrass(cell, grass)
	}
	for s, list := range w.lists {
		acted := 0
		if w.phase == haresTurn+phase(s) {
			acted = w.cursor
		}
		// Those that have had their turn were the last to arrive.
		for i := range list {
			if a := list[(acted+i)%len(list)]; !a.dead {
				w.enter(a)
			}
		}
	}
}
