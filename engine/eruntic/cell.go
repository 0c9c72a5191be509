package eruntic

import "slices"

const headings = 8

var headingNames = [headings]string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}

type cell struct {
	around      [headings]int32 // its neighbours, clockwise from north
	rock, plant int64
	planted     bool      // a plant that is eaten to nothing stays, and grows again
	animals     []*animal // in order of arrival
	corpses     []int64   // their sizes, oldest first
	corpse      int64     // the total of those
	marks       [digits]markerSum
	allMarks    markerSum
	events      eventCounts // in this period of data
}

func (l *laws) neighbours(at int) (around [headings]int32) {
	x, y := l.grid.XY(at)
	for h, step := range [headings][2]int{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}} {
		around[h] = int32(l.grid.Cell((x+step[0]+l.grid.Width)%l.grid.Width, (y+step[1]+l.grid.Height)%l.grid.Height))
	}
	return around
}

func (w *world) animalsSize(c *cell) int64 { return int64(len(c.animals)) * w.animalSize }

func (w *world) freeSpace(c *cell) int64 {
	return w.cellCap - c.rock - c.plant - c.corpse - w.animalsSize(c) - w.markersSize(c.allMarks)
}

// room returns how much more of a kind fits in a cell that has some of it already.
func (w *world) room(c *cell, present int64) int64 { return min(w.kindCap-present, w.freeSpace(c)) }

func (w *world) admitsAnimal(c *cell) bool { return w.room(c, w.animalsSize(c)) >= w.animalSize }

func (w *world) growPlants() {
	for i := range w.cells {
		if c := &w.cells[i]; c.planted {
			c.plant += min(w.growth, w.room(c, c.plant))
		}
	}
}

// litter is the markers and corpses of the whole world.
type litter struct {
	markers     []marker // oldest first, from the index first on
	first       int
	corpseCells []int32 // the cells that may have corpses, in no order
}

type marker struct {
	cell    int32
	number  digit
	dropped int64 // the day
}

// A markerSum sums up some markers. All start at one size and decay at one rate, so
// their number and the sum of their days give their size, and a cycle need not visit them.
type markerSum struct{ count, days int64 }

func (w *world) markersSize(sum markerSum) int64 {
	return sum.count*w.markerSize - w.markerDecay*(sum.count*w.day-sum.days)
}

func (w *world) addMarker(m marker) {
	if w.first > len(w.markers)/2 {
		w.markers = slices.Delete(w.markers, 0, w.first)
		w.first = 0
	}
	w.markers = append(w.markers, m)
	w.countMarker(m, 1)
}

func (w *world) countMarker(m marker, sign int64) {
	c := &w.cells[m.cell]
	for _, sum := range [2]*markerSum{&c.marks[m.number], &c.allMarks} {
		sum.count += sign
		sum.days += sign * m.dropped
	}
}

// expired reports whether a marker has decayed to nothing.
func (w *world) expired(m marker) bool {
	return w.markersSize(markerSum{count: 1, days: m.dropped}) <= 0
}

func (w *world) expireMarkers() {
	for ; w.first < len(w.markers) && w.expired(w.markers[w.first]); w.first++ {
		w.countMarker(w.markers[w.first], -1)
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
	for i := 0; size > 0; i++ {
		bite := min(size, c.corpses[i])
		c.corpses[i] -= bite
		size -= bite
	}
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
		return len(c.corpses) == 0
	})
}
