package evolve

import (
	"image"
	"math"

	"frobworld/internal/lang/kforth"
)

// What LOOK calls things.
const (
	seenCell    = 1
	seenSpore   = 2
	seenOrganic = 4
	seenBarrier = 8
	seenSelf    = 16

	cellStrainBit  = 32  // that of strain 0
	sporeStrainBit = 128 // two places higher, as in the original
)

// strainOn returns the strain of a cell or a spore, and nil for anything else.
func (w *world) strainOn(s *square) *strain {
	switch s.kind {
	case cellKind:
		return s.cell.organism.strain
	case sporeKind:
		return w.strains[s.strain]
	default:
		return nil
	}
}

// seenAs is what LOOK calls each kind of square. strainBits is what it may add for strain 0.
var (
	seenAs     = [8]int16{barrier: seenBarrier, organic: seenOrganic, sporeKind: seenSpore, cellKind: seenCell, edge: seenBarrier}
	strainBits = [8]int16{sporeKind: sporeStrainBit, cellKind: cellStrainBit}
)

// sees returns what an organism's LOOK calls a square.
func (o *organism) sees(t tag) int16 {
	what := seenAs[t.kind()] | seenSelf*kforth.Truth(t == o.tag)
	if o.strain.look.has(lookStrainBits) {
		what |= strainBits[t.kind()] << t.strain()
	}
	return what
}

// measure returns the size and the energy of what a ray has met. Barriers and the organism's own cells have neither.
func (w *world) measure(o *organism, r *ray) (size, energy int) {
	s := &w.squares[r.square]
	switch {
	case s.kind == organic, s.kind == sporeKind:
		return 1, int(s.energy)
	case s.kind == cellKind && r.tag != o.tag:
		return len(s.cell.organism.cells), int(s.cell.organism.energy)
	}
	return 0, 0
}

// look carries out LOOK, SIZE and TEMPERATURE.
func (w *world) look(c *cell, op kforth.Op, way image.Point) (reading, distance int16) {
	if way == (image.Point{}) {
		return 0, 0
	}
	o := c.organism
	r := w.cast(c.at, way, w.sight(o, o.strain.look))
	if op == kforth.Look {
		return o.sees(r.tag), int16(r.length)
	}
	size, energy := w.measure(o, &r)
	if op == kforth.Size {
		return capped(size), int16(r.length)
	}
	return capped(energy), int16(r.length)
}

// search returns the offset of the best thing on the eight rays that fits a mask. The earliest wins a tie.
func (w *world) search(c *cell, op kforth.Op, mask int16) image.Point {
	if mask == 0 {
		return image.Point{}
	}
	o := c.organism
	rays := &w.scratch.rays
	w.castAll(rays, c.at, w.sight(o, o.strain.look))
	first := w.rand.Between(0, 7)

	// A rank is a score, with the ray's turn in the lowest bits. So max finds the best one, with no branch.
	const unfit = math.MinInt64
	best := int64(unfit)
	for turn := range rays {
		r := &rays[(first+turn)&7]
		rank := int64(w.score(o, op, r))<<3 + int64(7-turn)
		if o.sees(r.tag)&mask == 0 {
			rank = unfit
		}
		best = max(best, rank)
	}
	if best == unfit {
		return image.Point{}
	}
	heading := (first + 7 - int(best&7)) & 7
	return compass[heading].Mul(rays[heading].length)
}

func (w *world) score(o *organism, op kforth.Op, r *ray) int {
	switch op {
	case kforth.Nearest:
		return -r.length
	case kforth.Farthest:
		return r.length
	}
	size, energy := w.measure(o, r)
	switch op {
	case kforth.Biggest:
		return size
	case kforth.Smallest:
		return -size
	case kforth.Hottest:
		return energy
	default:
		return -energy
	}
}
