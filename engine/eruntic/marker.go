package eruntic

import "slices"

type marker struct {
	cell    int32
	number  digit
	dropped int64 // the day
}

// A markerList is the markers of the whole world, oldest first.
//
// Those before the index expired are gone. Those from there up to the index counted
// have no size under values that were adopted in this cycle, and go when it ends.
// The others are counted in their cells, unless they have been removed.
type markerList struct {
	markers          []listedMarker
	expired, counted int
	cleared          int64 // how many have been removed since the list was last shortened
}

// A listedMarker has been removed if its cell has had another clearing since it was dropped.
type listedMarker struct {
	marker
	clearings int64
}

func (w *world) isRemoved(m listedMarker) bool { return m.clearings != w.cells[m.cell].clearings }

// A markerSum sums up some markers. All start at one size and decay at one rate, so
// their number and the sum of their days give their size, and a cycle need not visit them.
type markerSum struct{ count, days int64 }

func (w *world) markersSize(sum markerSum) int64 {
	return sum.count*w.markerSize - w.markerDecay*(sum.count*w.day-sum.days)
}

func (w *world) addMarker(m marker) {
	listed := listedMarker{m, w.cells[m.cell].clearings}
	w.markers = append(w.markers, listed)
	w.countMarker(listed, 1)
}

func (w *world) countMarker(m listedMarker, sign int64) {
	if w.isRemoved(m) {
		return
	}
	c := &w.cells[m.cell]
	for _, sum := range [2]*markerSum{&c.marks[m.number], &c.allMarks} {
		sum.count += sign
		sum.days += sign * m.dropped
	}
}

// clearMarkers removes those of one cell, without a search of the list.
func (w *world) clearMarkers(c *cell) {
	w.cleared += c.allMarks.count
	c.clearings++
	c.marks = [digits]markerSum{}
	c.allMarks = markerSum{}
}

// hasDecayed reports whether nothing is left of a marker.
func (w *world) hasDecayed(m listedMarker) bool {
	return w.markersSize(markerSum{count: 1, days: m.dropped}) <= 0
}

// recountMarkers makes the cells count just those markers that have a size under the laws in force.
func (w *world) recountMarkers() {
	for w.counted > w.expired && !w.hasDecayed(w.markers[w.counted-1]) {
		w.counted--
		w.countMarker(w.markers[w.counted], 1)
	}
	for w.counted < len(w.markers) && w.hasDecayed(w.markers[w.counted]) {
		w.countMarker(w.markers[w.counted], -1)
		w.counted++
	}
}

func (w *world) expireMarkers() {
	w.recountMarkers()
	w.expired = w.counted
	if int64(w.expired)+w.cleared > int64(len(w.markers)/2) {
		kept := slices.Delete(w.markers, 0, w.expired)
		if w.cleared > 0 {
			kept = slices.DeleteFunc(kept, w.isRemoved)
		}
		w.markerList = markerList{markers: kept}
	}
}
