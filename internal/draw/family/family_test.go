package family

import (
	"slices"
	"testing"

	"frobworld/engine"
)

// A clan makes up births for a tracker, all on one day until that is moved on.
type clan struct {
	*Tracker
	last engine.ID
	day  int64
}

func (c *clan) bear(count int, parents ...engine.ID) {
	var both [2]engine.ID
	copy(both[:], parents)
	for range count {
		c.last++
		c.Born(c.last, both, c.day, nil)
	}
}

func (c *clan) now() Census { return c.Shares(c.day).Now }

func TestAChildBelongsToItsFirstParentEvenAfterThatHasDied(t *testing.T) {
	c := &clan{Tracker: NewTracker()}
	c.bear(2)
	c.bear(3, 2, 1)
	c.Hold(1)
	c.Died(1, 0)
	c.bear(1, 1, 2)
	c.Release(1)
	now := c.now()
	if now.Founders != [Colours]engine.ID{1, 2} || now.Sizes != [Colours + 1]int64{1, 4} || now.Families != 2 {
		t.Errorf("the census is %+v", now)
	}
	const unknown = 99
	c.bear(1, unknown, 2)
	if now := c.now(); now.Sizes[1] != 5 {
		t.Errorf("a child whose first parent is unknown did not join its second: %+v", now)
	}
}

func TestLargeFamiliesGetAColourAndKeepIt(t *testing.T) {
	c := &clan{Tracker: NewTracker()}
	c.bear(1000)
	c.bear(1, 500)
	if now := c.now(); slices.Contains(now.Founders[:], 500) || now.Sizes[Other] != 993 {
		t.Fatalf("a family of two displaced one of one: %+v", now)
	}
	c.bear(99, 500)
	colour := c.members[500].family.colour
	for founder := engine.ID(600); founder < 700; founder++ {
		c.bear(int(founder)/20, founder)
	}
	if now := c.now(); colour == Other || now.Founders[colour] != 500 || now.Sizes[colour] != 101 {
		t.Errorf("the largest family had colour %d, and the census is %+v", colour, now)
	}
}

func TestAFreedColourGoesToTheLargestFamilyWithoutOne(t *testing.T) {
	c := &clan{Tracker: NewTracker()}
	c.bear(20)
	c.bear(1, 15)
	c.Died(3, 0)
	c.day++
	if now := c.now(); now.Founders != [Colours]engine.ID{1, 2, 15, 4, 5, 6, 7, 8} {
		t.Errorf("the census is %+v", now)
	}
}

func TestMemoryFollowsTheLiving(t *testing.T) {
	c := &clan{Tracker: NewTracker()}
	c.bear(1)
	for c.day = range 100_000 {
		parent := c.last
		c.Hold(parent)
		c.Died(parent, c.day)
		c.bear(1, parent*engine.ID(c.day%2)) // every other one is a new founder
		c.Release(parent)
	}
	past := c.Shares(c.day).Past
	if len(c.members) != 1 || len(c.families) != 1 || len(past) >= mostCensuses || past[len(past)-1].Day < 99_000 {
		t.Errorf("it keeps %d creatures, %d families and %d censuses", len(c.members), len(c.families), len(past))
	}
}
