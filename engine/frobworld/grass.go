package frobworld

import "math/bits"

// grassJustGrows pays a grass's tax (S.7.1.1), and reports whether that is the
// whole of its turn. It is apart from grassTurn so that the compiler inlines
// this, the commonest event, into the day's loop.
func (w *world) grassJustGrows(g *body) bool {
	g.mass -= int64(w.grassTax[g.period])
	return g.mass > 0 && g.mass < w.grassSplitMass
}

// grassTurn finishes the turn of a grass that its tax has left with no mass, or
// with enough to split (S.7.1.2, S.3.3.3). It reports whether the grass lives.
func (w *world) grassTurn(b *being) bool {
	g := &b.Value
	if g.mass <= 0 {
		w.remove(b)
		return false
	}
	around := w.around(int(g.cell))
	open := around.where(empty)
	if open == 0 || around.where(grass).count() >= w.grassCrowdLimit {
		g.mass, g.period = w.grassBirthMass, w.grassBackoff[g.period]
		return true
	}
	direction := open.nth(w.rand.Below(open.count()))
	gift := share(g.mass, w.grassBirthPercent)
	g.mass -= gift
	w.addGrass(int(g.cell)+w.steps[direction], gift)
	return true
}

func (w *world) addGrass(cell int, mass int64) {
	w.add(grass, body{mass: mass, cell: int32(cell), period: w.grassPeriod}, w.rand.Below(int(w.grassPeriod)+1))
}

// A directionSet has a bit for each direction. Neighbours are as good as
// random, so working on bits is much faster than a branch for each.
type directionSet uint8

func (n neighbourhood) where(k kind) directionSet {
	return bit(n.north == k)<<north | bit(n.south == k)<<south | bit(n.east == k)<<east | bit(n.west == k)<<west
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
