package eruntic

import (
	"cmp"
	"slices"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

func (t *tally) counters() []*int64 {
	counters := []*int64{&t.turns, &t.generations, &t.lastRefill}
	for e := range t.events {
		counters = append(counters, &t.events[e])
	}
	return counters
}

// Save writes each cell with its animals in order of arrival, then the markers,
// then the ids of the animals that have yet to act in this cycle.
func (w *world) Save(dst []byte) []byte {
	out := snapshot.Writer(dst)
	out.Int(w.day, int64(w.lastID))
	out.Bool(w.inCycle)
	out.Rand(&w.rand)
	out.Counters(w.counters())
	for i := range w.cells {
		c := &w.cells[i]
		out.Bool(c.planted)
		out.Int(c.rock, c.plant, int64(len(c.corpses)))
		out.Int(c.corpses...)
		out.Int(c.events[:]...)
		out.Int(int64(len(c.animals)))
		for _, a := range c.animals {
			a.save(&out)
		}
	}
	out.Int(int64(len(w.markers) - w.first))
	for _, m := range w.markers[w.first:] {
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
	out.Int(int64(a.id), a.generation, a.energy, a.age, int64(a.heading), int64(a.flag), a.attackedUntil, int64(a.next), int64(a.depth))
	out.Int(a.seenUntil[:]...)
	out.Bytes(a.memory[:])
	out.Bytes(a.stack[:a.depth])
}

func (w *world) Load(state []byte) error {
	in := snapshot.NewReader(state)
	w.wipe()
	w.day, w.lastID, w.inCycle = in.Int("day", 0, w.days), engine.ID(in.Count("last id")), in.Bool("phase")
	if w.day == w.days && w.inCycle {
		in.Fail("a cycle goes on after the last")
	}
	in.Rand(&w.rand)
	in.Counters(w.counters())
	for at := 0; at < len(w.cells) && in.Err() == nil; at++ {
		w.loadCell(in, int32(at))
	}
	for range in.Len("markers", len(state)) {
		w.addMarker(marker{int32(in.Int("cell", 0, int64(len(w.cells)-1))), digit(in.Int("marker", 0, digits-1)), in.Int("marker's day", 0, w.day)})
		if m := w.markers[len(w.markers)-1]; w.pileSize(pile{1, m.dropped}) <= 0 || len(w.markers) > 1 && m.dropped < w.markers[len(w.markers)-2].dropped {
			in.Fail("a marker is older than it can be")
		}
	}
	if slices.ContainsFunc(w.cells, func(c cell) bool { return w.freeSpace(&c) < 0 }) {
		in.Fail("a cell is overfull")
	}
	slices.SortFunc(w.animals, func(a, b *animal) int { return cmp.Compare(a.id, b.id) })
	for range in.Len("waiting animals", len(w.animals)) {
		at, ok := slices.BinarySearchFunc(w.animals, engine.ID(in.Count("id")), func(a *animal, id engine.ID) int { return cmp.Compare(a.id, id) })
		if !ok {
			in.Fail("an animal that does not exist waits for its turn")
			break
		}
		w.waiting = append(w.waiting, w.animals[at])
	}
	return in.Finish()
}

func (w *world) loadCell(in *snapshot.Reader, at int32) {
	c := &w.cells[at]
	c.planted, c.rock, c.plant = in.Bool("plant"), in.Int("rock", 0, w.kindCap), in.Int("plant", 0, w.kindCap)
	for range in.Len("corpses", maxAnimals) {
		w.addCorpse(at, in.Int("corpse", 0, w.animalSize))
	}
	for e := range c.events {
		c.events[e] = in.Count("counter")
	}
	for n := in.Len("animals", maxAnimals); n > 0 && in.Err() == nil; n-- {
		program := make(tree, in.Len("nodes", maxNodes))
		if in.Bytes("program", program); !program.valid() {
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
	a.id, a.generation, a.energy, a.age = engine.ID(in.Int("id", 1, int64(w.lastID))), in.Count("generation"), in.Int("energy", 0, w.stomach), in.Int("age", 0, w.maxAge)
	a.heading, a.flag, a.attackedUntil = uint8(in.Int("heading", 0, headings-1)), digit(in.Int("flag", 0, digits-1)), in.Count("memory")
	a.next, a.depth = uint16(in.Int("place", 0, int64(len(a.code)-1))), uint8(in.Int("depth", 0, int64(len(a.stack)-1)))
	for i := range a.seenUntil {
		a.seenUntil[i] = in.Count("memory")
	}
	in.Bytes("memory", a.memory[:])
	if in.Bytes("stack", a.stack[:a.depth]); slices.Max(a.memory[:]) >= digits || slices.Max(a.stack[:]) >= digits {
		in.Fail("a value is not a digit")
	}
}
