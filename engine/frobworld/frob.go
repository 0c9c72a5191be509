package frobworld

// A heritage is what a frob has beyond a body: its dna and what follows from it.
type heritage struct {
	dna        genome
	tax        int32
	birthMass  int32
	slot       int32 // its place in world.frobs
	born       int32 // the day
	generation int32 // 0 for a founder
}

// frobTurn is one action of a frob (S.6.1). It reports whether the frob lives.
func (w *world) frobTurn(b *being) bool {
	f := &b.Value
	if f.mass -= int64(f.frob.tax); f.mass <= 0 {
		return w.kill(b, starved)
	}
	to := int(f.cell) + w.steps[w.chooseDirection(w.weights(f))]
	switch w.kinds[to] {
	case empty:
		w.move(b, to, !w.birthNeedsMeal)
	case grass:
		w.eat(f, w.beings[to])
		w.move(b, to, true)
	case rock:
		return w.hurt(b, w.rockPenalty, bumped)
	case frob:
		w.hurt(w.beings[to], w.hitPenalty, hit)
	}
	return true
}

// weights returns how strongly a frob is drawn north, south, east and west now.
func (w *world) weights(f *body) (int, int, int, int) {
	dna, weight, around := &f.frob.dna, &w.moveWeight.results, w.around(int(f.cell))
	return int(weight[dna.pref(north, around.north)]), int(weight[dna.pref(south, around.south)]),
		int(weight[dna.pref(east, around.east)]), int(weight[dna.pref(west, around.west)])
}

// chooseDirection picks one by weight (S.10.3.3.3). It counts the running totals
// that the draw has reached, since no processor could predict a branch on them.
func (w *world) chooseDirection(north, south, east, west int) int {
	draw := w.rand.Below(north + south + east + west)
	return int(bit(draw >= north) + bit(draw >= north+south) + bit(draw >= north+south+east))
}

func (w *world) eat(f *body, meal *being) {
	f.mass += meal.Value.mass
	if !w.uncapped {
		f.mass = min(f.mass, int64(f.frob.birthMass))
	}
	w.meals++
	w.remove(meal)
}

// move takes a frob to a free cell. If it is fertile and heavy enough, it leaves a child behind.
func (w *world) move(b *being, to int, fertile bool) {
	f := &b.Value
	from := int(f.cell)
	w.kinds[from], w.kinds[to], w.beings[to], f.cell = empty, frob, b, int32(to)
	if f.mass >= int64(f.frob.birthMass) && fertile {
		w.giveBirth(f, from)
	}
}

// giveBirth is S.6.2.
func (w *world) giveBirth(parent *body, cell int) {
	gift := share(parent.mass, int64(w.birthPercent.of(&parent.frob.dna)))
	parent.mass -= gift
	dna := parent.frob.dna
	dna.mutate(&w.rand, w.mutationOdds)
	w.births++
	w.addFrob(cell, gift, w.newHeritage(&dna, parent.frob.generation+1))
}

// hurt takes a penalty from a frob, and reports whether it lives.
func (w *world) hurt(b *being, penalty int64, why cause) bool {
	b.Value.mass -= penalty
	return b.Value.mass > 0 || w.kill(b, why)
}

// kill removes a frob. It returns false, for a turn to pass on.
func (w *world) kill(b *being, why cause) bool {
	h, last := b.Value.frob, w.frobs[len(w.frobs)-1]
	w.frobs[h.slot], last.Value.frob.slot = last, h.slot
	w.frobs = w.frobs[:len(w.frobs)-1]
	w.deaths[why]++
	w.heritagePool.Put(h)
	w.remove(b)
	return false
}

func (w *world) newHeritage(dna *genome, generation int32) *heritage {
	h := w.heritagePool.Get()
	*h = heritage{
		dna:        *dna,
		tax:        w.frobTax[w.updatePeriod.of(dna)],
		birthMass:  w.birthMass.of(dna),
		slot:       int32(len(w.frobs)),
		born:       int32(w.queue.Today()),
		generation: generation,
	}
	return h
}

func (w *world) addFrob(cell int, mass int64, h *heritage) {
	period := w.updatePeriod.of(&h.dna)
	b := w.add(frob, body{mass: mass, cell: int32(cell), period: period, frob: h}, 1+w.rand.Below(int(period)))
	w.frobs = append(w.frobs, b)
	w.peak = max(w.peak, int64(len(w.frobs)))
	w.generations = max(w.generations, int64(h.generation))
}
