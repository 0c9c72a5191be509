package evolve

import (
	"frobworld/engine"
	"frobworld/internal/lang/kforth"
)

func (w *world) TraceColumns() []string {
	return []string{"step", "day", "organism", "x", "y", "energy", "block", "slot", "runs", "stack"}
}

// Trace describes a step, and the cell as it stood before it.
func (w *world) Trace(dst []engine.Value) ([]engine.Value, bool) {
	if w.end() != "" || w.awaitsLife() {
		return dst, false
	}
	c := w.order[w.cursor]
	for _, n := range []int64{
		w.steps + 1, w.day, int64(c.organism.id), int64(c.at.X), int64(c.at.Y), int64(c.organism.energy), int64(c.At.Block),
		int64(c.At.Slot),
	} {
		dst = append(dst, engine.Int(n))
	}
	runs := c.Upcoming()
	if c.Halted {
		runs = "dead"
	}
	dst = append(dst, engine.Text(runs), engine.Text(kforth.FormatStack(c.Stack())))
	w.run(1)
	return dst, true
}

// TraceInDetail adds to the row of Trace what the step did to the cell's organism, or that did to others.
func (w *world) TraceInDetail(dst []engine.Value) (row []engine.Value, deed engine.Deed, ok bool) {
	if w.end() != "" || w.awaitsLife() {
		return dst, deed, false
	}
	deed = w.diary.Witness(w.order[w.cursor].organism.id, func() { row, ok = w.Trace(dst) })
	return row, deed, ok
}
