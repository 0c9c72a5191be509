package frobworld

// Reset builds the world of day 0 (S.9).
func (w *world) Reset(seed int64) {
	w.wipe(0)
	w.rand.Seed(seed)
	for range w.initRocks {
		w.kinds[w.freeCell()] = rock
	}
	for range w.initGrasses {
		w.addGrass(w.freeCell(), w.grassGenesisMass)
	}
	for range w.initFrobs {
		w.addFounder(0, 0)
	}
	for s := range w.species {
		for i := range w.species[s].count {
			w.addFounder(uint8(s+1), i)
		}
	}
}

// addFounder adds the ith founder of a species. It draws random dna even for bytes that the species fixes.
func (w *world) addFounder(species uint8, i int) {
	cell := w.freeCell()
	var dna genome
	dna.randomise(&w.rand)
	if species > 0 {
		w.species[species-1].shape(&dna, i)
	}
	w.addFrob(cell, w.frobGenesisMass, w.newHeritage(&dna, species, 0), 0)
}

// wipe leaves nothing but the frame of rocks.
func (w *world) wipe(today int64) {
	w.queue.Reset(today)
	w.beingPool.Reset()
	w.heritagePool.Reset()
	w.frobs = w.frobs[:0]
	w.lastID = 0
	w.tally = tally{}
	clear(w.kinds)
	for x := range w.grid.Width {
		w.kinds[w.grid.Cell(x, 0)] = rock
		w.kinds[w.grid.Cell(x, w.grid.Height-1)] = rock
	}
	for y := range w.grid.Height {
		w.kinds[w.grid.Cell(0, y)] = rock
		w.kinds[w.grid.Cell(w.grid.Width-1, y)] = rock
	}
}

func (w *world) freeCell() int {
	for {
		x := 1 + w.rand.Below(w.grid.Width-2)
		y := 1 + w.rand.Below(w.grid.Height-2)
		if cell := w.grid.Cell(x, y); w.kinds[cell] == empty {
			return cell
		}
	}
}
