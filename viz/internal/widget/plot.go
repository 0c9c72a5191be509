package widget

import (
	"cmp"
	"image/color"
	"math"

	"frobworld/internal/draw/paint"
)

// A Plot is the inside of a pair of axes.
type Plot struct {
	paint.Box
	X, Y Axis
}

// At returns where a pair of values is drawn.
func (p Plot) At(x, y float64) paint.Point {
	return paint.Point{X: p.Box.X + p.W*p.X.share(x), Y: p.Bottom() - p.H*p.Y.share(y)}
}

// XAt returns the value of x that is drawn at a point.
func (p Plot) XAt(at paint.Point) float64 { return p.X.Min + (p.X.Max-p.X.Min)*(at.X-p.Box.X)/p.W }

const (
	labelWidth = 13 // of the name of an upright axis
	tickGap    = 5  // between an upright axis and its numbers
)

// tickWidth is the room that the numbers of an upright axis need. It is
// seldom less than for three digits, so that a plot does not jump as its run grows.
func (u *UI) tickWidth(a Axis) float64 {
	width := u.Width("000", paint.Small)
	for _, value := range a.Ticks() {
		width = max(width, u.Width(a.Text(value), paint.Small))
	}
	return width + tickGap
}

// Axes draws labelled axes with grid lines.
func (u *UI) Axes(b paint.Box, x, y Axis) Plot {
	b.CutRight(10)
	return u.axes(b, x, y)
}

// TwinAxes is Axes with a second scale at the right. Both plots have the same box.
func (u *UI) TwinAxes(b paint.Box, x, y, second Axis) (left, right Plot) {
	name := b.CutRight(labelWidth - 2)
	numbers := b.CutRight(u.tickWidth(second) + 2)
	left = u.axes(b, x, y)
	right = Plot{left.Box, x, second}
	ink := cmp.Or(second.Colour, u.Muted)
	u.upright(paint.Box{X: name.X, Y: left.Box.Y, W: name.W, H: left.H}, second.Label, ink)
	u.Fill(paint.Box{X: numbers.X, Y: left.Box.Y, W: u.Hairline(), H: left.H}, ink)
	for _, value := range second.Ticks() {
		at := right.At(x.Min, value).Y
		u.Fill(paint.Box{X: numbers.X - 4, Y: at, W: 4, H: u.Hairline()}, ink) // inside, or it would read as a minus
		u.Text(paint.Box{X: numbers.X + tickGap, Y: at, W: numbers.W}, second.Text(value), paint.Small, paint.Left, ink)
	}
	return left, right
}

func (u *UI) axes(b paint.Box, x, y Axis) Plot {
	name := b.CutLeft(labelWidth)
	beside := b.CutLeft(u.tickWidth(y))
	inkX := cmp.Or(x.Colour, u.Muted)
	inkY := cmp.Or(y.Colour, u.Muted)
	u.Text(b.CutBottom(13), x.Label, paint.Small, paint.Centre, inkX)
	b.CutTop(9)
	below := b.CutBottom(16)
	u.upright(paint.Box{X: name.X - 3, Y: b.Y, W: name.W - 2, H: b.H}, y.Label, inkY)
	p := Plot{b, x, y}
	for _, value := range y.Ticks() {
		at := p.At(x.Min, value).Y
		u.Fill(paint.Box{X: b.X, Y: at, W: b.W, H: u.Hairline()}, u.Rule)
		u.Text(paint.Box{X: beside.X, Y: at, W: beside.W - tickGap}, y.Text(value), paint.Small, paint.Right, inkY)
	}
	written := math.Inf(-1) // where the last number ends
	for _, value := range x.Ticks() {
		at := p.At(value, y.Min).X
		u.Fill(paint.Box{X: at, Y: b.Bottom(), W: u.Hairline(), H: 3}, u.Muted)
		width := u.Width(x.Text(value), paint.Small)
		place := paint.Box{X: at - width/2, Y: below.Y + 3, W: width, H: below.H - 3}
		if place.X > written+5 {
			u.Text(place, x.Text(value), paint.Small, paint.Left, inkX)
			written = place.Right()
		}
	}
	return p
}

// upright writes the name of an upright axis. One that is longer than the axis runs on below it.
func (u *UI) upright(b paint.Box, label string, ink color.RGBA) {
	b.H = max(b.H, u.Width(label, paint.Small)-12)
	u.TextUp(b, label, paint.Small, ink)
}

// A Stroke is how a curve is drawn.
type Stroke struct {
	Width  float64
	Colour color.RGBA
	Dashed bool
}

// Curve joins points, and leaves a gap at each NaN. Of the points that fall
// within two units of each other, it keeps the one that strays furthest.
func (u *UI) Curve(p Plot, days []int64, values []float64, stroke Stroke) {
	var last, pending paint.Point
	var started, waiting bool
	for i, value := range values {
		if math.IsNaN(value) {
			started = false
			waiting = false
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
			u.Segment(last, pending, stroke)
			last = pending
			waiting = false
		}
	}
}

// Segment draws part of a curve. Dashes are cut by x alone, so that they line up from one segment to the next.
func (u *UI) Segment(from, to paint.Point, stroke Stroke) {
	if !stroke.Dashed || to.X == from.X {
		u.Line(from, to, stroke.Width, stroke.Colour)
		return
	}
	if to.X < from.X {
		from, to = to, from
	}
	const dash, period = 4.5, 9
	at := func(x float64) paint.Point {
		return paint.Point{X: x, Y: from.Y + (to.Y-from.Y)*(x-from.X)/(to.X-from.X)}
	}
	for x := period * math.Floor(from.X/period); x < to.X; x += period {
		if x+dash > from.X {
			u.Line(at(max(x, from.X)), at(min(x+dash, to.X)), stroke.Width, stroke.Colour)
		}
	}
}

// Area fills the band between two curves, and leaves a gap at each NaN.
func (u *UI) Area(p Plot, days []int64, lower, upper []float64, colour color.RGBA) {
	pixel := 1 / u.Scale
	i := 0
	for x := p.Box.X; x < p.Right(); x += pixel {
		day := p.XAt(paint.Point{X: x})
		for i+1 < len(days) && float64(days[i+1]) <= day {
			i++
		}
		if i+1 >= len(days) {
			return
		}
		along := (day - float64(days[i])) / float64(days[i+1]-days[i])
		top := p.At(day, upper[i]+(upper[i+1]-upper[i])*along).Y
		bottom := p.At(day, lower[i]+(lower[i+1]-lower[i])*along).Y
		if along >= 0 && top < bottom {
			u.Fill(paint.Box{X: x, Y: top, W: pixel, H: bottom - top}, colour)
		}
	}
}
