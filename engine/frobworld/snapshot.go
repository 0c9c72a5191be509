package frobworld

import (
	"math"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

const (
	// stateVersion goes up when Save changes in any way but by a new counter.
	stateVersion = 3
	// countersInVersion1 is how many counters a state of version 1 has. It never changes.
	countersInVersion1 = 8
)

// counters lists the counts that are saved. A new one goes at the end.
func (t *tally) counters() []*int64 {
	return []*int64{
		&t.events, &t.births, &t.meals,
		&t.deaths[starved], &t.deaths[bumped], &t.deaths[hit],
		&t.generations, &t.peak,
		&t.deaths[removed],
	}
}

// Save writes the version, the day, the generator, the counters, the failure of a rule, the
// inner rocks, and the beings in the order of their turns.
func (w *world) Save(dst []byte) []byte {
	out := snapshot.Writer(dst)
	out.Version(stateVersion)
	out.Int(w.queue.Today(), int64(w.lastID))
	out.Rand(&w.rand)
	out.Counters(w.counters())
	out.Text(w.fault)
	out.Int(int64(w.count(w.inside(), rock, maxCells)))
	for cell := range w.cells(w.inside(), rock) {
		out.Int(int64(cell))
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

// Load takes any state that a world of this shape could have reached, under whatever values.
func (w *world) Load(state []byte) error {
	in := snapshot.NewReader(state)
	version := in.Version(stateVersion)
	w.wipe(in.Int("day", 0, w.days))
	w.lastID = engine.ID(in.Count("last id"))
	in.Rand(&w.rand)
	in.Counters(w.counters(), countersInVersion1)
	rocks := w.initRocks // all that a state before version 3 can have
	if version >= 3 {
		w.fault = in.Text("failure")
		rocks = in.Len("rocks", w.interior())
	}
	for range rocks {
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
	delay := int(in.Int("delay", 0, maxPeriod))
	w.queue.Grow(delay)
	if !in.Bool("kind") {
		value.period = int32(in.Int("period", 1, maxPeriod))
		w.queue.Grow(int(value.period))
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
