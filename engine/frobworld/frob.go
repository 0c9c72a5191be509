package frobworld

import "frobworld/engine"

// A heritage is what a frob has beyond a body: its dna and what follows from it.
type heritage struct {
	id         engine.ID
	dna        genome
	species    uint8 // from 1, in the order of the preset; 0 for none
	tax        int32
	birthMass  int32
	slot       int32 // its place in world.frobs
	born       int32 // the day
	generation int32 // 0 for a founder
}

// frobTurn is one action of a frob (S.6.1). It reports whether the frob lives.
func (w *world) frobTurn(b *being) bool {
	f := &b.Value
	f.mass -= int64(f.frob.tax)
	if f.mass <= 0 {
		w.kill(b, starved)
		return false
	}
	from := int(f.cell)
	to := from + w.steps[w.chooseDirection(f)]
	there := w.kinds[to]
	switch there {
	case empty: // nothing is in the way
	case grass:
		w.eat(f, w.beings[to])
	case rock:
		return w.hurt(b, w.rockPenalty, bumped)
	case frob:
		w.hurt(w.beings[to], w.hitPenalty, hit)
		return true
	}
	w.move(b, from, to)
	if f.mass >= int64(f.frob.birthMass) && (there == grass || !w.birthNeedsMeal) {
		w.giveBirth(f, from)
	}
	return true
}

// chooseDirection picks one by weight (S.10.3.3.3). It counts the running totals
// that the draw has reached, rather than branch on each.
func (w *world) chooseDirection(f *body) int {
	dna := &f.frob.dna
	k := w.kinds
	cell := int(f.cell)
	row := w.grid.Width
	toNorth := w.weight(dna, north, k[cell-row])
	toSouth := toNorth + w.weight(dna, south, k[cell+row])
	toEast := toSouth + w.weight(dna, east, k[cell+1])
	draw := w.rand.Below(toEast + w.weight(dna, west, k[cell-1]))
	return int(bit(draw >= toNorth) + bit(draw >= toSouth) + bit(draw >= toEast))
}

// weight returns how strongly a frob is drawn in a direction where k lies.
func (l *laws) weight(dna *genome, direction int, k kind) int {
	return int(l.moveWeight.results[dna.pref(direction, k)])
}

func (w *world) eat(f *body, meal *being) {
	f.mass += meal.Value.mass
	if !w.uncapped {
		f.mass = min(f.mass, int64(f.frob.birthMass))
	}
	w.meals++
	w.remove(meal)
}

func (w *world) move(b *being, from, to int) {
	w.kinds[from] = empty
	w.kinds[to] = frob
	w.beings[to] = b
	b.Value.cell = int32(to)
}

// giveBirth is S.6.2.
func (w *world) giveBirth(parent *body, cell int) {
	gift := share(parent.mass, int64(w.birthPercent.of(&parent.frob.dna)))
	parent.mass -= gift
	dna := parent.frob.dna
	dna.mutate(&w.rand, w.mutationOdds)
	w.births++
	w.addFrob(cell, gift, w.newHeritage(&dna, parent.frob.species, parent.frob.generation+1), parent.frob.id)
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
	if w.registry != nil {
		w.registry.Died(h.id, w.queue.Today())
	}
	w.heritagePool.Put(h)
	w.remove(b)
}

func (w *world) newHeritage(dna *genome, species uint8, generation int32) *heritage {
	h := w.heritagePool.Get()
	*h = heritage{
		dna:        *dna,
		species:    species,
		tax:        w.frobTax[w.updatePeriod.of(dna)],
		birthMass:  w.birthMass.of(dna),
		slot:       int32(len(w.frobs)),
		born:       int32(w.queue.Today()),
		generation: generation,
	}
	return h
}

func (w *world) addFrob(cell int, mass int64, h *heritage, parent engine.ID) {
	period := w.updatePeriod.of(&h.dna)
	h.id = w.newID()
	b := w.place(frob, body{mass: mass, cell: int32(cell), period: period, frob: h}, 1+w.rand.Below(int(period)))
	w.frobs = append(w.frobs, b)
	w.peak = max(w.peak, int64(len(w.frobs)))
	w.generations = max(w.generations, int64(h.generation))
	if w.registry != nil {
		w.registry.Born(h.id, [2]engine.ID{parent}, w.queue.Today(), w.lineageTraits(h))
	}
}
