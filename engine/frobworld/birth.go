package frobworld

import "frobworld/engine"

// giveBirth is S.6.2. The child takes the cell that its parent has left.
func (w *world) giveBirth(parent *body, cell int) {
	dna := parent.frob.dna
	parents := [2]engine.ID{parent.frob.id}
	if w.plainGenes {
		dna.mutate(&w.rand, int(w.mutationOdds.fixed))
	} else {
		mate := w.mateOf(parent)
		w.conceive(&dna, parent, mate)
		if w.bothParents && mate != parent {
			parents[1] = mate.frob.id
		}
	}
	gift := share(parent.mass, int64(w.birthPercent.of(&parent.frob.dna)))
	parent.mass -= gift
	w.births++
	w.addFrob(cell, gift, w.newHeritage(&dna, parent.frob.species, parent.frob.generation+1), parents)
}

// mateOf returns the first frob beside a parent, or else the parent itself.
func (w *world) mateOf(parent *body) *body {
	cell := int(parent.cell)
	mates := w.around(cell).where(frob)
	if mates == 0 {
		return parent
	}
	return &w.beings[w.neighbour(cell, mates.nth(0))].Value
}

// conceive makes each byte of a child's dna by the rules: it is inherited, and then it may mutate.
func (w *world) conceive(child *genome, parent, mate *body) {
	w.observe(w.inherit.needs|w.mutationOdds.needs|w.mutate.needs, parent)
	situation := &w.situation
	inputs := &situation.Values
	for locus := range child {
		inputs[atLocus] = int64(locus)
		inputs[atByte] = int64(parent.frob.dna[locus])
		inputs[atMateByte] = int64(mate.frob.dna[locus])
		inputs[atByte] = w.inherit.formula.Eval(situation)
		child[locus] = byte(inputs[atByte])
		odds := w.mutationOdds.formula.Eval(situation)
		if odds != 0 && w.rand.Below(int(odds)) == 0 {
			child[locus] = byte(w.mutate.formula.Eval(situation))
		}
	}
}

func (w *world) newHeritage(dna *genome, species uint8, generation int32) *heritage {
	h := w.heritagePool.Get()
	*h = heritage{
		dna:        *dna,
		species:    species,
		birthMass:  w.birthMass.of(dna),
		slot:       int32(len(w.frobs)),
		born:       int32(w.queue.Today()),
		generation: generation,
	}
	return h
}

func (w *world) addFrob(cell int, mass int64, h *heritage, parents [2]engine.ID) {
	period := w.updatePeriod.of(&h.dna)
	h.id = w.newID()
	b := w.place(frob, body{mass: mass, cell: int32(cell), period: period, frob: h}, 1+w.rand.Below(int(period)))
	w.frobs = append(w.frobs, b)
	w.peak = max(w.peak, int64(len(w.frobs)))
	w.generations = max(w.generations, int64(h.generation))
	w.noteBirth(&b.Value, parents)
	if w.registry != nil {
		w.registry.Born(h.id, parents, w.queue.Today(), w.lineageTraits(h))
	}
}
