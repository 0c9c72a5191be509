package wolfisland

import (
	"image"
	"math"
	"slices"
)

// roles are the signs that mean each thing to some animal.
type roles struct{ predator, competitor, mate, food sign }

// suitor is the condition in which an animal looks at others. Unlike its own
// condition it ignores age, since a juvenile knows a mate when it sees one.
func (w *world) suitor(a *animal) condition {
	switch {
	case w.natures[a.species].clones || a.dueIn > 0:
		return unready
	case a.female:
		return readyFemale
	}
	return readyMale
}

func rolesFor(s species, suitor condition) roles {
	r := roles{predator: anyOf(wolf), food: ripe}
	if s == wolf {
		r = roles{food: anyOf(hare)}
	}
	if suitor != unready {
		r.mate = signOf(s, readyFemale-suitor)
	}
	r.competitor = anyOf(s) &^ r.mate
	return r
}

// An outlook is what each sign is worth to one sort of animal: the cell's own
// score, and by how much a linear spread from it rises with each step away.
type outlook [signs]struct{ score, slope int32 }

func (n *nature) fillOutlooks(s species) {
	n.outlooks = new([conditions][2][2]outlook)
	for suitor := range conditions {
		r := rolesFor(s, suitor)
		for adult, mate := range [2]int32{n.mateYoung, n.mate} {
			for hungry, food := range [2]int32{n.foodSated, n.food} {
				for seen := range signs {
					has := func(role sign) int32 { return int32(min(seen&role, 1)) }
					worth := &n.outlooks[suitor][adult][hungry][seen]
					worth.score = has(r.predator)*n.predator + has(r.competitor)*n.competitor + has(r.mate)*mate + has(r.food)*food
					worth.slope = has(r.predator)*slope(n.predatorSpread) + has(r.competitor)*slope(n.competitorSpread)
				}
			}
		}
	}
}

// index returns 1 for true and 0 for false.
func index(b bool) int {
	if b {
		return 1
	}
	return 0
}

// A chart is the scratch space in which an animal scores what it sees.
type chart struct {
	spans         []span
	scores        []int64 // of the visible cells, row by row
	columns, rows [2*maxSight + 1]int64
	equals        []image.Point
}

// score fills the chart with the score of each visible cell, give or take a constant.
func (w *world) score(a *animal, at image.Point) []span {
	n := &w.natures[a.species]
	c := &w.chart
	field := w.field(at, n.sight)
	west := at.X - n.sight
	side := 2*n.sight + 1
	worth := &n.outlooks[w.suitor(a)][index(a.age >= n.adultAge)][index(w.hungry(a))]
	c.scores = slices.Grow(c.scores[:0], side*side)
	clear(c.columns[:side])
	for i, row := range field {
		first := w.grid.Cell(row.left, row.y)
		length := row.right - row.left
		scores := c.scores[len(c.scores):][:length]
		scent := w.scent[first:][:length]
		columns := c.columns[row.left-west:][:length]
		var rowSlope int64
		for x, seen := range w.signs[first:][:length] {
			cell := worth[seen%signs]
			scores[x] = int64(cell.score + n.scentWorth[scent[x]])
			columns[x] += int64(cell.slope)
			rowSlope += int64(cell.slope)
		}
		c.scores = c.scores[:len(c.scores)+length]
		c.rows[i] = rowSlope
	}
	if n.linear {
		spreadAlong(c.columns[:side])
		spreadAlong(c.rows[:len(field)])
	} else {
		clear(c.columns[:side])
		clear(c.rows[:len(field)])
		w.spreadCellByCell(a, field)
	}
	scores := c.scores
	for i, row := range field {
		for x, column := range c.columns[row.left-west : row.right-west] {
			scores[x] += column + c.rows[i]
		}
		scores = scores[row.right-row.left:]
	}
	return field
}

// spreadAlong replaces the slopes on one axis by what they add at each place on
// it. Distance is the sum of its two axes, so a linear spread needs no more.
func spreadAlong(slopes []int64) {
	var rise, sum int64
	for _, slope := range slopes {
		rise -= slope
	}
	for i, slope := range slopes {
		slopes[i] = sum
		rise += 2 * slope
		sum += rise
	}
}

// spreadCellByCell serves any rule, in time that goes with the square of the field.
func (w *world) spreadCellByCell(a *animal, field []span) {
	n := &w.natures[a.species]
	r := rolesFor(a.species, w.suitor(a))
	spread := func(from image.Point, table []int32) {
		scores := w.chart.scores
		for _, row := range field {
			for x := row.left; x < row.right; x++ {
				scores[x-row.left] += int64(table[w.distance(from, image.Pt(x, row.y))])
			}
			scores = scores[row.right-row.left:]
		}
	}
	for _, row := range field {
		for x := row.left; x < row.right; x++ {
			seen := w.signs[w.grid.Cell(x, row.y)]
			if seen&r.predator != 0 {
				spread(image.Pt(x, row.y), n.predatorSpread)
			}
			if seen&r.competitor != 0 {
				spread(image.Pt(x, row.y), n.competitorSpread)
			}
		}
	}
}

// bestCell returns the visible cell with the highest score.
func (w *world) bestCell(a *animal, at image.Point) image.Point {
	field := w.score(a, at)
	scores := w.chart.scores
	equals := w.chart.equals[:0]
	best := int64(math.MinInt64)
	for _, score := range scores {
		best = max(best, score)
	}
	for _, row := range field {
		for x, score := range scores[:row.right-row.left] {
			if score == best {
				equals = append(equals, image.Pt(row.left+x, row.y))
			}
		}
		scores = scores[row.right-row.left:]
	}
	w.chart.equals = equals
	return equals[w.among(len(equals))]
}
