package frobworld

import "frobworld/engine"

func (w *world) TraceColumns() []string { return []string{"day", "kind", "x", "y", "mass", "period"} }

// Trace describes the next actor as it stands before its turn.
func (w *world) Trace(dst []engine.Value) ([]engine.Value, bool) {
	b := w.nextActor()
	if b == nil {
		w.Advance(w.days, 0)
		return dst, false
	}
	actor := "G"
	if b.Value.frob != nil {
		actor = "F"
	}
	x, y := w.grid.XY(int(b.Value.cell))
	dst = append(dst, engine.Int(b.Key()), engine.Text(actor), engine.Int(int64(x)), engine.Int(int64(y)),
		engine.Int(b.Value.mass), engine.Int(int64(b.Value.period)))
	w.Advance(b.Key()+1, 1)
	return dst, true
}

// nextActor returns the being whose turn is next, or nil if the run has no more turns.
func (w *world) nextActor() *being {
	b := w.queue.Top()
	if b == nil || b.Key() >= w.days || w.status().Ended() {
		return nil
	}
	return b
}
