package evolve

import (
	"fmt"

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

// Export writes the program that most organisms have, and of equals the one that was counted first.
func (w *world) Export(_ string, emit func([]byte)) (finish func()) {
	return func() {
		type genome struct {
			strain *strain
			text   string
		}
		counts := map[genome]int{}
		var best genome
		for o := range w.living() {
			g := genome{o.strain, o.program.String()}
			counts[g]++
			if counts[g] > counts[best] {
				best = g
			}
		}
		if best.strain == nil {
			emit(fmt.Appendf(nil, "; No organism is alive on day %d.\n", w.day))
			return
		}
		emit(fmt.Appendf(nil, "; The program of %d of the %d organisms on day %d, from [%s].\n%s", counts[best], w.alive(), w.day,
			best.strain.entry, best.text))
	}
}
