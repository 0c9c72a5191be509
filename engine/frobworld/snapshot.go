package frobworld

import (
	"math"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

const (
	// stateVersion goes up when Save changes in any way but by a new counter.
	stateVersion = 2
	// countersInVersion1 is how many counters a state of version 1 has. It never changes.
	countersInVersion1 = 8
)

// counters lists the counts that are saved. A new one goes at the end.
func (t *tally) counters() []*int64 {
	return []*int64{
		&t.events, &t.births, &t.meals,
		&t.deaths[starved], &t.deaths[bumped], &t.deaths[hit],
		&t.generations, &t.peak,
	}
}

// Save writes the version, the day, the generator, the counters, the inner rocks, and the
// beings in the order of their turns.
func (w *world) Save(dst []byte) []byte {
	out := snapshot.Writer(dst)
	out.Version(stateVersion)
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
		out.Bool(v.frob != nil)
		if v.frob == nil {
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
	in.Version(stateVersion)
	w.wipe(in.Int("day", 0, w.days))
	w.lastID = engine.ID(in.Count("last id"))
	in.Rand(&w.rand)
	in.Counters(w.counters(), countersInVersion1)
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
	species := uint8(in.Int("species", 0, int64(len(w.species))))
	generation := int32(in.Int("generation", 0, math.MaxInt32/2))
	value.frob = w.newHeritage(&dna, species, generation)
	value.frob.id = id
	value.frob.born = int32(in.Int("day of birth", 0, w.queue.Today()))
	value.period = w.updatePeriod.of(&dna)
	w.frobs = append(w.frobs, w.place(frob, value, delay))
}
