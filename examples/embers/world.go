package main

import (
	"slices"

	"frobworld/engine"
)

type world struct {
	grid               engine.Grid
	days, spread, fade int64

	rand   engine.Rand
	day    int64
	cells  []engine.ID // the ember in each, or 0
	embers int64       // how many are alight
	lastID engine.ID
}

func (w *world) wipe() {
	w.day = 0
	w.embers = 0
	w.lastID = 0
	clear(w.cells)
}

func (w *world) Reset(seed int64) {
	w.wipe()
	w.rand.Seed(seed)
	w.light(w.grid.Cell(w.grid.Width/2, w.grid.Height/2))
}

func (w *world) Advance(day int64, budget int) engine.Status {
	for budget > 0 && w.day < min(day, w.days) && w.embers > 0 {
		for range w.cells {
			w.turn(w.rand.Below(len(w.cells)))
		}
		w.day++
		budget -= len(w.cells)
	}
	switch {
	case w.embers == 0:
		return engine.Status{Day: w.day, End: engine.EndExtinct}
	case w.day >= w.days:
		return engine.Status{Day: w.day, End: engine.EndLimit, Survived: true}
	}
	return engine.Status{Day: w.day}
}

func (w *world) turn(cell int) {
	if w.cells[cell] == 0 {
		return
	}
	if w.rand.Chance(w.spread) {
		w.light(w.near(cell))
	}
	if w.rand.Chance(w.fade) {
		w.cells[cell] = 0
		w.embers--
	}
}

// near picks one of the nine cells around and including a cell. The grid wraps.
func (w *world) near(cell int) int {
	side := w.grid.Width
	x, y := w.grid.XY(cell)
	x += w.rand.Below(3) - 1
	y += w.rand.Below(3) - 1
	return w.grid.Cell((x+side)%side, (y+side)%side)
}

// light puts an ember in a cell that has none. Each gets a new id, so that the
// window never takes it for one that has gone out.
func (w *world) light(cell int) {
	if w.cells[cell] != 0 {
		return
	}
	w.lastID++
	w.cells[cell] = w.lastID
	w.embers++
}

func (w *world) Metrics(dst []engine.Value) []engine.Value {
	return append(dst, engine.Int(w.embers))
}

func (w *world) View(sight engine.Sight, dst []engine.Thing) []engine.Thing {
	for x, y := range sight.Cells() {
		if id := w.cells[w.grid.Cell(x, y)]; id != 0 {
			dst = append(dst, engine.Thing{ID: id, X: int32(x), Y: int32(y), Size: 128})
		}
	}
	return dst
}

func (w *world) Inspect(id engine.ID) (engine.Details, bool) {
	cell := slices.Index(w.cells, id)
	if id == 0 || cell < 0 {
		return engine.Details{}, false
	}
	x, y := w.grid.XY(cell)
	return engine.Details{Title: "Ember", X: x, Y: y}, true
}
