package eruntic

import (
	"slices"

	"frobworld/engine"
	"frobworld/engine/internal/pool"
)

type world struct {
	*laws
	rand engine.Rand
	day  int64 // cycles completed; the clock shows one more during a cycle

	cells       []cell
	animals     []*animal // in order of creation; the dead stay until the cycle ends
	dead        int       // how many of those there are
	waiting     []*animal // those yet to act in this cycle, the next one last
	inCycle     bool
	lastID      engine.ID
	arrivals    int64   // how often an animal has entered a cell
	corpseCells []int32 // the cells that may have corpses, in no order
	markerList
	tally

	crowds    []*crowd // those of this cycle
	crowdPool pool.Pool[crowd]

	last       call // the latest turn, for a trace
	pool       pool.Pool[animal]
	scratch    tree
	census     census          // scratch space for Metrics, kept here so that a sample allocates nothing
	registry   engine.Registry // may be nil
	collectors []func()        // called at the end of each period of data
}

func newWorld(l *laws) *world {
	w := &world{laws: l, cells: make([]cell, l.grid.Cells())}
	for i := range w.cells {
		w.cells[i].around = l.neighbours(i)
	}
	return w
}

func (w *world) wipe() {
	w.day = 0
	w.inCycle = false
	w.lastID = 0
	w.tally = tally{}
	w.collectors = nil
	w.animals = w.animals[:0]
	w.waiting = w.waiting[:0]
	w.dead = 0
	w.corpseCells = w.corpseCells[:0]
	w.markerList = markerList{markers: w.markers[:0]}
	w.forgetCrowds()
	w.pool.Reset()
	for i := range w.cells {
		c := &w.cells[i]
		*c = cell{around: c.around, corpses: c.corpses[:0]}
	}
}

func (w *world) Advance(day int64, budget int) engine.Status {
	if budget == 0 {
		w.skipToTurn(day)
	}
	for budget > 0 && w.day < day && !w.status().Ended() {
		if !w.inCycle {
			w.beginCycle()
			budget--
		}
		for budget > 0 && w.nextTurn() {
			budget--
		}
		if len(w.waiting) == 0 {
			w.endCycle()
			budget -= len(w.cells) / 64
		}
	}
	return w.status()
}

// skipToTurn goes on until an animal is about to act, and reports whether that comes before a day and the run's end.
func (w *world) skipToTurn(day int64) bool {
	for w.day < day && !w.status().Ended() {
		if !w.inCycle {
			w.beginCycle()
		}
		for len(w.waiting) > 0 {
			last := len(w.waiting) - 1
			if !w.waiting[last].dead {
				return true
			}
			w.waiting = w.waiting[:last]
		}
		w.endCycle()
	}
	return false
}

func (w *world) alive() int { return len(w.animals) - w.dead }

// sweep takes the dead off the list of animals. No cycle may be under way.
func (w *world) sweep() {
	if w.dead == 0 {
		return
	}
	w.dead = 0
	w.animals = slices.DeleteFunc(w.animals, func(a *animal) bool {
		if a.dead {
			w.pool.Put(a)
		}
		return a.dead
	})
}

func (w *world) beginCycle() {
	w.sweep() // an intervention may have removed some
	if len(w.animals) < w.refillBelow {
		w.lastRefill = w.day + 1
		w.populate(w.grid.Bounds(), w.refills, w.refillTo-len(w.animals))
	}
	if w.immigrantEvery > 0 && (w.day+1)%w.immigrantEvery == 0 {
		w.populate(w.grid.Bounds(), nil, 1)
	}
	w.inCycle = true
	w.waiting = append(w.waiting[:0], w.animals...)
	for i := len(w.waiting) - 1; i > 0; i-- {
		j := w.rand.Below(i + 1)
		w.waiting[i], w.waiting[j] = w.waiting[j], w.waiting[i]
	}
}

// nextTurn lets the next living animal act, and reports whether there was one.
func (w *world) nextTurn() bool {
	for len(w.waiting) > 0 {
		a := w.waiting[len(w.waiting)-1]
		w.waiting = w.waiting[:len(w.waiting)-1]
		if !a.dead {
			w.turn(a)
			return true
		}
	}
	return false
}

func (w *world) endCycle() {
	w.forgetCrowds()
	w.sweep()
	if (w.day+1)%w.season == 0 {
		w.growPlants()
	}
	w.inCycle = false
	w.day++ // markers decay as the day moves on
	w.expireMarkers()
	w.decayCorpses()
	if w.day%w.collectEvery == 0 {
		w.collectData()
	}
}

// status counts a run as having survived if it needed no refill in its second half.
func (w *world) status() engine.Status {
	status := engine.Status{Day: w.day}
	switch {
	case w.inCycle: // a run is judged only between cycles
	case w.alive() == 0 && w.events[addedEvent] > 0 && w.refillBelow == 0 && w.immigrantEvery == 0:
		status.End = engine.EndExtinct
	case w.day == w.days:
		status.End = engine.EndLimit
		status.Survived = w.alive() > 0 && w.lastRefill <= w.days/2
	}
	return status
}
