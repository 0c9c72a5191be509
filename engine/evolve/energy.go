package evolve

import "image"

// Every function here moves energy from one holder to another. None makes or loses any.

// eat returns the energy that an organism gains from a square.
func (w *world) eat(o *organism, at image.Point) (meal int32) {
	switch s := w.square(at); {
	case s.kind == organic:
		meal = s.energy
		w.put(at, square{})
	case s.kind == sporeKind && o.strain.mayEat(w.strains[s.strain]):
		meal = s.energy
		w.removeSpore(at)
	case s.kind == cellKind && !s.cell.Halted && o.strain.mayEat(s.cell.organism.strain) &&
		(s.cell.organism != o || o.strain.eat.has(eatSelf)):
		meal = o.bite(s.cell)
		w.noteMeal(o, meal)
		return meal
	default:
		return 0
	}
	o.energy += meal
	w.noteMeal(o, meal)
	return meal
}

func (s *strain) mayEat(food *strain) bool {
	return !food.eat.has(eatInedible) && !s.bars(food, s.eat, eatNoKin, eatNoOthers)
}

// bars reports whether a mode has the mask that applies to another strain, or to this one.
func (s *strain) bars(other *strain, m, own, others mode) bool {
	if other == s {
		return m.has(own)
	}
	return m.has(others)
}

// bite takes energy from a cell's organism, which may be the eater itself, and returns how much.
func (o *organism) bite(c *cell) (taken int32) {
	s := o.strain
	victim := c.organism
	share := victim.share()
	switch {
	case s.eat.has(eatShare):
		taken = share
	case s.eat.has(eatSporeEnergy):
		taken = min(victim.energy, int32(s.sporeEnergy))
	case s.eat.has(eatGrowEnergy):
		taken = min(victim.energy, int32(s.growEnergy))
	case s.eat.has(eatHalf):
		taken = share/2 + share%2
	case s.eat.has(eatThird):
		taken = share/3 + share%3
	default:
		taken = share + victim.energy%int32(len(victim.cells))
	}
	victim.energy -= taken
	o.energy += taken
	if s.eat.has(eatSpares) && victim.share() > 0 {
		c.interrupt(victim.strain.eat.number(eatInterrupt))
	} else {
		c.kill()
	}
	return taken
}

func (w *world) makeOrganic(o *organism, at image.Point, energy int32) int32 {
	s := w.square(at)
	if energy < 1 || energy > o.energy || s.kind != blank && s.kind != organic {
		return 0
	}
	o.energy -= energy
	w.put(at, square{kind: organic, energy: s.energy + energy})
	return energy
}

// sendEnergy gives an amount, or takes it if it is negative, and returns how much changed hands.
func (w *world) sendEnergy(c *cell, way image.Point, amount int32) int32 {
	o := c.organism
	m := o.strain.sendEnergy
	at := c.at.Add(way)
	noOthers := giveNoOthers
	noSpores := giveNoSpores
	interrupt := givenInterrupt
	switch {
	case amount == 0, amount > o.energy, way == image.Point{}, amount < 0 && m.has(giveAlongRay):
		return 0
	case amount < 0:
		noOthers = takeNoOthers
		noSpores = takeNoSpores
		interrupt = takenInterrupt
	case m.has(giveAlongRay):
		_, distance := w.ray(c, way, true)
		at = c.at.Add(way.Mul(distance))
	}
	switch s := w.square(at); {
	case s.kind == sporeKind && !m.has(noSpores) && !o.strain.bars(w.strains[s.strain], m, 0, noOthers) && s.energy >= -amount:
		s.energy += amount
		if s.energy == 0 {
			w.removeSpore(at)
		}
	case s.kind == cellKind && s.cell.organism != o && !o.strain.bars(s.cell.organism.strain, m, 0, noOthers) &&
		s.cell.organism.energy >= -amount:
		s.cell.organism.energy += amount
		s.cell.interrupt(s.cell.organism.strain.sendEnergy.number(interrupt))
	default:
		return 0
	}
	o.energy -= amount
	return max(amount, -amount)
}
