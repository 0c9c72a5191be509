package eruntic

import "slices"

const headings = 8

var headingNames = [headings]string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}

type cell struct {
	around      [headings]int32 // its neighbours, clockwise from north
	rock, plant int64
	planted     bool // a plant that is eaten to nothing stays, and grows again
	animals     int64
	first, last *animal // of its animals, in order of arrival
	crowd       *crowd  // nil unless this cycle has needed one
	corpses     []int64 // their sizes, oldest first
	corpse      int64   // the total of those
	eatenUp     int     // so many of the oldest are known to have nothing left
	marks       [digits]markerSum
	allMarks    markerSum
	clearings   int64       // how often its markers have been removed
	events      eventCounts // in this period of data
}

func (l *laws) neighbours(at int) (around [headings]int32) {
	x, y := l.grid.XY(at)
	for h, step := range [headings][2]int{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}} {
		around[h] = int32(l.grid.Cell((x+step[0]+l.grid.Width)%l.grid.Width, (y+step[1]+l.grid.Height)%l.grid.Height))
	}
	return around
}

func (w *world) animalsSize(c *cell) int64 { return c.animals * w.animalSize }

// freeSpace is 0 in a cell that a change of values has left overfull.
func (w *world) freeSpace(c *cell) int64 {
	return max(w.cellCap-c.rock-c.plant-c.corpse-w.animalsSize(c)-w.markersSize(c.allMarks), 0)
}

// room returns how much more of a kind fits in a cell that has some of it already.
// It is negative if the cell has more than a lowered limit allows.
func (w *world) room(c *cell, present int64) int64 { return min(w.kindCap-present, w.freeSpace(c)) }

func (w *world) admitsAnimal(c *cell) bool { return w.room(c, w.animalsSize(c)) >= w.animalSize }

func (w *world) growPlants() {
	for i := range w.cells {
		if c := &w.cells[i]; c.planted {
			c.plant += max(min(w.growth, w.room(c, c.plant)), 0)
		}
	}
}

func (w *world) addCorpse(at int32, size int64) {
	c := &w.cells[at]
	if len(c.corpses) == 0 {
		w.corpseCells = append(w.corpseCells, at)
	}
	c.corpses = append(c.corpses, size)
	c.corpse += size
}

// takeMeat eats the oldest corpses first. One that is eaten up goes at the end of the cycle.
func (c *cell) takeMeat(size int64) {
	c.corpse -= size
	for size > c.corpses[c.eatenUp] {
		size -= c.corpses[c.eatenUp]
		c.corpses[c.eatenUp] = 0
		c.eatenUp++
	}
	c.corpses[c.eatenUp] -= size
}

func (w *world) decayCorpses() {
	w.corpseCells = slices.DeleteFunc(w.corpseCells, func(at int32) bool {
		c := &w.cells[at]
		for i, size := range c.corpses {
			decay := min(size, w.corpseDecay)
			c.corpses[i] -= decay
			c.corpse -= decay
		}
		c.corpses = slices.DeleteFunc(c.corpses, func(size int64) bool { return size == 0 })
		c.eatenUp = 0
		return len(c.corpses) == 0
	})
}
