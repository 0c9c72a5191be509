package evolve

import "image"

// Every function here moves energy from one holder to another. None makes or loses any.

// eat returns the energy that an organism gains from a square.
func (w *world) eat(o *organism, at image.Point) (meal int32) {
	t := w.tag(at)
	switch {
	case t.kind() == cellKind:
		return w.bite(o, t, at)
	case t.kind() == organic:
		meal = w.square(at).energy
		w.put(at, square{})
	case t.kind() == sporeKind && o.strain.mayEat(w.strains[t.strain()]):
		meal = w.square(at).energy
		w.removeSpore(at)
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

// bite takes energy from the organism on a square, which may be the eater itself, and returns how much.
// The bitten cell is seldom in the cache, so it is fetched only if it may be dead or something happens to it.
func (w *world) bite(o *organism, t tag, at image.Point) (taken int32) {
	s := o.strain
	victim := w.bodies[t.body()]
	if victim == o && !s.eat.has(eatSelf) || !s.mayEat(victim.strain) || victim.hurt && w.square(at).cell.Halted {
		return 0
	}
	w.diary.Targeted(victim.id)
	w.diary.Did("bit")
	taken = s.mouthful(victim)
	victim.energy -= taken
	o.energy += taken
	handler := victim.strain.eat.number(eatInterrupt)
	if !s.eat.has(eatSpares) || int(victim.energy) < len(victim.cells) {
		w.square(at).cell.kill()
	} else if handler != 0 {
		w.square(at).cell.interrupt(handler)
	}
	w.noteMeal(o, taken)
	return taken
}

// mouthful returns how much energy a bite takes.
func (s *strain) mouthful(victim *organism) int32 {
	share := victim.share()
	switch {
	case s.eat.has(eatShare):
		return share
	case s.eat.has(eatSporeEnergy):
		return min(victim.energy, int32(s.sporeEnergy))
	case s.eat.has(eatGrowEnergy):
		return min(victim.energy, int32(s.growEnergy))
	case s.eat.has(eatHalf):
		return share/2 + share%2
	case s.eat.has(eatThird):
		return share/3 + share%3
	default:
		return share + victim.energy%int32(len(victim.cells))
	}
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
		at = c.at.Add(way.Mul(w.cast(c.at, way, w.sight(o, blockedBySelf)).length))
	}
	s := w.square(at)
	switch {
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
