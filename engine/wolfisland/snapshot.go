package wolfisland

import (
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

const (
	// stateVersion goes up when Save changes in any way but by a new counter.
	stateVersion = 2
	// countersInVersion1 is how many counters each herd in a state of version 1 has. It never changes.
	countersInVersion1 = 4
)

// counters lists the counts that are saved. A new one goes at the end.
func (h *herd) counters() []*int64 {
	return []*int64{&h.births, &h.deaths[starved], &h.deaths[aged], &h.deaths[eaten], &h.deaths[removed]}
}

// Save writes the living in order. Of the species whose turn it is, those that
// have acted, those that have not, and the newborns are three lists.
func (w *world) Save(dst []byte) []byte {
	out := snapshot.Writer(dst)
	out.Version(stateVersion)
	out.Int(w.day, int64(w.phase), int64(w.lastID))
	out.Bool(w.crowded)
	out.Rand(&w.rand)
	for cell := range w.grass {
		out.Int(int64(w.grass[cell]), int64(w.scent[cell]))
	}
	for s := range species(2) {
		out.Counters(w.herds[s].counters())
		lists := [][]*animal{w.lists[s]}
		if w.phase == haresTurn+phase(s) {
			lists = [][]*animal{w.lists[s][:w.cursor], w.lists[s][w.cursor:], w.newborns}
		}
		for _, list := range lists {
			list = slices.DeleteFunc(slices.Clone(list), func(a *animal) bool { return a.dead })
			out.Int(int64(len(list)))
			for _, a := range list {
				out.Int(int64(a.id), int64(a.father), int64(a.cell), int64(a.age), int64(a.health), int64(a.dueIn))
				out.Bool(a.female)
			}
		}
	}
	return out
}

// Load takes any state that some values could have made, since an intervention may have set others.
func (w *world) Load(state []byte) error {
	in := snapshot.NewReader(state)
	in.Version(stateVersion)
	w.wipe()
	w.day = in.Int("day", 0, w.days)
	w.phase = phase(in.Int("phase", int64(growing), int64(wolvesTurn)))
	if w.day == w.days && w.phase != growing {
		in.Fail("a step goes on after the last")
	}
	w.lastID = engine.ID(in.Count("last id"))
	w.crowded = in.Bool("crowding")
	in.Rand(&w.rand)
	for cell := range w.grass {
		w.grass[cell] = int32(in.Int("grass", 0, maxValue))
		w.scent[cell] = int32(in.Int("scent", 0, maxScent))
	}
	for s := range species(2) {
		in.Counters(w.herds[s].counters(), countersInVersion1)
		w.lists[s] = w.loadAnimals(in, s, w.lists[s])
		if w.phase == haresTurn+phase(s) {
			w.cursor = len(w.lists[s])
			w.lists[s] = w.loadAnimals(in, s, w.lists[s])
			w.newborns = w.loadAnimals(in, s, w.newborns)
		}
	}
	w.settle()
	return in.Finish()
}

func (w *world) loadAnimals(in *snapshot.Reader, s species, list []*animal) []*animal {
	for count := in.Len("animals", maxAnimals); count > 0 && in.Err() == nil; count-- {
		a := w.pool.Get()
		*a = animal{
			species: s,
			id:      engine.ID(in.Int("id", 1, int64(w.lastID))),
			father:  engine.ID(in.Int("father", 0, int64(w.lastID))),
			cell:    int32(in.Int("cell", 0, int64(len(w.grass)-1))),
			age:     int32(in.Int("age", 0, math.MaxInt32/2)),
			health:  int32(in.Int("health", 1, maxValue)),
			dueIn:   int32(in.Int("pregnancy", 0, maxValue)),
			female:  in.Bool("sex"),
		}
		list = append(list, a)
		w.herds[s].alive++
	}
	return list
}
