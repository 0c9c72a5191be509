package family

import (
	"slices"

	"frobworld/engine"
)

// A Census is the size of each coloured family at the end of a day.
type Census struct {
	Day      int64
	Founders [Colours]engine.ID // of the family that has each colour; 0 where it is free
	Sizes    [Colours + 1]int64 // by colour, and last all other families together
	Families int64              // how many have a living member
}

// Living returns the number of creatures.
func (c *Census) Living() (total int64) {
	for _, size := range c.Sizes {
		total += size
	}
	return total
}

// Shares are how the families have fared. They do not change once made.
type Shares struct {
	Since int64    // the day whose living are the founders: 0 unless the world was loaded
	Past  []Census // evenly spaced, from that day on
	Now   Census
}

// A history is censuses that are spaced further apart as the run grows.
// It only ever appends to its list or replaces it, so Shares can keep that.
type history struct {
	first, every int64
	censuses     []Census
}

const mostCensuses = 256

func (h *history) due() int64 { return h.first + h.every*int64(len(h.censuses)) }

func (h *history) add(census Census) {
	h.censuses = append(h.censuses, census)
	if len(h.censuses) < mostCensuses {
		return
	}
	kept := make([]Census, 0, mostCensuses)
	for i := 0; i < len(h.censuses); i += 2 {
		kept = append(kept, h.censuses[i])
	}
	h.censuses = kept
	h.every *= 2
}

// reach ends the days before a given one. It comes ahead of each birth and death, so the run never
// has to stop for a census. Nothing changes between those, so it may be called at any other time too.
func (t *Tracker) reach(day int64) {
	if day <= t.today {
		return
	}
	t.today = day
	t.giveFreeColours()
	for t.history.due() < day {
		t.history.add(t.census(t.history.due()))
	}
}

func (t *Tracker) census(day int64) Census {
	census := Census{Day: day, Families: int64(len(t.families))}
	census.Sizes[Other] = t.living
	for colour, f := range t.coloured {
		if f != nil {
			census.Founders[colour] = f.founder
			census.Sizes[colour] = f.living
			census.Sizes[Other] -= f.living
		}
	}
	return census
}

// Shares returns the families up to the day that the world is on.
func (t *Tracker) Shares(today int64) *Shares {
	t.reach(today)
	return &Shares{Since: t.history.first, Past: slices.Clip(t.history.censuses), Now: t.census(today)}
}

// Since returns the day whose living are the founders.
func (t *Tracker) Since() int64 { return t.history.first }
