package wolfisland

import (
	"slices"

	"frobworld/engine"
	"frobworld/engine/internal/diary"
	"frobworld/engine/internal/pool"
)

// endOvercrowded is the end of a run in which a birth passed MAX_ANIMALS.
const endOvercrowded = "overcrowded"

// A phase is the part of a step that is under way.
type phase int

const (
	growing phase = iota // the step has not begun
	haresTurn
	wolvesTurn
)

type world struct {
	*laws
	rand engine.Rand
	day  int64 // steps completed

	phase    phase
	cursor   int          // the next to act, in the list of the phase's species
	lists    [2][]*animal // in order of creation; the dead stay until their phase ends
	newborns []*animal    // of this phase: alive, but not yet on the island
	herds    [2]herd
	lastID   engine.ID
	crowded  bool

	island
	chart    chart
	pool     pool.Pool[animal]
	registry engine.Registry // may be nil
	diary    diary.Diary
	census   census // scratch space for Metrics, kept here so that a sample allocates nothing
}

func newWorld(l *laws) *world { return &world{laws: l, island: newIsland(l.grid.Cells())} }

func (w *world) wipe() {
	w.day = 0
	w.phase = growing
	w.cursor = 0
	w.lastID = 0
	w.crowded = false
	w.herds = [2]herd{}
	w.lists[hare] = w.lists[hare][:0]
	w.lists[wolf] = w.lists[wolf][:0]
	w.newborns = w.newborns[:0]
	w.pool.Reset()
	clear(w.crowds)
	clear(w.signs)
}

func (w *world) Reset(seed int64) {
	w.wipe()
	w.rand.Seed(seed)
	for cell := range w.grass {
		w.setGrass(cell, w.grassStart)
		w.scent[cell] = w.scentStart
	}
	for s := range species(2) {
		for range w.natures[s].founders {
			age := w.rand.Below(int(w.natures[s].founderAge) + 1)
			x := w.rand.Below(w.grid.Width)
			y := w.rand.Below(w.grid.Height)
			w.create(s, w.grid.Cell(x, y), int32(age), [2]engine.ID{})
		}
		w.admitNewborns(s)
	}
}

func (w *world) Advance(day int64, budget int) engine.Status {
	if budget == 0 {
		w.skipToTurn(day)
	}
	for budget > 0 && w.day < day && !w.status().Ended() {
		if w.phase == growing {
			w.grow()
			w.phase = haresTurn
			budget -= 1 + len(w.grass)/8
			continue
		}
		s := species(w.phase - haresTurn)
		effort := 1 + w.natures[s].speed*w.natures[s].sight*w.natures[s].sight/4
		for ; w.cursor < len(w.lists[s]) && budget > 0; w.cursor++ {
			if a := w.lists[s][w.cursor]; !a.dead {
				w.turn(a)
				budget -= effort
			}
		}
		if w.cursor == len(w.lists[s]) {
			w.endPhase(s)
		}
	}
	return w.status()
}

func (w *world) grow() {
	for cell := range w.grass {
		w.setGrass(cell, w.clampGrass(w.grass[cell]+w.grassGrowth))
		w.scent[cell] = max(w.scent[cell]-w.scentFade, 0)
	}
}

func (w *world) clampGrass(grass int32) int32 { return min(max(grass, w.grassFloor), w.grassMax) }

func (w *world) endPhase(s species) {
	w.lists[s] = slices.DeleteFunc(w.lists[s], func(a *animal) bool {
		if a.dead {
			w.pool.Put(a)
		}
		return a.dead
	})
	w.admitNewborns(s)
	w.cursor = 0
	w.phase++
	if s == wolf {
		w.phase = growing
		w.day++
	}
}

func (w *world) admitNewborns(s species) {
	for _, a := range w.newborns {
		w.enter(a)
	}
	w.lists[s] = append(w.lists[s], w.newborns...)
	w.newborns = w.newborns[:0]
}

// status judges a run only between steps.
func (w *world) status() engine.Status {
	status := engine.Status{Day: w.day}
	switch {
	case w.phase != growing: // the step is not over
	case w.crowded:
		status.End = endOvercrowded
	case w.herds[hare].diedOut(), w.herds[wolf].diedOut():
		status.End = engine.EndExtinct
	case w.day == w.days:
		status.End = engine.EndLimit
		status.Survived = w.herds[hare].alive > 0 && w.herds[wolf].alive > 0
	}
	return status
}
