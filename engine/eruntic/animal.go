package eruntic

import "frobworld/engine"

type animal struct {
	machine
	energy, age int64
	cell        int32
	heading     uint8
	flag        digit
	dead        bool
	memory      [digits]digit
	// These are the days until which it remembers an attack, and each of its actions can be seen.
	attackedUntil int64
	seenUntil     [digits]int64

	id         engine.ID
	generation int64 // 0 for one that was placed rather than born
	program    tree

	earlier, later *animal // those that arrived in its cell just before and after it
	arrival        int64   // rises in the order of arrival
	ranks          [2]int  // its places in the rankings of a crowd
}

// turn is all that an animal does in a cycle.
func (w *world) turn(a *animal) {
	w.turns++
	w.last = call{animal: a}
	w.leaveCrowd(a)
	a.age++
	if a.age > w.maxAge {
		w.die(a, oldAgeEvent)
	} else if w.pay(a, w.existenceCost) {
		w.step(a)
	}
	w.joinCrowd(a)
}

// pay takes energy from an animal, and reports whether it could afford it. If not, it starves.
func (w *world) pay(a *animal, cost int64) bool {
	if a.energy < cost {
		w.die(a, starvedEvent)
		return false
	}
	a.energy -= cost
	return true
}

func (w *world) die(a *animal, why event) {
	w.count(a, why)
	w.takeAway(a, eventMetrics[why].Name)
}

// takeAway ends an animal's life. It stays in the world's list until that is next swept.
func (w *world) takeAway(a *animal, cause string) {
	if w.diary.Follows(a.id) {
		w.note(a, engine.LifeEvent{Kind: engine.Died, Cause: cause})
	}
	a.dead = true
	w.dead++
	w.leave(a)
	if w.registry != nil {
		engine.ReportDeath(w.registry, a.id, w.day, cause)
	}
}

func (w *world) leave(a *animal) {
	c := &w.cells[a.cell]
	c.animals--
	if a.earlier == nil {
		c.first = a.later
	} else {
		a.earlier.later = a.later
	}
	if a.later == nil {
		c.last = a.earlier
	} else {
		a.later.earlier = a.earlier
	}
}

func (w *world) enter(a *animal, at int32) {
	c := &w.cells[at]
	c.animals++
	w.arrivals++
	a.arrival = w.arrivals
	a.cell = at
	a.earlier = c.last
	a.later = nil
	if c.last == nil {
		c.first = a
	} else {
		c.last.later = a
	}
	c.last = a
}

// newAnimal returns a blank animal with a copy of a program.
func (w *world) newAnimal(program tree) *animal {
	a := w.pool.Get()
	*a = animal{program: append(a.program[:0], program...), machine: machine{code: compileTree(a.code[:0], program)}}
	return a
}

// create adds an animal. A placed one has no parents.
func (w *world) create(at int32, program tree, caller, partner *animal) {
	w.lastID++
	a := w.newAnimal(program)
	var parents [2]engine.ID
	a.id = w.lastID
	a.energy = w.birthEnergy
	a.heading = uint8(w.rand.Below(headings))
	if caller != nil {
		a.generation = 1 + max(caller.generation, partner.generation)
		parents = [2]engine.ID{caller.id, partner.id}
		w.generations = max(w.generations, a.generation)
	}
	w.animals = append(w.animals, a)
	w.enter(a, at)
	w.joinCrowd(a)
	if w.diary.IsOpen() {
		w.diary.NoteBirth(w.day, w.placeOf(a), a.id, parents)
	}
	if w.registry != nil {
		w.registry.Born(a.id, parents, w.day, []engine.Value{
			engine.Int(a.generation), engine.Int(int64(len(program))), engine.Text(program.oneLine()),
		})
	}
}

func (w *world) Register(registry engine.Registry) { w.registry = registry }

func (w *world) LineageColumns() []string { return []string{"generation", "program_size", "program"} }
