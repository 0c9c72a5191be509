package family

import (
	"math"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

// Save writes the tracker for a rewind. That never goes to a file, so the members are in no order.
func (t *Tracker) Save(out *snapshot.Writer) {
	out.Int(int64(len(t.members)))
	for id, m := range t.members {
		out.Int(int64(id), int64(m.family.founder), int64(m.family.colour), int64(m.holds))
		out.Bool(m.alive)
	}
	out.Int(t.today, t.history.first, t.history.every, int64(len(t.history.censuses)))
	for _, census := range t.history.censuses {
		out.Int(census.Day, census.Families)
		out.Int(census.Sizes[:]...)
		for _, founder := range census.Founders {
			out.Int(int64(founder))
		}
	}
}

// Load reads what Save wrote.
func Load(in *snapshot.Reader) *Tracker {
	t := NewTracker()
	families := map[engine.ID]*family{}
	for range in.Len("creatures", math.MaxInt32) {
		id := readID(in)
		founder := readID(in)
		if families[founder] == nil {
			families[founder] = &family{founder: founder}
		}
		f := families[founder]
		f.colour = int(in.Int("colour", 0, Other))
		if f.colour != Other {
			t.coloured[f.colour] = f
		}
		m := member{family: f, holds: int32(in.Count("holds")), alive: in.Bool("life")}
		t.members[id] = m
		if m.alive {
			t.grow(f)
		}
	}
	t.today = in.Count("day")
	t.history.first = in.Count("day")
	t.history.every = in.Int("days between censuses", 1, math.MaxInt64)
	for range in.Len("censuses", mostCensuses) {
		t.history.censuses = append(t.history.censuses, readCensus(in))
	}
	return t
}

func readCensus(in *snapshot.Reader) Census {
	census := Census{Day: in.Count("day"), Families: in.Count("families")}
	for i := range census.Sizes {
		census.Sizes[i] = in.Count("size")
	}
	for i := range census.Founders {
		census.Founders[i] = readID(in)
	}
	return census
}

func readID(in *snapshot.Reader) engine.ID {
	return engine.ID(in.Int("id", math.MinInt64, math.MaxInt64))
}
