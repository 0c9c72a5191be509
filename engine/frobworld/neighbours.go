package frobworld

import "math/bits"

// What lies round a being is as good as random, so no processor could predict
// a branch on it. The code here works on bits and tables instead.

// A neighbourhood is what lies in each direction from a cell, two bits each.
type neighbourhood uint8

func (w *world) around(cell int) neighbourhood {
	k := w.kinds
	row := w.grid.Width
	return neighbourhood(k[cell-row]<<(2*north) | k[cell+row]<<(2*south) | k[cell+1]<<(2*east) | k[cell-1]<<(2*west))
}

func (n neighbourhood) toThe(direction int) kind { return kind(n>>(2*direction)) % kinds }

// A directionSet has a bit for each direction.
type directionSet uint8

func (n neighbourhood) where(k kind) (set directionSet) {
	for direction := range directions {
		set |= bit(n.toThe(direction) == k) << direction
	}
	return set
}

func bit(b bool) directionSet {
	if b {
		return 1
	}
	return 0
}

func (s directionSet) count() int { return bits.OnesCount8(uint8(s)) }

// nth returns the direction that has n others of the set before it.
func (s directionSet) nth(n int) int {
	s &= s - bit(n > 0)
	s &= s - bit(n > 1)
	s &= s - bit(n > 2)
	return bits.TrailingZeros8(uint8(s))
}
