package picture

import (
	"math"

	"gonum.org/v1/plot/vg"
)

func xy(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func polar(radius vg.Length, angle float64) vg.Point {
	sin, cos := math.Sincos(angle)
	return xy(vg.Length(cos), vg.Length(sin)).Scale(radius)
}

func distance(a, b vg.Point) vg.Length {
	return vg.Length(math.Sqrt(float64(a.Sub(b).Dot(a.Sub(b)))))
}

// heading returns the angle of the way from a to b.
func heading(a, b vg.Point) float64 { return math.Atan2(float64(b.Y-a.Y), float64(b.X-a.X)) }

func between(a, b vg.Point, share vg.Length) vg.Point { return a.Add(b.Sub(a).Scale(share)) }

// distanceToLine measures from p to the nearest point between a and b.
func distanceToLine(p, a, b vg.Point) vg.Length {
	way := b.Sub(a)
	share := p.Sub(a).Dot(way) / max(way.Dot(way), 1e-9)
	return distance(p, between(a, b, min(max(share, 0), 1)))
}

func centreOf(r vg.Rectangle) vg.Point { return between(r.Min, r.Max, 0.5) }

func inset(r vg.Rectangle, margin vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: r.Min.Add(xy(margin, margin)), Max: r.Max.Sub(xy(margin, margin))}
}

func contains(r vg.Rectangle, p vg.Point) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// bounds needs at least one point.
func bounds(points []vg.Point) vg.Rectangle {
	r := vg.Rectangle{Min: points[0], Max: points[0]}
	for _, p := range points {
		r.Min = xy(min(r.Min.X, p.X), min(r.Min.Y, p.Y))
		r.Max = xy(max(r.Max.X, p.X), max(r.Max.Y, p.Y))
	}
	return r
}

func polyline(points ...vg.Point) (path vg.Path) {
	path.Move(points[0])
	for _, p := range points[1:] {
		path.Line(p)
	}
	return path
}

// polygon is regular, with its first corner at the given angle.
func polygon(centre vg.Point, radius vg.Length, sides int, angle float64) vg.Path {
	corners := make([]vg.Point, sides)
	for i := range corners {
		corners[i] = centre.Add(polar(radius, angle+2*math.Pi*float64(i)/float64(sides)))
	}
	path := polyline(corners...)
	path.Close()
	return path
}

func circle(centre vg.Point, radius vg.Length) (path vg.Path) {
	path.Move(centre.Add(xy(radius, 0)))
	path.Arc(centre, radius, 0, 2*math.Pi)
	path.Close()
	return path
}
