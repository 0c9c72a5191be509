package widget

import (
	"image/color"
	"math"

	"frobworld/internal/draw/paint"
)

// An Axis is a range of values with a name.
type Axis struct {
	Label    string
	Min, Max float64
	Step     float64 // between ticks
}

// NewAxis returns an axis with round ends that covers a range in about the given number of steps.
func NewAxis(label string, low, high float64, steps int) Axis {
	if high <= low {
		high = low + 1
	}
	step := paint.Step((high - low) / float64(steps))
	return Axis{label, step * math.Floor(low/step), step * math.Ceil(high/step), step}
}

func (a Axis) share(value float64) float64 { return (value - a.Min) / (a.Max - a.Min) }

func (a Axis) ticks(visit func(value float64)) {
	for i := math.Ceil(a.Min / a.Step); i*a.Step <= a.Max+a.Step/1e6; i++ {
		visit(i*a.Step + 0) // adding 0 turns -0 into 0
	}
}

// text writes a tick, in thousands if the axis's largest would be.
func (a Axis) text(value float64) string {
	if a.Max >= 1e4 && value >= 1e3 && value < 1e4 {
		return paint.Short(value/1e3) + "k"
	}
	return paint.Short(value)
}

// A Plot is the inside of a pair of axes.
type Plot struct {
	paint.Box
	X, Y Axis
}

// At returns where a pair of values is drawn.
func (p Plot) At(x, y float64) paint.Point {
	return paint.Point{X: p.Box.X + p.W*p.X.share(x), Y: p.Bottom() - p.H*p.Y.share(y)}
}

// Axes draws labelled axes with grid lines.
func (u *UI) Axes(b paint.Box, x, y Axis) Plot {
	margin := b.CutLeft(11)
	u.Text(b.CutBottom(13), x.Label, paint.Small, paint.Centre, u.Muted)
	b.CutTop(9)
	b.CutRight(10)
	below := b.CutBottom(16)
	beside := b.CutLeft(31)
	u.TextUp(paint.Box{X: margin.X - 3, Y: b.Y, W: margin.W, H: b.H}, y.Label, paint.Small, u.Muted)
	p := Plot{b, x, y}
	y.ticks(func(value float64) {
		at := p.At(x.Min, value).Y
		u.Fill(paint.Box{X: b.X, Y: at, W: b.W, H: 1}, u.Rule)
		u.Text(paint.Box{X: beside.X - 8, Y: at, W: beside.W + 3}, y.text(value), paint.Small, paint.Right, u.Muted)
	})
	x.ticks(func(value float64) {
		at := p.At(value, y.Min).X
		u.Fill(paint.Box{X: at, Y: b.Bottom(), W: 1, H: 3}, u.Muted)
		u.Text(paint.Box{X: at - 30, Y: below.Y + 3, W: 60, H: below.H - 3}, x.text(value), paint.Small, paint.Centre, u.Muted)
	})
	return p
}

// Curve joins points, and leaves a gap at each NaN. Of the points that fall
// within two units of each other, it keeps the one that strays furthest.
func (u *UI) Curve(p Plot, days []int64, values []float64, width float64, colour color.RGBA) {
	var last, pending paint.Point
	started, waiting := false, false
	for i, value := range values {
		if math.IsNaN(value) {
			started, waiting = false, false
			continue
		}
		at := p.At(float64(days[i]), value)
		if !started {
			last = at
			started = true
			continue
		}
		final := i == len(values)-1 || math.IsNaN(values[i+1])
		if !waiting || final || math.Abs(at.Y-last.Y) >= math.Abs(pending.Y-last.Y) {
			pending = at
			waiting = true
		}
		if at.X-last.X >= 2 || final {
			pending.X = at.X
			u.Line(last, pending, width, colour)
			last = pending
			waiting = false
		}
	}
}
