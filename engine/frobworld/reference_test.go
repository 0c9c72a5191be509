package frobworld_test

import (
	"slices"

	"frobworld/engine"
	"frobworld/pqueue"
)

// The files named reference are FrobWorld written the obvious way, with no tables,
// pools or calendar. The engine must agree with it, and is timed against it.

type constants struct {
	width, height, days, frobs, grasses, rocks  int
	rockLoss, hitLoss, frobMass, odds           int
	grassMass, grassBirthMass, grassPercent     int
	grassPeriod, crowdLimit                     int
	uncapped, birthNeedsMeal, splitsAtBirthMass bool
	wraps                                       bool
	birthMass, birthPercent, updatePeriod       func(dna []byte) int
	turnRules

	species       []referenceSpecies
	interventions []*intervention
	lineage       *chronicle // may be nil
}

type referenceSpecies struct {
	name  string
	count int
	fixed map[int]byte
}

type thing struct {
	kind               byte // R, G or F
	id                 engine.ID
	x, y, mass, period int
	dna                []byte
	species            string // empty for none
	generation, born   int

	item              *pqueue.Item[*thing] // on an intrusiveHeap
	day, order, index int                  // on a textbookHeap
}

type reference struct {
	constants // those in force
	rand      engine.Rand
	grid      [][]*thing
	agenda    agenda
	today     int
	lastID    engine.ID

	alive, grassAlive                                                       int
	events, births, meals, starved, bumped, hit, removed, peak, generations int
	end, failedRule                                                         string
}

var compass = [4][2]int{{0, -1}, {0, 1}, {1, 0}, {-1, 0}}

// A failedRule is the panic of a rule that fails.
type failedRule string

func runReference(c *constants, seed int64, a agenda) (r *reference) {
	r = &reference{constants: *c, agenda: a}
	defer func() {
		if cause := recover(); cause != nil {
			r.end = engine.EndError
			r.failedRule = string(cause.(failedRule))
		}
	}()
	r.rand.Seed(seed)
	r.genesis()
	for ; r.today < r.days; r.today++ {
		r.intervene(c)
		r.runToday()
		if r.extinct() {
			r.end = engine.EndExtinct
			return r
		}
	}
	r.end = engine.EndLimit
	return r
}

func (r *reference) extinct() bool { return r.alive == 0 && r.peak > 0 }

func (r *reference) runToday() {
	for !r.extinct() {
		t := r.agenda.next(r.today)
		if t == nil {
			return
		}
		r.events++
		if t.kind == 'G' {
			r.grassTurn(t)
		} else {
			r.frobTurn(t)
		}
		if r.grid[t.y][t.x] == t {
			r.agenda.add(t, r.today+t.period)
		}
	}
}

func (r *reference) genesis() {
	for y := range r.height {
		r.grid = append(r.grid, make([]*thing, r.width))
		for x := range r.width {
			if !r.wraps && (x == 0 || y == 0 || x == r.width-1 || y == r.height-1) {
				r.grid[y][x] = &thing{kind: 'R'}
			}
		}
	}
	scatter := func(count int, kind byte, species string) {
		for range count {
			x, y := r.freeCell(r.inside())
			r.create(kind, x, y, species)
		}
	}
	scatter(r.rocks, 'R', "")
	scatter(r.grasses, 'G', "")
	scatter(r.frobs, 'F', "")
	for _, s := range r.species {
		scatter(s.count, 'F', s.name)
	}
}

func (r *reference) create(kind byte, x, y int, species string) {
	switch kind {
	case 'R':
		r.grid[y][x] = &thing{kind: 'R'}
	case 'G':
		r.newGrass(x, y, r.grassMass)
	case 'F':
		r.newFounder(x, y, r.randomDNA(), species)
	}
}

func (r *reference) randomDNA() []byte {
	dna := make([]byte, 19)
	for i := range dna {
		dna[i] = byte(r.rand.Below(256))
	}
	return dna
}

func (r *reference) newFounder(x, y int, dna []byte, species string) {
	dna = slices.Clone(dna)
	for _, s := range r.species {
		for i, fixed := range s.fixed {
			if s.name == species {
				dna[i] = fixed
			}
		}
	}
	r.newFrob(&thing{x: x, y: y, mass: r.frobMass, dna: dna, species: species}, [2]engine.ID{})
}

func (r *reference) newGrass(x, y, mass int) {
	r.lastID++
	r.grassAlive++
	r.grid[y][x] = &thing{kind: 'G', x: x, y: y, mass: mass, period: r.grassPeriod}
	r.agenda.add(r.grid[y][x], r.today+r.rand.Below(r.grassPeriod+1))
}

func (r *reference) newFrob(f *thing, parents [2]engine.ID) {
	r.lastID++
	f.id = r.lastID
	f.kind = 'F'
	f.born = r.today
	f.period = r.updatePeriod(f.dna)
	r.grid[f.y][f.x] = f
	r.alive++
	r.peak = max(r.peak, r.alive)
	r.generations = max(r.generations, f.generation)
	r.agenda.add(f, r.today+1+r.rand.Below(f.period))
	if r.lineage != nil {
		r.lineage.Born(f.id, parents, int64(r.today), nil)
	}
}

// pay takes mass from t, and reports whether that kills it.
func (r *reference) pay(t *thing, mass int, deaths *int) bool {
	t.mass -= mass
	if t.mass > 0 {
		return false
	}
	r.kill(t, deaths)
	return true
}

func (r *reference) kill(t *thing, deaths *int) {
	r.grid[t.y][t.x] = nil
	r.agenda.cancel(t)
	if t.kind == 'G' {
		r.grassAlive--
		return
	}
	r.alive--
	*deaths++
	if r.lineage != nil {
		r.lineage.Died(t.id, int64(r.today))
	}
}

// beside returns the cell in a direction from t, and what is in it.
func (r *reference) beside(t *thing, direction int) (x, y int, there *thing) {
	x, y = t.x+compass[direction][0], t.y+compass[direction][1]
	if r.wraps {
		x, y = (x+r.width)%r.width, (y+r.height)%r.height
	}
	return x, y, r.grid[y][x]
}

func (r *reference) grassTurn(g *thing) {
	now := situation{world: r, actor: g}
	if r.pay(g, r.grassTax(now), nil) || g.mass < r.grassBirthMass || g.mass == r.grassBirthMass && !r.splitsAtBirthMass {
		return
	}
	crowd := 0
	var open [][2]int
	for direction := range compass {
		if x, y, neighbour := r.beside(g, direction); neighbour == nil {
			open = append(open, [2]int{x, y})
		} else if neighbour.kind == 'G' {
			crowd++
		}
	}
	if crowd >= r.crowdLimit || len(open) == 0 {
		g.period = r.grassBackoff(now)
		g.mass = r.grassBirthMass
		return
	}
	at := open[r.rand.Below(len(open))]
	gift := g.mass * r.grassPercent / 100
	g.mass -= gift
	r.newGrass(at[0], at[1], gift)
}

func (r *reference) choose(f *thing) (direction int) {
	var weights [4]int
	total := 0
	for d := range compass {
		weights[d] = r.moveWeight(situation{world: r, actor: f, direction: d})
		total += weights[d]
	}
	for draw := r.rand.Below(total) - weights[0]; draw >= 0; draw -= weights[direction] {
		direction++
	}
	return direction
}

func (r *reference) frobTurn(f *thing) {
	now := situation{world: r, actor: f}
	if r.pay(f, r.frobTax(now), &r.starved) {
		return
	}
	now.direction = r.choose(f)
	x, y, there := r.beside(f, now.direction)
	switch {
	case there == nil:
	case there.kind == 'R':
		r.pay(f, r.rockPenalty(now), &r.bumped)
		return
	case there.kind == 'F':
		penalty := r.hitPenalty(now)
		gain := r.hitGain(now)
		f.mass += gain
		r.pay(there, penalty, &r.hit)
		return
	default:
		gain := r.meal(now)
		r.meals++
		r.kill(there, nil)
		f.mass += gain
		if !r.uncapped {
			f.mass = min(f.mass, r.birthMass(f.dna))
		}
	}
	oldX, oldY := f.x, f.y
	r.grid[oldY][oldX] = nil
	r.grid[y][x] = f
	f.x, f.y = x, y
	if f.mass < r.birthMass(f.dna) || r.birthNeedsMeal && there == nil || r.mayBreed(now) == 0 {
		return
	}
	r.giveBirth(f, oldX, oldY)
}

func (r *reference) giveBirth(parent *thing, x, y int) {
	now := situation{world: r, actor: parent, mate: parent}
	for direction := range compass {
		if _, _, there := r.beside(parent, direction); there != nil && there.kind == 'F' {
			now.mate = there
			break
		}
	}
	dna := make([]byte, len(parent.dna))
	for now.locus = range dna {
		now.byte = int(parent.dna[now.locus])
		now.byte = r.inherit(now)
		if odds := r.mutationOdds(now); odds > 0 && r.rand.Below(odds) == 0 {
			now.byte = r.mutate(now)
		}
		dna[now.locus] = byte(now.byte)
	}
	parents := [2]engine.ID{parent.id}
	if r.readsMate && now.mate != parent {
		parents[1] = now.mate.id
	}
	gift := parent.mass * r.birthPercent(parent.dna) / 100
	parent.mass -= gift
	r.births++
	r.newFrob(&thing{x: x, y: y, mass: gift, dna: dna, species: parent.species, generation: parent.generation + 1}, parents)
}
