package tree

import (
	"fmt"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// mostTraces is how many lines of descent are traced through a band.
const mostTraces = 12

// A band is a tree with too many lives for a line each. As in a Muller plot, each column stacks
// those that were alive on its day, in the order of the tree, so that a branch is a stripe.
type band struct {
	*Figure
	days   dayAxis
	cells  *grid
	alive  [gridColumns]int // how many each column stacks
	most   int
	traced []int           // the creatures whose descent is traced
	traces map[int]*ribbon // for them and their ancestors
}

// A ribbon is the part of a trace that runs through one creature.
type ribbon struct {
	until   int       // the column before which it ends
	heights []float64 // from the column of its birth on, as a share of the grid from its top
}

func newBand(f *Figure, s *scale, days dayAxis) *band {
	b := &band{Figure: f, days: days, cells: newGrid(s, gridColumns, gridRows), traces: map[int]*ribbon{}, most: 1}
	inOrder := make([]int, len(f.Creatures))
	for i, slot := range f.arrange().slot {
		inOrder[slot] = i
		from, until := b.columns(i)
		for column := from; column < until; column++ {
			b.alive[column]++
			b.most = max(b.most, b.alive[column])
		}
	}
	b.chooseTraces(inOrder)
	b.stack(inOrder)
	return b
}

// columns returns those in which a creature is stacked, the last not included.
func (b *band) columns(creature int) (from, until int) {
	c := &b.Creatures[creature]
	if c.Alive {
		return b.days.column(c.Born), gridColumns
	}
	return b.days.column(c.Born), b.days.column(c.End)
}

// chooseTraces takes some of the living, evenly spread, or else the last to die.
func (b *band) chooseTraces(inOrder []int) {
	var living []int
	last := 0
	for _, i := range inOrder {
		if b.Creatures[i].Alive {
			living = append(living, i)
		}
		if b.Creatures[i].End > b.Creatures[last].End {
			last = i
		}
	}
	count := min(len(living), mostTraces)
	for k := range count {
		b.traced = append(b.traced, living[(2*k+1)*len(living)/(2*count)])
	}
	if count == 0 {
		b.traced = []int{last}
	}
	for _, tip := range b.traced {
		_, until := b.columns(tip)
		for i := tip; i >= 0; i = b.Creatures[i].Parent {
			if b.traces[i] == nil {
				b.traces[i] = &ribbon{}
			}
			b.traces[i].until = max(b.traces[i].until, until)
			until = b.days.column(b.Creatures[i].Born)
		}
	}
}

// stack fills each column in order, from as high up as makes the last one stand on its foot.
func (b *band) stack(inOrder []int) {
	var above [gridColumns]int // how many have been stacked
	depth := func(column int) int { return b.most - b.alive[column] + above[column] }
	for _, i := range inOrder {
		from, until := b.columns(i)
		if trace := b.traces[i]; trace != nil {
			for column := from; column < trace.until; column++ {
				trace.heights = append(trace.heights, min((float64(depth(column))+0.5)/float64(b.most), 1))
			}
		}
		for column := from; column < until; column++ {
			top := depth(column) * gridRows / b.most
			bottom := max((depth(column)+1)*gridRows/b.most, top+1)
			for row := top; row < bottom; row++ {
				b.cells.add(column, row, b.cells.of[i])
			}
			above[column]++
		}
	}
}

func (b *band) axis() (label string, most float64) {
	return "members of the tree alive", float64(b.most)
}

func (b *band) livingHeight() float64 { return float64(b.alive[gridColumns-1]) / float64(b.most) }

func (b *band) explanation() string {
	whose := "the last to die"
	if b.Creatures[b.traced[0]].Alive {
		whose = fmt.Sprintf("%d of the living", len(b.traced))
	}
	return "Each day stacks those alive, with relatives side by side. The descent of " + whose + " is traced in black."
}

func (b *band) draw(c draw.Canvas) {
	c.DrawImage(c.Rectangle, b.cells.newImage())
	lines := b.traceLines(c)
	c.StrokeLines(draw.LineStyle{Color: paper, Width: 1.1}, lines...)
	c.StrokeLines(draw.LineStyle{Color: ink, Width: 0.55}, lines...)
	for row := range gridRows {
		if s := b.cells.at(gridColumns-1, row); s != blank {
			markBar(c, c.Y(1-float64(row+1)/gridRows), c.Y(1-float64(row)/gridRows), b.cells.colours[s])
		}
	}
}

// traceLines follows each traced creature back in time, until its line meets one that is there already.
func (b *band) traceLines(c draw.Canvas) [][]vg.Point {
	type place struct{ creature, column int }
	drawn := map[place]bool{}
	var lines [][]vg.Point
	for _, i := range b.traced {
		var line []vg.Point
		_, until := b.columns(i)
		for column := until - 1; column >= 0; column-- {
			for i >= 0 && b.days.column(b.Creatures[i].Born) > column {
				i = b.Creatures[i].Parent
			}
			if i < 0 {
				break
			}
			height := b.traces[i].heights[column-b.days.column(b.Creatures[i].Born)]
			line = append(line, vg.Point{X: c.X((float64(column) + 0.5) / gridColumns), Y: c.Y(1 - height)})
			if drawn[place{i, column}] {
				break
			}
			drawn[place{i, column}] = true
		}
		lines = append(lines, line)
	}
	return lines
}
