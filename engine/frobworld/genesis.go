package frobworld

import (
	"image"
	"iter"

	"frobworld/engine"
)

// Reset builds the world of day 0 (S.9).
func (w *world) Reset(seed int64) {
	w.wipe(0)
	w.rand.Seed(seed)
	inside := w.inside()
	for range w.initRocks {
		w.kinds[w.freeCell(inside)] = rock
	}
	for range w.initGrasses {
		w.addGrass(w.freeCell(inside), w.grassGenesisMass)
	}
	for range w.initFrobs {
		w.addFounder(w.freeCell(inside), 0, 0)
	}
	for s := range w.species {
		for i := range w.species[s].count {
			w.addFounder(w.freeCell(inside), uint8(s+1), i)
		}
	}
}

// addFounder adds the ith founder of a species. It draws random dna even for bytes that the species fixes.
func (w *world) addFounder(cell int, species uint8, i int) {
	var dna genome
	dna.randomise(&w.rand)
	if species > 0 {
		w.species[species-1].shape(&dna, i)
	}
	w.addWithoutParents(cell, &dna, species)
}

// addWithoutParents adds a frob with the genesis mass.
func (w *world) addWithoutParents(cell int, dna *genome, species uint8) {
	w.accounts.placed.add(w.frobGenesisMass)
	w.addFrob(cell, w.frobGenesisMass, w.newHeritage(dna, species, 0), [2]engine.ID{})
}

// wipe leaves nothing but the frame of rocks, if there is one.
func (w *world) wipe(today int64) {
	w.queue.Reset(today)
	w.beingPool.Reset()
	w.heritagePool.Reset()
	w.frobs = w.frobs[:0]
	w.lastID = 0
	w.tally = tally{}
	w.fault = ""
	clear(w.kinds)
	if w.wraps {
		return
	}
	for x := range w.grid.Width {
		w.kinds[w.grid.Cell(x, 0)] = rock
		w.kinds[w.grid.Cell(x, w.grid.Height-1)] = rock
	}
	for y := range w.grid.Height {
		w.kinds[w.grid.Cell(0, y)] = rock
		w.kinds[w.grid.Cell(w.grid.Width-1, y)] = rock
	}
}

// freeCell draws an empty cell of an area, which must have one.
func (w *world) freeCell(area image.Rectangle) int {
	for {
		x := area.Min.X + w.rand.Below(area.Dx())
		y := area.Min.Y + w.rand.Below(area.Dy())
		cell := w.grid.Cell(x, y)
		if w.kinds[cell] == empty {
			return cell
		}
	}
}

// cells yields the cells of an area that hold a kind of thing, row by row.
func (w *world) cells(area image.Rectangle, k kind) iter.Seq[int] {
	return func(yield func(int) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for cell := w.grid.Cell(area.Min.X, y); cell < w.grid.Cell(area.Max.X, y); cell++ {
				if w.kinds[cell] == k && !yield(cell) {
					return
				}
			}
		}
	}
}

// count counts the cells of an area that hold a kind of thing, but stops at most.
func (w *world) count(area image.Rectangle, k kind, most int) (count int) {
	for range w.cells(area, k) {
		if count == most {
			break
		}
		count++
	}
	return count
}
