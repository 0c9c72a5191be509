package eruntic

import "container/heap"

// mostToScan is about the number of animals at which keeping a crowd becomes cheaper than looking at each.
const mostToScan = 48

// A crowd sums up the animals of a cell that has many, so that a turn there need
// not look at each. It is made when a turn first asks, and lasts until the cycle
// ends. An animal is left out of it while it acts or is hit, since only then does it change.
type crowd struct {
	cell          *cell
	rankings      [2]ranking
	flags, acting [digits]int64 // how many show each flag, and each action
}

// The rankings of a crowd.
const (
	weakestFirst = iota
	strongestFirst
)

// crowdIn returns the crowd of a cell, without the animal whose turn it is.
func (w *world) crowdIn(c *cell, actor *animal) *crowd {
	if c.crowd != nil {
		return c.crowd
	}
	c.crowd = w.crowdPool.Get()
	rankings := c.crowd.rankings
	for order := range rankings {
		rankings[order] = ranking{order: order, animals: rankings[order].animals[:0]}
	}
	*c.crowd = crowd{cell: c, rankings: rankings}
	w.crowds = append(w.crowds, c.crowd)
	for a := c.first; a != nil; a = a.later {
		if a != actor {
			w.joinCrowd(a)
		}
	}
	return c.crowd
}

func (w *world) forgetCrowds() {
	for _, c := range w.crowds {
		c.cell.crowd = nil
	}
	w.crowds = w.crowds[:0]
	w.crowdPool.Reset()
}

// joinCrowd counts an animal in the crowd of its cell, if it lives and there is one.
func (w *world) joinCrowd(a *animal) {
	if len(w.crowds) > 0 {
		w.countInCrowd(a, 1)
	}
}

func (w *world) leaveCrowd(a *animal) {
	if len(w.crowds) > 0 {
		w.countInCrowd(a, -1)
	}
}

func (w *world) countInCrowd(a *animal, sign int64) {
	c := w.cells[a.cell].crowd
	if c == nil || a.dead {
		return
	}
	c.flags[a.flag] += sign
	for action, until := range &a.seenUntil {
		if w.day < until {
			c.acting[action] += sign
		}
	}
	for order := range c.rankings {
		if sign > 0 {
			heap.Push(&c.rankings[order], a)
		} else {
			heap.Remove(&c.rankings[order], a.ranks[order])
		}
	}
}

// first returns the animal whose energy, times sign, is greatest. The crowd must have one.
func (c *crowd) first(sign int64) *animal {
	if sign < 0 {
		return c.rankings[weakestFirst].animals[0]
	}
	return c.rankings[strongestFirst].animals[0]
}

// A ranking is a heap of animals by energy. Of equals, the one that arrived first leads.
type ranking struct {
	order   int
	animals []*animal
}

func (r *ranking) Len() int { return len(r.animals) }

func (r *ranking) Less(i, j int) bool {
	a, b := r.animals[i], r.animals[j]
	switch {
	case a.energy == b.energy:
		return a.arrival < b.arrival
	case r.order == weakestFirst:
		return a.energy < b.energy
	}
	return a.energy > b.energy
}

func (r *ranking) Swap(i, j int) {
	r.animals[i], r.animals[j] = r.animals[j], r.animals[i]
	r.animals[i].ranks[r.order] = i
	r.animals[j].ranks[r.order] = j
}

func (r *ranking) Push(pushed any) {
	a := pushed.(*animal)
	a.ranks[r.order] = len(r.animals)
	r.animals = append(r.animals, a)
}

func (r *ranking) Pop() any {
	last := len(r.animals) - 1
	a := r.animals[last]
	r.animals = r.animals[:last]
	return a
}
