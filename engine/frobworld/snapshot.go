package frobworld

import (
	"math"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

func (t *tally) counters() []*int64 {
	return []*int64{&t.events, &t.births, &t.meals, &t.deaths[starved], &t.deaths[bumped], &t.deaths[hit], &t.generations, &t.peak}
}

// Save writes the day, the generator, the counters, the inner rocks, and the
// beings in the order of their turns.
func (w *world) Save(dst []byte) []byte {
	out := snapshot.Writer(dst)
	out.Int(w.queue.Today(), int64(w.lastID))
	out.Rand(&w.rand)
	out.Counters(w.counters())
	for y := 1; y < w.grid.Height-1; y++ {
		for cell := w.grid.Cell(1, y); cell < w.grid.Cell(w.grid.Width-1, y); cell++ {
			if w.kinds[cell] == rock {
				out.Int(int64(cell))
			}
		}
	}
	out.Int(int64(w.queue.Len()))
	for b := range w.queue.All() {
		v := &b.Value
		out.Int(int64(w.id(v)), int64(v.cell), v.mass, b.Key()-w.queue.Today())
		if out.Bool(v.frob != nil); v.frob == nil {
			out.Int(int64(v.period))
			continue
		}
		out.Bytes(v.frob.dna[:])
		out.Int(int64(v.frob.species), int64(v.frob.generation), int64(v.frob.born))
	}
	return out
}

func (w *world) Load(state []byte) error {
	in := snapshot.NewReader(state)
	w.wipe(in.Int("day", 0, w.days))
	w.lastID = engine.ID(in.Count("last id"))
	in.Rand(&w.rand)
	in.Counters(w.counters())
	for range w.initRocks {
		w.kinds[w.loadCell(in)] = rock
	}
	for n := in.Len("beings", w.interior()); n > 0 && in.Err() == nil; n-- {
		w.loadBeing(in)
	}
	return in.Finish()
}

func (w *world) loadCell(in *snapshot.Reader) int32 {
	cell := in.Int("cell", 0, int64(len(w.kinds)-1))
	if in.Err() == nil && w.kinds[cell] != empty {
		in.Fail("cell %d is filled twice", cell)
	}
	return int32(cell)
}

func (w *world) loadBeing(in *snapshot.Reader) {
	id := engine.ID(in.Int("id", 1, int64(w.lastID)))
	value := body{cell: w.loadCell(in), mass: in.Count("mass")}
	delay := int(in.Int("delay", 0, int64(w.longestPeriod())))
	if !in.Bool("kind") {
		value.period = int32(in.Int("period", 1, int64(len(w.grassBackoff)-1)))
		if w.grassBackoff[value.period] == 0 {
			in.Fail("no grass can have a period of %d", value.period)
		}
		w.grassIDs[value.cell] = id
		w.place(grass, value, delay)
		return
	}
	var dna genome
	in.Bytes("dna", dna[:])
	value.frob = w.newHeritage(&dna, uint8(in.Int("species", 0, int64(len(w.species)))), int32(in.Int("generation", 0, math.MaxInt32/2)))
	value.frob.id, value.frob.born = id, int32(in.Int("day of birth", 0, w.queue.Today()))
	value.period = w.updatePeriod.of(&dna)
	w.frobs = append(w.frobs, w.place(frob, value, delay))
}
