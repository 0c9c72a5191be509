package frobworld

import "frobworld/engine"

// A heritage is what a frob has beyond a body: its dna and what follows from it.
type heritage struct {
	id         engine.ID
	dna        genome
	species    uint8 // from 1, in the order of the preset; 0 for none
	birthMass  int32
	slot       int32 // its place in world.frobs
	born       int32 // the day
	generation int32 // 0 for a founder
}

// frobTurn is one action of a frob (S.6.1). It reports whether the frob lives.
func (w *world) frobTurn(b *being) bool {
	f := &b.Value
	f.mass -= w.taxOfFrob(f)
	if f.mass <= 0 {
		w.kill(b, starved)
		return false
	}
	from := int(f.cell)
	step := w.stepsFrom(from)
	direction := w.chooseDirection(f, step)
	to := from + step[direction]
	there := w.kinds[to]
	switch there {
	case empty: // nothing is in the way
	case grass:
		w.eat(f, w.beings[to], direction)
	case rock:
		penalty := w.applyToward(&w.rockPenalty, f, direction)
		w.accounts.lost[bumped].add(penalty)
		return w.hurt(b, penalty, bumped)
	case frob:
		w.strike(f, w.beings[to], direction)
		return true
	}
	w.move(b, from, to)
	w.noteMove(f)
	isReady := f.mass >= int64(f.frob.birthMass) && (there == grass || !w.birthNeedsMeal)
	if isReady && w.apply(&w.mayBreed, f) == 1 {
		w.giveBirth(f, from)
	}
	return true
}

func (w *world) taxOfFrob(f *body) int64 {
	if w.frobTax.dynamic {
		return w.evaluate(&w.frobTax, f)
	}
	return int64(w.frobTaxes[f.period])
}

func (w *world) eat(f *body, food *being, direction int) {
	gain := food.Value.mass
	if !w.wholeMeals {
		gain = w.applyToward(&w.meal, f, direction)
	}
	f.mass += gain
	w.accounts.eaten.add(gain)
	if excess := f.mass - int64(f.frob.birthMass); excess > 0 && !w.uncapped {
		f.mass -= excess
		w.accounts.wasted.add(excess)
	}
	w.noteMeal(f, &food.Value, gain)
	w.meals++
	w.remove(food)
}

// strike is what happens when a frob walks into another. Both rules see the masses as they were before.
func (w *world) strike(f *body, other *being, direction int) {
	penalty := w.applyToward(&w.hitPenalty, f, direction)
	gain := w.applyToward(&w.hitGain, f, direction)
	f.mass += gain
	w.accounts.seized.add(gain)
	w.accounts.lost[hit].add(penalty)
	w.noteMeal(f, &other.Value, gain)
	w.hurt(other, penalty, hit)
}

func (w *world) move(b *being, from, to int) {
	w.kinds[from] = empty
	w.kinds[to] = frob
	w.beings[to] = b
	b.Value.cell = int32(to)
}

// hurt takes a penalty from a frob, and reports whether it lives.
func (w *world) hurt(b *being, penalty int64, why cause) bool {
	b.Value.mass -= penalty
	if b.Value.mass > 0 {
		return true
	}
	w.kill(b, why)
	return false
}

// kill removes a frob.
func (w *world) kill(b *being, why cause) {
	h := b.Value.frob
	last := w.frobs[len(w.frobs)-1]
	w.frobs[h.slot] = last
	last.Value.frob.slot = h.slot
	w.frobs = w.frobs[:len(w.frobs)-1]
	w.deaths[why]++
	w.accounts.lost[why].add(b.Value.mass) // what it had left, or less what it could not pay
	w.noteDeath(&b.Value, why)
	if w.registry != nil {
		engine.ReportDeath(w.registry, h.id, w.queue.Today(), deathMetrics[why])
	}
	w.heritagePool.Put(h)
	w.remove(b)
}
