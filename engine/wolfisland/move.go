package wolfisland

import (
	"image"
	"math"
)

// steps are the moves, of which the last four are diagonal.
var steps = [...]image.Point{{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}

func (w *world) move(a *animal) {
	at := image.Pt(w.grid.XY(int(a.cell)))
	target := at
	pull := 0
	switch w.natures[a.species].movement {
	case byWeights:
		target = w.bestCell(a, at)
		pull = 1
	case toNearest:
		target, pull = w.nearestInterest(a, at)
	case atRandom: // nothing pulls it
	}
	to := w.step(at, target, pull)
	a.cell = int32(w.grid.Cell(to.X, to.Y))
	if a.species == hare {
		w.scent[a.cell] = w.scentMax
	}
}

// step returns the move that ends closest to the target if pull is 1, furthest
// from it if -1, and any move if 0. It draws among equals.
func (w *world) step(at, target image.Point, pull int) image.Point {
	moves := steps[:5]
	if w.diagonal {
		moves = steps[:]
	}
	var best [len(steps)]image.Point
	n := 0
	least := math.MaxInt
	for _, step := range moves {
		to := at.Add(step)
		cost := pull * (abs(to.X-target.X) + abs(to.Y-target.Y))
		if !to.In(w.grid.Bounds()) || cost > least {
			continue
		}
		if cost < least {
			n = 0
			least = cost
		}
		best[n] = to
		n++
	}
	return best[w.among(n)]
}

// among picks one of n equals, and draws only if there is a choice.
func (w *world) among(n int) int {
	if n == 1 {
		return 0
	}
	return w.rand.Below(n)
}

func abs(n int) int { return max(n, -n) }

func (w *world) distance(a, b image.Point) int {
	if w.diagonal {
		return max(abs(a.X-b.X), abs(a.Y-b.Y))
	}
	return abs(a.X-b.X) + abs(a.Y-b.Y)
}

// A span is the visible cells of one row, from left up to but not including right.
type span struct{ y, left, right int }

// field returns what is within sight, row by row. It is good until the next call.
func (w *world) field(at image.Point, sight int) []span {
	spans := w.chart.spans[:0]
	for y := max(at.Y-sight, 0); y <= min(at.Y+sight, w.grid.Height-1); y++ {
		reach := sight
		if !w.diagonal {
			reach -= abs(y - at.Y)
		}
		spans = append(spans, span{y, max(at.X-reach, 0), min(at.X+reach+1, w.grid.Width)})
	}
	w.chart.spans = spans
	return spans
}

// nearestInterest is the article's first reasoning animal: it flees the nearest
// predator, or else makes for the nearest food if hungry and the nearest mate if not.
func (w *world) nearestInterest(a *animal, at image.Point) (target image.Point, pull int) {
	n := &w.natures[a.species]
	field := w.field(at, n.sight)
	r := rolesFor(a.species, w.suitor(a))
	if threat, ok := w.nearest(at, field, r.predator); ok {
		return threat, -1
	}
	wanted := r.food
	if !w.hungry(a) {
		wanted = r.mate
		if a.age < n.adultAge {
			wanted = 0
		}
	}
	if target, ok := w.nearest(at, field, wanted); ok {
		return target, 1
	}
	return at, 0
}

func (w *world) nearest(at image.Point, field []span, wanted sign) (image.Point, bool) {
	equals := w.chart.equals[:0]
	least := math.MaxInt
	for _, row := range field {
		for x := row.left; x < row.right && wanted != 0; x++ {
			if w.signs[w.grid.Cell(x, row.y)]&wanted == 0 {
				continue
			}
			if d := w.distance(at, image.Pt(x, row.y)); d < least {
				equals = append(equals[:0], image.Pt(x, row.y))
				least = d
			} else if d == least {
				equals = append(equals, image.Pt(x, row.y))
			}
		}
	}
	w.chart.equals = equals
	if len(equals) == 0 {
		return at, false
	}
	return equals[w.among(len(equals))], true
}
