package tree

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/internal/draw/paint"
)

// A dayAxis places the days. In a long run the living have only recent common
// ancestors, so the last days may be stretched, lest the tree be a trunk and a smudge.
type dayAxis struct {
	first, last int64
	knee        int64 // the day from which it is stretched, or the first if it is not
}

// kneeAt is the share of the width that the days before the knee get.
const kneeAt = 0.35

// newDayAxis stretches the axis if all but the first thirtieth of the forks would fall in its last eighth.
func newDayAxis(f *Figure) dayAxis {
	first := f.Creatures[0].Born
	a := dayAxis{first: first, knee: first, last: f.Day}
	if f.WholeLives {
		return a
	}
	var forks []int64
	goesOn := make([]bool, len(f.Creatures)) // whether a line is known to lead from it to the living
	for _, c := range f.Creatures {
		if c.Parent < 0 {
			continue
		}
		if goesOn[c.Parent] || f.Creatures[c.Parent].Alive {
			forks = append(forks, c.Born)
		}
		goesOn[c.Parent] = true
	}
	const fewestForks = 10
	if len(forks) < fewestForks {
		return a
	}
	busyFrom := forks[len(forks)/30]
	recent := max(a.last-busyFrom, 1)
	if 8*recent < a.last-a.first {
		step := max(int64(paint.Step(float64(recent)/4)), 1)
		a.knee = min(busyFrom, a.last-1) / step * step
	}
	return a
}

func (a dayAxis) isStretched() bool { return a.knee > a.first }

// position returns where a day is, from 0 to 1.
func (a dayAxis) position(day int64) float64 {
	switch {
	case day >= a.last:
		return 1
	case !a.isStretched():
		return float64(day-a.first) / float64(a.last-a.first)
	case day < a.knee:
		return kneeAt * float64(day-a.first) / float64(a.knee-a.first)
	}
	return kneeAt + (1-kneeAt)*float64(day-a.knee)/float64(a.last-a.knee)
}

// column returns the column of the grid in which a day falls. The last day has the last column.
func (a dayAxis) column(day int64) int { return max(int(a.position(day)*(gridColumns-1)), 0) }

func (a dayAxis) explanation() string {
	if !a.isStretched() {
		return ""
	}
	return fmt.Sprintf("Time is stretched from day %s on, at the dashed line.", paint.Commas(a.knee))
}

func (a dayAxis) draw(c draw.Canvas) {
	y := c.Min.Y - 3
	c.StrokeLine2(axisLine, c.Min.X, y, c.Max.X, y)
	writeCentred(c, vg.Point{X: c.Center().X, Y: y - 20}, "day")
	days := ticks(float64(a.first), float64(a.last), 7)
	if a.isStretched() {
		dashed := draw.LineStyle{Color: muted, Width: 0.4, Dashes: []vg.Length{2, 2}}
		c.StrokeLine2(dashed, c.X(kneeAt), y, c.X(kneeAt), c.Max.Y)
		days = append([]float64{float64(a.knee)}, ticks(float64(a.first), float64(a.knee), 3)...)
		days = append(days, ticks(float64(a.knee), float64(a.last), 5)...)
	}
	var labelled []vg.Length
	for _, day := range days {
		x := c.X(a.position(int64(day)))
		label := paint.Commas(int64(day))
		room := style(8, ink).Width(paint.Commas(a.last)) + 4
		if slices.ContainsFunc(labelled, func(other vg.Length) bool { return max(x-other, other-x) < room }) {
			continue
		}
		labelled = append(labelled, x)
		c.StrokeLine2(axisLine, x, y, x, y-3)
		writeCentred(c, vg.Point{X: x, Y: y - 9}, label)
	}
}
