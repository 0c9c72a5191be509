package wolfisland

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

// A crowd is the animals of one species in one cell, in no order.
type crowd struct {
	first  *animal
	counts [conditions]int32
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
	switch n := &w.natures[a.species]; {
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
	a.previous = nil
	a.next = c.first
	if c.first != nil {
		c.first.previous = a
	}
	c.first = a
	c.counts[state]++
	w.signs[a.cell] |= signOf(a.species, state)
}

func (w *world) leave(a *animal) {
	c := &w.crowds[a.cell][a.species]
	state := w.condition(a)
	if a.previous == nil {
		c.first = a.next
	} else {
		a.previous.next = a.next
	}
	if a.next != nil {
		a.next.previous = a.previous
	}
	c.counts[state]--
	if c.counts[state] == 0 {
		w.signs[a.cell] &^= signOf(a.species, state)
	}
}

// eldest returns the earliest-created animal in a cell that shows one of the signs, or nil.
func (w *world) eldest(cell int32, s species, wanted sign) (found *animal) {
	if w.signs[cell]&wanted == 0 {
		return nil
	}
	for a := w.crowds[cell][s].first; a != nil; a = a.next {
		if (found == nil || a.id < found.id) && signOf(s, w.condition(a))&wanted != 0 {
			found = a
		}
	}
	return found
}
