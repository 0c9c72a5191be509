package wolfisland

import (
	"slices"

	"frobworld/engine"
)

func (w *world) TraceColumns() []string {
	return []string{"day", "species", "x", "y", "age", "health", "to_x", "to_y"}
}

// Trace describes an animal as it stands before its turn, and then where the turn left it.
func (w *world) Trace(dst []engine.Value) ([]engine.Value, bool) {
	a := w.skipToTurn(w.days)
	if a == nil {
		return dst, false
	}
	from := w.placeOf(a)
	dst = append(dst, engine.Int(w.day), engine.Text(plurals[a.species]), engine.Int(int64(from.X)), engine.Int(int64(from.Y)),
		engine.Int(int64(a.age)), engine.Int(int64(a.health)))
	w.turn(a)
	w.cursor++
	to := w.placeOf(a)
	return append(dst, engine.Int(int64(to.X)), engine.Int(int64(to.Y))), true
}

// TraceInDetail adds to the row of Trace what the animal did.
func (w *world) TraceInDetail(dst []engine.Value) (row []engine.Value, deed engine.Deed, ok bool) {
	a := w.skipToTurn(w.days)
	if a == nil {
		return dst, deed, false
	}
	from := a.cell
	deed = w.diary.Witness(a.id, func() { row, ok = w.Trace(dst) })
	if at := slices.Index(deed.Did, "moved"); at >= 0 && a.cell == from {
		deed.Did[at] = "stayed"
	}
	return row, deed, ok
}

// skipToTurn goes on until an animal is about to act, and returns it. It returns nil if a day or the run's end comes first.
func (w *world) skipToTurn(day int64) *animal {
	for w.day < day && !w.status().Ended() {
		if w.phase == growing {
			w.grow()
			w.phase = haresTurn
		}
		s := species(w.phase - haresTurn)
		for ; w.cursor < len(w.lists[s]); w.cursor++ {
			if a := w.lists[s][w.cursor]; !a.dead {
				return a
			}
		}
		w.endPhase(s)
	}
	return nil
}
