package eruntic

import (
	"fmt"
	"math"
	"slices"

	"frobworld/engine"
)

// CheckInvariants verifies that the cells, the lists and the tally agree.
func CheckInvariants(checked engine.World) error {
	w, _ := engine.As[*world](checked)
	markers := make([]int64, len(w.cells))
	for _, m := range w.markers[w.expired:] {
		if !w.isRemoved(m) {
			markers[m.cell] += max(w.markerSize-w.markerDecay*(w.day-m.dropped), 0)
		}
	}
	var alive int64
	for at := range w.cells {
		c := &w.cells[at]
		var corpse, animals int64
		for _, size := range c.corpses {
			corpse += size
		}
		for a := c.first; a != nil; a = a.later {
			animals++
			if a.dead || int(a.cell) != at || a.energy < 0 || !a.program.valid() {
				return fmt.Errorf("animal %d cannot be", a.id)
			}
		}
		if min(c.plant, c.corpse) < 0 || c.corpse != corpse || c.animals != animals || w.markersSize(c.allMarks) != markers[at] {
			return fmt.Errorf("cell %d has wrong sums: %+v", at, *c)
		}
		alive += animals
	}
	deaths := w.events[starvedEvent] + w.events[oldAgeEvent] + w.events[killEvent] + w.removed
	if alive != int64(w.alive()) || alive != w.events[addedEvent]+w.events[birthEvent]-deaths {
		return fmt.Errorf("%d animals live, but the list has %d and the tally is %+v", alive, w.alive(), w.tally)
	}
	return nil
}

// CheckStrictly adds the limits, which hold only while no values change.
func CheckStrictly(checked engine.World) error {
	w, _ := engine.As[*world](checked)
	for at := range w.cells {
		c := &w.cells[at]
		sizes := []int64{c.rock, c.plant, c.corpse, w.animalsSize(c), w.markersSize(c.allMarks)}
		var total int64
		for _, size := range sizes {
			total += size
		}
		if total > w.cellCap || slices.Max(sizes) > w.kindCap {
			return fmt.Errorf("cell %d breaks a limit: %+v", at, *c)
		}
		for a := c.first; a != nil; a = a.later {
			if a.energy > w.stomach || int(a.depth) > 3*w.depthLimit {
				return fmt.Errorf("animal %d cannot be", a.id)
			}
		}
	}
	return CheckInvariants(w)
}

// RunScanning runs a world that keeps a crowd for each cell with more than so many animals.
func RunScanning(model *engine.Model, seed, most int64) engine.World {
	changed := *model.New().(*world).laws
	changed.mostToScan = most
	w := newWorld(&changed)
	w.Reset(seed)
	w.Advance(model.Days, math.MaxInt)
	return w
}

// AdvanceBlind plays some turns of a world of one cell, in which a walk through that cell would find no animal.
func AdvanceBlind(played engine.World, turns int) {
	w := played.(*world)
	c := &w.cells[0]
	for range turns {
		c.first = nil
		w.nextTurn()
	}
	for a := c.last; a != nil; a = a.earlier {
		c.first = a
	}
}
