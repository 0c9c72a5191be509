package main

import (
	"bytes"
	"encoding/binary"
	"errors"

	"frobworld/engine"
)

type world struct {
	grid               engine.Grid
	days, spread, fade int64

	rand engine.Rand
	day  int64
	lit  []byte // 1 where there is an ember
}

func (w *world) Reset(seed int64) {
	w.rand.Seed(seed)
	clear(w.lit)
	w.day, w.lit[w.grid.Cell(w.grid.Width/2, w.grid.Height/2)] = 0, 1
}

func (w *world) Advance(day int64, budget int) engine.Status {
	for ; budget > 0 && w.day < min(day, w.days) && w.embers() > 0; budget -= len(w.lit) {
		for range w.lit {
			w.turn(w.rand.Below(len(w.lit)))
		}
		w.day++
	}
	switch {
	case w.embers() == 0:
		return engine.Status{Day: w.day, End: engine.EndExtinct}
	case w.day >= w.days:
		return engine.Status{Day: w.day, End: engine.EndLimit, Survived: true}
	}
	return engine.Status{Day: w.day}
}

func (w *world) turn(cell int) {
	if w.lit[cell] == 0 {
		return
	}
	if x, y := w.grid.XY(cell); w.rand.Chance(w.spread) {
		side := w.grid.Width // the grid wraps
		w.lit[w.grid.Cell((x+side+w.rand.Below(3)-1)%side, (y+side+w.rand.Below(3)-1)%side)] = 1
	}
	if w.rand.Chance(w.fade) {
		w.lit[cell] = 0
	}
}

func (w *world) embers() int64 { return int64(bytes.Count(w.lit, []byte{1})) }

func (w *world) Metrics(dst []engine.Value) []engine.Value {
	return append(dst, engine.Int(w.embers()))
}

// View gives each cell's fire the cell's number, from 1, as its id.
func (w *world) View(sight engine.Sight, dst []engine.Thing) []engine.Thing {
	for x, y := range sight.Cells() {
		if cell := w.grid.Cell(x, y); w.lit[cell] == 1 {
			dst = append(dst, engine.Thing{ID: engine.ID(cell + 1), X: int32(x), Y: int32(y), Size: 128})
		}
	}
	return dst
}

func (w *world) Inspect(id engine.ID) (engine.Details, bool) {
	if id-1 >= engine.ID(len(w.lit)) || w.lit[id-1] == 0 {
		return engine.Details{}, false
	}
	x, y := w.grid.XY(int(id - 1))
	return engine.Details{Title: "Ember", X: x, Y: y}, true
}

func (w *world) Save(dst []byte) []byte {
	dst = append(binary.BigEndian.AppendUint64(dst, uint64(w.day)), w.lit...)
	dst, _ = w.rand.AppendBinary(dst)
	return dst
}

func (w *world) Load(state []byte) error {
	if len(state) < 8+len(w.lit) {
		return errors.New("the state is too short")
	}
	w.day = int64(binary.BigEndian.Uint64(state))
	return w.rand.UnmarshalBinary(state[8+copy(w.lit, state[8:]):])
}
