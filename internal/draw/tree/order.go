package tree

import "slices"

// An order is the creatures from top to bottom, such that relatives are neighbours and no lines cross.
type order struct {
	slots int
	slot  []int // of each creature that has one of its own
}

// arrange gives a slot to each creature whose line has an end. A family has a block of slots. Each
// child in turn takes its own block from the top or the bottom of that, and the parent gets what is left.
func (f *Figure) arrange() order {
	sizes := make([]int, len(f.Creatures))
	for i, c := range slices.Backward(f.Creatures) {
		if f.hasSlot(i) {
			sizes[i]++
		}
		if c.Parent >= 0 {
			sizes[c.Parent] += sizes[i]
		}
	}
	o := order{slot: make([]int, len(f.Creatures))} // until the end, the top of what is left of each block
	for i, c := range f.Creatures {
		if c.Parent < 0 {
			o.slot[i] = o.slots
			o.slots += sizes[i]
			continue
		}
		sizes[c.Parent] -= sizes[i]
		o.slot[i] = o.slot[c.Parent]
		if i%2 == 0 { // taking turns keeps the trunk near the middle
			o.slot[c.Parent] += sizes[i]
		} else {
			o.slot[i] += sizes[c.Parent]
		}
	}
	return o
}

func (f *Figure) hasSlot(creature int) bool { return f.WholeLives || f.Creatures[creature].Alive }
