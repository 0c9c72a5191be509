package eruntic

import "frobworld/engine"

// The numbers under which actions can be seen, or pretended.
const (
	moving digit = iota
	turning
	eatingVeg
	eatingMeat
	attacking
	mating
	marking
	flagging
)

// show makes an action visible, whether or not it succeeds.
func (w *world) show(a *animal, action digit) { a.seenUntil[action] = w.day + w.actionMemory }

func (w *world) move(a *animal, cost int64) digit {
	w.show(a, moving)
	to := w.cells[a.cell].around[a.heading]
	if !w.pay(a, cost) || !w.admitsAnimal(&w.cells[to]) {
		return 0
	}
	w.count(a, moveEvent)
	w.leave(a)
	w.enter(a, to)
	if w.diary.Follows(a.id) {
		w.note(a, engine.LifeEvent{Kind: engine.Moved})
	}
	return 1
}

func (w *world) eatVeg(a *animal, cost int64) digit {
	w.show(a, eatingVeg)
	if !w.pay(a, cost) {
		return 0
	}
	c := &w.cells[a.cell]
	meal := min(w.vegMeal, c.plant, w.stomach-a.energy)
	if meal <= 0 {
		return 0
	}
	c.plant -= meal
	w.feed(a, meal, vegMealEvent)
	return 1
}

func (w *world) eatMeat(a *animal, cost int64) digit {
	w.show(a, eatingMeat)
	if !w.pay(a, cost) {
		return 0
	}
	c := &w.cells[a.cell]
	meal := min(w.meatMeal, c.corpse, (w.stomach-a.energy)*one/w.meatWorth)
	if meal <= 0 {
		return 0
	}
	c.takeMeat(meal)
	w.feed(a, meal*w.meatWorth/one, meatMealEvent)
	return 1
}

func (w *world) feed(a *animal, energy int64, meal event) {
	a.energy += energy
	w.count(a, meal)
	if w.diary.Follows(a.id) {
		w.note(a, engine.LifeEvent{Kind: engine.Ate, Amount: float64(energy) / one})
	}
}

// other returns the animal beside a whose energy, times sign, is greatest. Of
// equals it is the one that arrived first.
func (w *world) other(a *animal, sign int64) (found *animal) {
	c := &w.cells[a.cell]
	if c.animals > w.mostToScan {
		return w.crowdIn(c, a).first(sign)
	}
	for other := c.first; other != nil; other = other.later {
		if other != a && (found == nil || sign*other.energy > sign*found.energy) {
			found = other
		}
	}
	return found
}

func (w *world) attack(a *animal, cost int64) digit {
	w.show(a, attacking)
	victim := w.other(a, -1)
	if victim == nil || !w.pay(a, cost) {
		return 0
	}
	w.count(a, attackEvent)
	w.diary.Targeted(victim.id)
	w.diary.Did("attacked")
	w.leaveCrowd(victim)
	if victim.energy >= w.defendingCost {
		victim.energy -= w.defendingCost
		victim.attackedUntil = w.day + w.attackMemory
		w.joinCrowd(victim)
		return 1
	}
	w.die(victim, killEvent)
	w.diary.Did("killed")
	if c := &w.cells[a.cell]; c.corpse < w.kindCap {
		w.addCorpse(a.cell, min(w.animalSize, w.kindCap-c.corpse))
	}
	return 2
}

func (w *world) mate(a *animal, cost int64) digit {
	w.show(a, mating)
	partner := w.other(a, 1)
	if partner == nil || !w.admitsAnimal(&w.cells[a.cell]) || w.alive() >= maxAnimals || !w.pay(a, cost) {
		return 0
	}
	w.count(a, birthEvent)
	w.create(a.cell, w.crossover(a.program, partner.program), a, partner)
	return 1
}

func (w *world) turnTo(a *animal, args [3]digit) digit {
	w.show(a, turning)
	if args[0] != 0 && args[0] != nowhere {
		a.heading = (a.heading + args[0] - 1) % headings
	}
	return args[0]
}

func (w *world) dropMarker(a *animal, args [3]digit) digit {
	w.show(a, marking)
	if c := &w.cells[a.cell]; w.room(c, w.markersSize(c.allMarks)) < w.markerSize {
		return 0
	}
	w.addMarker(marker{a.cell, args[0], w.day})
	w.diary.Did("marked")
	return 1
}

func (w *world) raiseFlag(a *animal, args [3]digit) digit {
	w.show(a, flagging)
	a.flag = args[0]
	return args[0]
}

func (w *world) pretend(a *animal, args [3]digit) digit {
	w.show(a, args[0])
	return args[0]
}
