package eruntic

import (
	"cmp"
	"slices"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

const (
	// stateVersion goes up when Save changes in any way but by a new counter.
	stateVersion = 2
	// countersInVersion1 is how many counters a state of version 1 has. It never changes.
	countersInVersion1 = 3
	// eventsInVersion1 is the same for the kinds of event, in the run and in each cell.
	eventsInVersion1 = 9
)

// counters lists the counts that are saved. A new one goes at the end.
func (t *tally) counters() []*int64 {
	return []*int64{&t.turns, &t.generations, &t.lastRefill, &t.removed}
}

// counters is a list apart from that of the tally, so that either can grow.
func (e *eventCounts) counters() []*int64 {
	counters := make([]*int64, eventKinds)
	for kind := range e {
		counters[kind] = &e[kind]
	}
	return counters
}

// Save writes each cell with its animals in order of arrival, then the markers,
// then the ids of the animals that have yet to act in this cycle.
func (w *world) Save(dst []byte) []byte {
	out := snapshot.Writer(dst)
	out.Version(stateVersion)
	out.Int(w.day, int64(w.lastID))
	out.Bool(w.inCycle)
	out.Rand(&w.rand)
	out.Counters(w.counters())
	out.Counters(w.events.counters())
	for i := range w.cells {
		c := &w.cells[i]
		out.Bool(c.planted)
		out.Int(c.rock, c.plant, int64(len(c.corpses)))
		out.Int(c.corpses...)
		out.Counters(c.events.counters())
		out.Int(c.animals)
		for a := c.first; a != nil; a = a.later {
			a.save(&out)
		}
	}
	markers := slices.DeleteFunc(slices.Clone(w.markers[w.expired:]), w.isRemoved)
	out.Int(int64(len(markers)))
	for _, m := range markers {
		out.Int(int64(m.cell), int64(m.number), m.dropped)
	}
	waiting := slices.DeleteFunc(slices.Clone(w.waiting), func(a *animal) bool { return a.dead })
	out.Int(int64(len(waiting)))
	for _, a := range waiting {
		out.Int(int64(a.id))
	}
	return out
}

func (a *animal) save(out *snapshot.Writer) {
	out.Int(int64(len(a.program)))
	out.Bytes(a.program)
	out.Int(int64(a.id), a.generation, a.energy, a.age)
	out.Int(int64(a.heading), int64(a.flag), a.attackedUntil, int64(a.next), int64(a.depth))
	out.Int(a.seenUntil[:]...)
	out.Bytes(a.memory[:])
	out.Bytes(a.stack[:a.depth])
}

// Load takes any state that some values could have made, since an intervention may have set others.
func (w *world) Load(state []byte) error {
	in := snapshot.NewReader(state)
	in.Version(stateVersion)
	w.wipe()
	w.day = in.Int("day", 0, w.days)
	w.lastID = engine.ID(in.Count("last id"))
	w.inCycle = in.Bool("phase")
	if w.day == w.days && w.inCycle {
		in.Fail("a cycle goes on after the last")
	}
	in.Rand(&w.rand)
	in.Counters(w.counters(), countersInVersion1)
	in.Counters(w.events.counters(), eventsInVersion1)
	for at := 0; at < len(w.cells) && in.Err() == nil; at++ {
		w.loadCell(in, int32(at))
	}
	for range in.Len("markers", len(state)) {
		w.loadMarker(in)
	}
	w.recountMarkers()
	slices.SortFunc(w.animals, func(a, b *animal) int { return cmp.Compare(a.id, b.id) })
	for range in.Len("waiting animals", len(w.animals)) {
		id := engine.ID(in.Count("id"))
		at, ok := slices.BinarySearchFunc(w.animals, id, func(a *animal, id engine.ID) int { return cmp.Compare(a.id, id) })
		if !ok {
			in.Fail("an animal that does not exist waits for its turn")
			break
		}
		w.waiting = append(w.waiting, w.animals[at])
	}
	return in.Finish()
}

func (w *world) loadMarker(in *snapshot.Reader) {
	m := marker{
		cell:    int32(in.Int("cell", 0, int64(len(w.cells)-1))),
		number:  digit(in.Int("marker", 0, digits-1)),
		dropped: in.Int("marker's day", 0, w.day),
	}
	if len(w.markers) > 0 && m.dropped < w.markers[len(w.markers)-1].dropped {
		in.Fail("a marker is older than it can be")
	}
	w.addMarker(m)
}

func (w *world) loadCell(in *snapshot.Reader, at int32) {
	c := &w.cells[at]
	c.planted = in.Bool("plant")
	c.rock = in.Int("rock", 0, maxSize)
	c.plant = in.Int("plant", 0, maxSize)
	for range in.Len("corpses", maxAnimals) {
		w.addCorpse(at, in.Int("corpse", 0, maxSize))
	}
	in.Counters(c.events.counters(), eventsInVersion1)
	for n := in.Len("animals", maxAnimals); n > 0 && in.Err() == nil; n-- {
		program := make(tree, in.Len("nodes", maxNodes))
		in.Bytes("program", program)
		if !program.valid() {
			in.Fail("a program is malformed")
			return
		}
		a := w.newAnimal(program)
		w.loadAnimal(in, a)
		w.enter(a, at)
		w.animals = append(w.animals, a)
	}
}

func (t tree) valid() bool {
	open := 1
	for _, atom := range t {
		if int(atom) >= len(soup) || open == 0 {
			return false
		}
		open += soup[atom].arity - 1
	}
	return open == 0
}

func (w *world) loadAnimal(in *snapshot.Reader, a *animal) {
	a.id = engine.ID(in.Int("id", 1, int64(w.lastID)))
	a.generation = in.Count("generation")
	a.energy = in.Int("energy", 0, maxAmount)
	a.age = in.Int("age", 0, maxAge)
	a.heading = uint8(in.Int("heading", 0, headings-1))
	a.flag = digit(in.Int("flag", 0, digits-1))
	a.attackedUntil = in.Count("memory")
	a.next = uint16(in.Int("place", 0, int64(len(a.code)-1)))
	a.depth = uint8(in.Int("depth", 0, int64(len(a.stack)-1)))
	for i := range a.seenUntil {
		a.seenUntil[i] = in.Count("memory")
	}
	in.Bytes("memory", a.memory[:])
	in.Bytes("stack", a.stack[:a.depth])
	if slices.Max(a.memory[:]) >= digits || slices.Max(a.stack[:]) >= digits {
		in.Fail("a value is not a digit")
	}
}
