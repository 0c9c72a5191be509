// Package family follows the founder families of a run. A founder is a creature
// without a parent, and a child belongs to the family of its first parent.
// What it keeps follows the living, and is no part of the world's state.
package family

import (
	"slices"

	"frobworld/engine"
)

// Colours is how many families are told apart at one time.
const Colours = 8

// Other stands for the colour of a family that has none of its own.
const Other = Colours

// A Tracker is an [engine.Registry] that knows each creature's family.
type Tracker struct {
	members  map[engine.ID]member
	coloured [Colours]*family      // nil where a colour is free
	living   int64                 // creatures
	families map[engine.ID]*family // those that have a living member, by founder
	today    int64
	history  history
}

// A member is a creature that is alive, or that may yet get a child.
type member struct {
	family *family
	holds  int32
	alive  bool
}

type family struct {
	founder engine.ID
	living  int64
	colour  int
}

// NewTracker returns a tracker for a world that is about to be reset.
func NewTracker() *Tracker {
	return &Tracker{members: map[engine.ID]member{}, families: map[engine.ID]*family{}, history: history{every: 1}}
}

// FromLiving returns a tracker for a world whose past is unknown. Each living creature founds a family.
func FromLiving(model *engine.Model, world engine.World) *Tracker {
	t := NewTracker()
	today := dayOf(world)
	t.today = today
	t.history.first = today
	for _, id := range Living(model, world) {
		t.Born(id, [2]engine.ID{}, today, nil)
	}
	return t
}

// dayOf returns the day that a world is on, without moving it.
func dayOf(world engine.World) int64 { return world.Advance(0, 0).Day }

// Living lists the creatures of a world, in the order of their ids.
func Living(model *engine.Model, world engine.World) []engine.ID {
	creatureOf := creatures(world)
	var living []engine.ID
	var row []engine.Thing
	for y := range model.Grid.Height {
		row = world.View(engine.Sight{Area: model.Grid.Row(y)}, row[:0])
		for _, thing := range row {
			if model.Groups[thing.Group].HasTraits {
				living = append(living, creatureOf(thing))
			}
		}
	}
	slices.Sort(living)
	return slices.Compact(living)
}

// creatures returns a function that gives the creature that a thing is, or is part of.
func creatures(world engine.World) func(engine.Thing) engine.ID {
	if composite, ok := engine.As[engine.Composite](world); ok {
		return composite.Owner
	}
	return func(thing engine.Thing) engine.ID { return thing.ID }
}

// Paint replaces the Trait of each creature in view with the colour of its family.
func (t *Tracker) Paint(model *engine.Model, world engine.World, things []engine.Thing) {
	t.reach(dayOf(world))
	creatureOf := creatures(world)
	for i := range things {
		thing := &things[i]
		if !model.Groups[thing.Group].HasTraits {
			continue
		}
		thing.Trait = Other
		if m, known := t.members[creatureOf(*thing)]; known {
			thing.Trait = float32(m.family.colour)
		}
	}
}

// Born adds a creature to its family.
func (t *Tracker) Born(id engine.ID, parents [2]engine.ID, day int64, _ []engine.Value) {
	t.reach(day)
	f := t.familyOf(parents)
	if f == nil {
		f = &family{founder: id, colour: Other}
	}
	t.members[id] = member{family: f, alive: true}
	t.grow(f)
	if f.colour == Other {
		t.offerColour(f)
	}
}

// familyOf returns the family of the first parent that is known, or nil. One
// is unknown only if it died before the world was loaded.
func (t *Tracker) familyOf(parents [2]engine.ID) *family {
	for _, parent := range parents {
		if m, known := t.members[parent]; known {
			return m.family
		}
	}
	return nil
}

func (t *Tracker) grow(f *family) {
	if f.living == 0 {
		t.families[f.founder] = f
	}
	f.living++
	t.living++
}

// offerColour gives a family a free colour, or else that of the smallest
// coloured family if it is over twice as large. The margin keeps colours from
// passing to and fro between families of about one size.
func (t *Tracker) offerColour(f *family) {
	smallest := 0
	for colour, holder := range t.coloured {
		if holder == nil {
			t.give(colour, f)
			return
		}
		if holder.living < t.coloured[smallest].living {
			smallest = colour
		}
	}
	if loser := t.coloured[smallest]; f.living > 2*loser.living {
		loser.colour = Other
		t.give(smallest, f)
	}
}

// giveFreeColours gives each free colour to the largest family without one, and in a tie to the oldest.
func (t *Tracker) giveFreeColours() {
	for colour, holder := range t.coloured {
		if holder != nil {
			continue
		}
		var best *family
		for _, f := range t.families {
			if f.colour == Other && (best == nil || f.outranks(best)) {
				best = f
			}
		}
		if best == nil {
			return
		}
		t.give(colour, best)
	}
}

func (f *family) outranks(other *family) bool {
	return f.living > other.living || f.living == other.living && f.founder < other.founder
}

func (t *Tracker) give(colour int, f *family) {
	t.coloured[colour] = f
	f.colour = colour
}

// Died takes a creature from its family, whose colour is free once it has died out.
func (t *Tracker) Died(id engine.ID, day int64) {
	m := t.members[id]
	if !m.alive {
		return
	}
	t.reach(day)
	m.alive = false
	t.update(id, m)
	f := m.family
	f.living--
	t.living--
	if f.living > 0 {
		return
	}
	delete(t.families, f.founder)
	if f.colour != Other {
		t.coloured[f.colour] = nil
		f.colour = Other
	}
}

// Hold remembers a creature's family beyond its death.
func (t *Tracker) Hold(id engine.ID) {
	if m, known := t.members[id]; known {
		m.holds++
		t.update(id, m)
	}
}

// Release undoes a Hold. It ignores one from before the world was loaded.
func (t *Tracker) Release(id engine.ID) {
	if m := t.members[id]; m.holds > 0 {
		m.holds--
		t.update(id, m)
	}
}

// update stores a member, or forgets it if it can have no more children.
func (t *Tracker) update(id engine.ID, m member) {
	if m.alive || m.holds > 0 {
		t.members[id] = m
	} else {
		delete(t.members, id)
	}
}
