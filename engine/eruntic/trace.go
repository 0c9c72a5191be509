package eruntic

import "frobworld/engine"

func (w *world) TraceColumns() []string {
	return []string{"day", "animal", "x", "y", "energy", "call", "arguments", "result", "died"}
}

// Trace describes an animal's turn, and the animal as the turn left it.
func (w *world) Trace(dst []engine.Value) ([]engine.Value, bool) {
	if !w.skipToTurn(w.days) {
		return dst, false
	}
	w.nextTurn()
	a := w.last.animal
	f := &soup[w.last.atom]
	x, y := w.grid.XY(int(a.cell))
	dst = append(dst, engine.Int(w.day), engine.Int(int64(a.id)), engine.Int(int64(x)), engine.Int(int64(y)),
		engine.Mean(a.energy, one))
	if w.last.atom < digits {
		return append(dst, engine.Value{}, engine.Value{}, engine.Value{}, engine.Bool(a.dead)), true
	}
	arguments := w.last.arguments[:2]
	if f.form == plain {
		arguments = w.last.arguments[:f.arity]
	}
	return append(dst, engine.Text(f.name), engine.Text(spaced(arguments)), engine.Int(int64(w.last.result)), engine.Bool(a.dead)), true
}

// TraceInDetail adds to the row of Trace what came of the call.
func (w *world) TraceInDetail(dst []engine.Value) (row []engine.Value, deed engine.Deed, ok bool) {
	if !w.skipToTurn(w.days) {
		return dst, deed, false
	}
	a := w.waiting[len(w.waiting)-1]
	heading := a.heading
	flag := a.flag
	deed = w.diary.Witness(a.id, func() { row, ok = w.Trace(dst) })
	if a.heading != heading {
		deed.Did = append(deed.Did, "turned")
	}
	if a.flag != flag {
		deed.Did = append(deed.Did, "flagged")
	}
	return row, deed, ok
}
