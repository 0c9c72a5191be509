package evolve

import (
	"image"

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

// ray returns the first thing that a cell can see along one of the eight ways, and how far off it is.
func (w *world) ray(c *cell, way image.Point, seesSelf bool) (s *square, distance int) {
	return w.cast(c, way, seesSelf, w.anyInvisible)
}

func (w *world) cast(c *cell, way image.Point, seesSelf, passesInvisible bool) (s *square, distance int) {
	for at := c.at; ; {
		gap := w.gap(at, way)
		at = at.Add(way.Mul(gap))
		distance += gap
		s = w.square(at)
		if s.kind == cellKind && s.cell.organism == c.organism && !seesSelf {
			continue
		}
		if !passesInvisible || !w.invisible(s) {
			return s, distance
		}
	}
}

func (w *world) invisible(s *square) bool {
	owner := w.strainOn(s)
	return owner != nil && owner.look.has(lookInvisible)
}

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

// A sighting is a square as an organism sees it.
type sighting struct {
	what         int16
	size, energy int
}

func (o *organism) sees(s *square) (seen sighting) {
	var strainBit int16
	switch {
	case s.kind == organic:
		return sighting{seenOrganic, 1, int(s.energy)}
	case s.kind == sporeKind:
		seen = sighting{seenSpore, 1, int(s.energy)}
		strainBit = sporeStrainBit << s.strain
	case s.kind != cellKind:
		return sighting{what: seenBarrier}
	case s.cell.organism == o:
		seen = sighting{what: seenSelf | seenCell}
		strainBit = cellStrainBit << o.strain.number
	default:
		other := s.cell.organism
		seen = sighting{seenCell, len(other.cells), int(other.energy)}
		strainBit = cellStrainBit << other.strain.number
	}
	if o.strain.look.has(lookStrainBits) {
		seen.what |= strainBit
	}
	return seen
}

// look carries out LOOK, SIZE and TEMPERATURE.
func (w *world) look(c *cell, op kforth.Op, way image.Point) (reading, distance int16) {
	if way == (image.Point{}) {
		return 0, 0
	}
	s, far := w.ray(c, way, c.organism.strain.look.has(blockedBySelf))
	seen := c.organism.sees(s)
	switch op {
	case kforth.Size:
		return capped(seen.size), int16(far)
	case kforth.Temperature:
		return capped(seen.energy), int16(far)
	default:
		return seen.what, int16(far)
	}
}

// search returns the offset of the best thing on the eight rays that fits a mask. The earliest wins a tie.
func (w *world) search(c *cell, op kforth.Op, mask int16) (found image.Point) {
	if mask == 0 {
		return found
	}
	first := w.rand.Between(0, 7)
	best := 0
	seesSelf := c.organism.strain.look.has(blockedBySelf)
	for i := range compass {
		way := compass[(first+i)&7]
		s, distance := w.ray(c, way, seesSelf)
		seen := c.organism.sees(s)
		if seen.what&mask == 0 {
			continue
		}
		if score := seen.score(op, distance); found == (image.Point{}) || score > best {
			found = way.Mul(distance)
			best = score
		}
	}
	return found
}

func (s sighting) score(op kforth.Op, distance int) int {
	switch op {
	case kforth.Nearest:
		return -distance
	case kforth.Farthest:
		return distance
	case kforth.Biggest:
		return s.size
	case kforth.Smallest:
		return -s.size
	case kforth.Hottest:
		return s.energy
	default:
		return -s.energy
	}
}
