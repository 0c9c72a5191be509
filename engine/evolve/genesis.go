package evolve

import (
	"errors"
	"fmt"
	"image"
	"iter"

	"frobworld/params"
)

// A founder's place does not depend on the seed, so it is found with the laws.
type founder struct {
	at     image.Point
	strain *strain
	energy int32
}

const founderSpacing = 5

func (w *world) Reset(seed int64) {
	w.wipe()
	w.rand.Seed(seed)
	w.seed = int64(uint32(seed))
	for _, at := range w.barriers {
		w.put(at, square{kind: barrier})
	}
	for _, f := range w.founders {
		w.create(f.strain, f.strain.program.Share(), f.energy, f.at, 0, descent{})
	}
	w.layTerrain()
	w.rewindDay()
}

func (l *laws) placeFounders(p *params.Preset) error {
	taken := map[image.Point]bool{}
	for _, at := range l.barriers {
		taken[at] = true
	}
	site := siteFinder{bounds: l.grid.Bounds(), taken: taken, full: map[image.Point]bool{}}
	for i, s := range l.enabled {
		for n, wanted := range spiral(l.startPoint(i), s.population) {
			at, ok := site.find(wanted)
			if !ok {
				return p.Blame(fmt.Errorf("the founders of [%s] do not fit in %d x %d squares; use fewer, or a larger world",
					s.entry, l.grid.Width, l.grid.Height),
					s.entry+".population", "WORLD_WIDTH", "WORLD_HEIGHT", "OVAL_BARRIER")
			}
			f := founder{at, s, int32(s.energy / s.population)}
			if n == 0 {
				f.energy += int32(s.energy % s.population)
			}
			taken[at] = true
			l.founders = append(l.founders, f)
		}
	}
	if len(l.founders) == 0 && (len(l.enabled) == 0 || !brings(p, cellGroup)) {
		const message = "no strain has founders; give an enabled one a population, energy and a program, or add some by an intervention"
		return p.Blame(errors.New(message), "strains.0.population", "strains.0.enabled")
	}
	if site.strays > 0 {
		l.warn("the spiral has no room for %d of the founders, which the original would lose; here they start on other free squares", site.strays)
	}
	return nil
}

// startPoint returns the middle of the founders of the i-th enabled strain.
func (l *laws) startPoint(i int) image.Point {
	size := l.grid.Bounds().Max
	middle := size.Div(2)
	if len(l.enabled) == 1 {
		return middle
	}
	west := size.X / 4
	east := size.X - west
	north := size.Y / 4
	south := size.Y - north
	return []image.Point{
		{middle.X, north}, {middle.X, south}, {west, middle.Y}, {east, middle.Y},
		{west, north}, {east, north}, {west, south}, {east, south},
	}[i]
}

// spiral yields count points on a square spiral, whose legs have 1, 3, 4, 5... hops.
func spiral(at image.Point, count int) iter.Seq2[int, image.Point] {
	return func(yield func(int, image.Point) bool) {
		hop := image.Pt(founderSpacing, 0)
		left := 1
		nextLeg := 3
		for n := 0; n < count && yield(n, at); n++ {
			at = at.Add(hop)
			left--
			if left == 0 {
				hop = image.Pt(-hop.Y, hop.X)
				left = nextLeg
				nextLeg++
			}
		}
	}
}

// A siteFinder moves a founder whose square is taken or off the grid.
type siteFinder struct {
	bounds      image.Rectangle
	taken, full map[image.Point]bool // full has the starts from which the original's search has failed
	scanned     int                  // squares, row by row, that are known to be taken
	strays      int
}

// find searches along eight lines, as the original does, and then row by row.
func (f *siteFinder) find(start image.Point) (image.Point, bool) {
	size := f.bounds.Max
	if start.X >= size.X || start.Y >= size.Y {
		start = size.Div(2)
	}
	for _, way := range []image.Point{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
		// A start to the west or north of the grid may lead into it.
		inReach := func(at image.Point) bool {
			return at.X < size.X && at.Y < size.Y && (at.X >= 0 || way.X > 0) && (at.Y >= 0 || way.Y > 0)
		}
		for at := start; !f.full[start] && inReach(at); at = at.Add(way.Mul(founderSpacing)) {
			if at.In(f.bounds) && !f.taken[at] {
				return at, true
			}
		}
	}
	f.full[start] = true
	f.strays++
	for ; f.scanned < size.X*size.Y; f.scanned++ {
		if at := image.Pt(f.scanned%size.X, f.scanned/size.X); !f.taken[at] {
			return at, true
		}
	}
	return start, false
}
