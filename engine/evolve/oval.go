package evolve

import (
	"image"
	"math"
	"math/big"
	"sync"

	"frobworld/engine"
)

// oval returns the squares of the wall: the ellipse inscribed in the grid,
// sampled each degree, joined by lines, and drawn with a plus-shaped brush.
//
// The original computes it in floating point, and where it truncates, the last
// bit decides a square. So this does too, in operations that give the same bits
// everywhere: each product is rounded by a conversion, which forbids fusing it.
func oval(grid engine.Grid) (squares []image.Point) {
	a, b := float64(grid.Width)/2, float64(grid.Height)/2
	var corners []image.Point
	for _, angle := range degrees() {
		r := math.Sqrt(b * a * b * a / (float64(b*angle.cos*b*angle.cos) + float64(a*angle.sin*a*angle.sin)))
		corners = append(corners, image.Pt(int(float64(r*angle.cos)+a), int(float64(r*angle.sin)+b)))
	}
	for i, from := range corners {
		for _, centre := range line(from, corners[(i+1)%len(corners)]) {
			for _, bristle := range []image.Point{{}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				if at := centre.Add(bristle); at.In(grid.Bounds()) {
					squares = append(squares, at)
				}
			}
		}
	}
	return squares
}

// line returns the points from one end up to, but without, the other.
func line(from, to image.Point) (points []image.Point) {
	span := to.Sub(from)
	slope := float64(span.Y) / float64(span.X)
	intercept := float64(from.Y) - float64(slope*float64(from.X))
	step := signs(span)
	for i := range reach(span) {
		at := from.Add(step.Mul(i))
		switch {
		case span.X == 0:
		case abs(span.Y) <= abs(span.X):
			at.Y = int(float64(slope*float64(at.X)) + intercept)
		default:
			at.X = int((float64(at.Y) - intercept) / slope)
		}
		points = append(points, at)
	}
	return points
}

type angle struct{ cos, sin float64 }

// degrees returns the angles from 0 to 360 degrees, correctly rounded. Those of
// package math differ from C's in the last bit, and between processors.
var degrees = sync.OnceValue(func() (angles [361]angle) {
	const precision, terms, radian = 192, 70, math.Pi / 180
	for degree := range angles {
		x := big.NewFloat(float64(degree) * radian)
		term := big.NewFloat(1).SetPrec(precision)
		var sums [4]big.Float // of the Taylor terms, by their power modulo 4
		for power := range terms {
			sums[power%4].Add(&sums[power%4], term)
			term.Mul(term, x).Quo(term, big.NewFloat(float64(power+1)))
		}
		angles[degree].cos, _ = sums[0].Sub(&sums[0], &sums[2]).Float64()
		angles[degree].sin, _ = sums[1].Sub(&sums[1], &sums[3]).Float64()
	}
	return angles
})
