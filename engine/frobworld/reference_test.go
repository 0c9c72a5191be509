package frobworld_test

import (
	"container/heap"

	"frobworld/engine"
	"frobworld/pqueue"
)

// This file is FrobWorld written the obvious way, with no tables, pools or
// calendar. The engine must agree with it, and is timed against it.

type constants struct {
	width, height, days, frobs, grasses, rocks  int
	rockPenalty, hitPenalty, frobMass, odds     int
	grassMass, grassBirthMass, grassPercent     int
	grassPeriod, crowdLimit                     int
	uncapped, birthNeedsMeal, splitsAtBirthMass bool
	birthMass, birthPercent, updatePeriod       func(dna []byte) int
	moveWeight, frobTax, grassTax, grassBackoff func(int) int
}

type thing struct {
	kind               byte // R, G or F
	x, y, mass, period int
	dna                []byte
	generation         int

	item              *pqueue.Item[*thing] // on an intrusiveHeap
	day, order, index int                  // on a textbookHeap
}

type agenda interface {
	add(t *thing, day int)
	cancel(t *thing)
	next() (t *thing, day int)
}

type reference struct {
	constants
	rand   engine.Rand
	grid   [][]*thing
	agenda agenda
	today  int
	alive  int

	events, births, meals, starved, bumped, hit, peak, generations int
}

var compass = [4][2]int{{0, -1}, {0, 1}, {1, 0}, {-1, 0}}

func runReference(c *constants, seed int64, a agenda) *reference {
	r := &reference{constants: *c, agenda: a}
	r.rand.Seed(seed)
	r.genesis()
	for r.frobs == 0 || r.alive > 0 {
		t, day := a.next()
		if t == nil || day >= r.days {
			r.today = r.days
			break
		}
		r.today = day
		r.events++
		if t.kind == 'G' {
			r.grassTurn(t)
		} else {
			r.frobTurn(t)
		}
		if r.grid[t.y][t.x] == t {
			a.add(t, r.today+t.period)
		}
	}
	return r
}

func (r *reference) genesis() {
	for y := range r.height {
		r.grid = append(r.grid, make([]*thing, r.width))
		for x := range r.width {
			if x == 0 || y == 0 || x == r.width-1 || y == r.height-1 {
				r.grid[y][x] = &thing{kind: 'R'}
			}
		}
	}
	for i := range r.rocks + r.grasses + r.frobs {
		x, y := 0, 0
		for r.grid[y][x] != nil {
			x = 1 + r.rand.Below(r.width-2)
			y = 1 + r.rand.Below(r.height-2)
		}
		switch {
		case i < r.rocks:
			r.grid[y][x] = &thing{kind: 'R'}
		case i < r.rocks+r.grasses:
			r.newGrass(x, y, r.grassMass)
		default:
			dna := make([]byte, 19)
			for i := range dna {
				dna[i] = byte(r.rand.Below(256))
			}
			r.newFrob(x, y, r.frobMass, dna, 0)
		}
	}
}

func (r *reference) newGrass(x, y, mass int) {
	r.grid[y][x] = &thing{kind: 'G', x: x, y: y, mass: mass, period: r.grassPeriod}
	r.agenda.add(r.grid[y][x], r.today+r.rand.Below(r.grassPeriod+1))
}

func (r *reference) newFrob(x, y, mass int, dna []byte, generation int) {
	f := &thing{kind: 'F', x: x, y: y, mass: mass, period: r.updatePeriod(dna), dna: dna, generation: generation}
	r.grid[y][x] = f
	r.alive++
	r.peak = max(r.peak, r.alive)
	r.generations = max(r.generations, generation)
	r.agenda.add(f, r.today+1+r.rand.Below(f.period))
}

// pay takes mass from t, and reports whether that kills it.
func (r *reference) pay(t *thing, mass int, deaths *int) bool {
	t.mass -= mass
	if t.mass > 0 {
		return false
	}
	r.grid[t.y][t.x] = nil
	r.agenda.cancel(t)
	if t.kind == 'F' {
		r.alive--
		*deaths++
	}
	return true
}

func (r *reference) grassTurn(g *thing) {
	if r.pay(g, r.grassTax(g.period), nil) || g.mass < r.grassBirthMass || g.mass == r.grassBirthMass && !r.splitsAtBirthMass {
		return
	}
	crowd := 0
	var open [][2]int
	for _, step := range compass {
		x, y := g.x+step[0], g.y+step[1]
		if neighbour := r.grid[y][x]; neighbour == nil {
			open = append(open, [2]int{x, y})
		} else if neighbour.kind == 'G' {
			crowd++
		}
	}
	if crowd >= r.crowdLimit || len(open) == 0 {
		g.mass = r.grassBirthMass
		g.period = r.grassBackoff(g.period)
		return
	}
	at := open[r.rand.Below(len(open))]
	gift := g.mass * r.grassPercent / 100
	g.mass -= gift
	r.newGrass(at[0], at[1], gift)
}

func (r *reference) choose(f *thing) (x, y int) {
	var weights [4]int
	total := 0
	for d, step := range compass {
		offset := 0
		if neighbour := r.grid[f.y+step[1]][f.x+step[0]]; neighbour != nil {
			switch neighbour.kind {
			case 'R':
				offset = 1
			case 'G':
				offset = 2
			default:
				offset = 3
			}
		}
		weights[d] = r.moveWeight(int(f.dna[3+4*d+offset]))
		total += weights[d]
	}
	d := 0
	for draw := r.rand.Below(total) - weights[0]; draw >= 0; draw -= weights[d] {
		d++
	}
	return f.x + compass[d][0], f.y + compass[d][1]
}

func (r *reference) frobTurn(f *thing) {
	if r.pay(f, r.frobTax(f.period), &r.starved) {
		return
	}
	x, y := r.choose(f)
	there := r.grid[y][x]
	switch {
	case there == nil:
	case there.kind == 'R':
		r.pay(f, r.rockPenalty, &r.bumped)
		return
	case there.kind == 'F':
		r.pay(there, r.hitPenalty, &r.hit)
		return
	default:
		r.meals++
		r.agenda.cancel(there)
		f.mass += there.mass
		if !r.uncapped {
			f.mass = min(f.mass, r.birthMass(f.dna))
		}
	}
	oldX := f.x
	oldY := f.y
	r.grid[oldY][oldX] = nil
	r.grid[y][x] = f
	f.x = x
	f.y = y
	if f.mass < r.birthMass(f.dna) || r.birthNeedsMeal && there == nil {
		return
	}
	gift := f.mass * r.birthPercent(f.dna) / 100
	f.mass -= gift
	dna := append([]byte(nil), f.dna...)
	for i := range dna {
		if r.odds > 0 && r.rand.Below(r.odds) == 0 {
			dna[i] ^= 1 << r.rand.Below(8)
		}
	}
	r.births++
	r.newFrob(oldX, oldY, gift, dna, f.generation+1)
}

// An intrusiveHeap is an agenda on pqueue.Heap.
type intrusiveHeap struct{ pqueue.Heap[*thing] }

func (h *intrusiveHeap) add(t *thing, day int) {
	t.item = &pqueue.Item[*thing]{Value: t}
	_ = h.Insert(t.item, int64(day))
}

func (h *intrusiveHeap) cancel(t *thing) { _ = h.Delete(t.item) }

func (h *intrusiveHeap) next() (*thing, int) {
	if it := h.Pop(); it != nil {
		return it.Value, int(it.Key())
	}
	return nil, 0
}

// A textbookHeap is an agenda on container/heap.
type textbookHeap struct {
	things []*thing
	added  int
}

func (h *textbookHeap) Len() int { return len(h.things) }

func (h *textbookHeap) Less(i, j int) bool {
	a, b := h.things[i], h.things[j]
	return a.day < b.day || a.day == b.day && a.order < b.order
}

func (h *textbookHeap) Swap(i, j int) {
	h.things[i], h.things[j] = h.things[j], h.things[i]
	h.things[i].index = i
	h.things[j].index = j
}

func (h *textbookHeap) Push(x any) { h.things = append(h.things, x.(*thing)) }

func (h *textbookHeap) Pop() any {
	last := h.things[len(h.things)-1]
	h.things = h.things[:len(h.things)-1]
	last.index = -1
	return last
}

func (h *textbookHeap) add(t *thing, day int) {
	h.added++
	t.day = day
	t.order = h.added
	t.index = len(h.things)
	heap.Push(h, t)
}

func (h *textbookHeap) cancel(t *thing) {
	if t.index >= 0 {
		heap.Remove(h, t.index)
	}
}

func (h *textbookHeap) next() (*thing, int) {
	if len(h.things) == 0 {
		return nil, 0
	}
	t := heap.Pop(h).(*thing)
	return t, t.day
}
