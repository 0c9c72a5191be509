package picture

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"frobworld/internal/lang/f7"
)

var positive, negative = rgb(0x0072b2), rgb(0xd55e00)

const (
	mostArrows  = 2000 // more would only paint the panel solid, and slowly
	mostWeights = 12   // that are written on their arrows
)

func drawConnections(p pen, n *network) {
	connections := n.model.Connections[:min(len(n.model.Connections), mostArrows)]
	heaviest := f7.Milli(1)
	for _, c := range connections {
		heaviest = max(heaviest, c.Weight, -c.Weight)
	}
	middles := make([]vg.Point, len(connections))
	repeats := map[[2]int]int{}
	for i, c := range connections {
		pair := [2]int{c.Source, c.Receiver}
		route := n.route(c, repeats[pair])
		repeats[pair]++
		middles[i] = route[len(route)*2/5] // short of the middle column
		width := (0.6 + 1.4*vg.Length(max(c.Weight, -c.Weight))/vg.Length(heaviest)) * max(n.radius/badgeRadius, 0.3)
		p.arrow(route, width, faded(signColour(c.Weight), 0.15))
	}
	if len(connections) <= mostWeights {
		for i, c := range connections {
			p.tag(middles[i], c.Weight.String(), font{9, plain, signColour(c.Weight)})
		}
	}
}

func signColour(weight f7.Milli) color.RGBA {
	if weight < 0 {
		return negative
	}
	return positive
}

// route returns the points of an arrow, from the rim of one badge to that of the
// other. Each repeat of a connection swings wider than the last, up to a limit.
func (n *network) route(c f7.Connection, repeat int) []vg.Point {
	from, to := n.at[c.Source], n.at[c.Receiver]
	swing := vg.Length(repeat % 5)
	var points []vg.Point
	switch {
	case c.Source == c.Receiver:
		points = loop(from, n.radius*(1+0.2*swing))
	case from.X == to.X:
		points = bow(from, to, 14+distance(from, to)/8+swing*9)
	default:
		points = n.detour(from, to, swing*9)
	}
	outside := slices.DeleteFunc(slices.Clone(points), func(p vg.Point) bool {
		return min(distance(p, from), distance(p, to)) < n.radius*1.2
	})
	if len(outside) < 2 { // the badges overlap
		return points
	}
	return outside
}

// detour bends an arrow round any sigmoid that it would seem to pass through.
// It bends toward the middle of the panel, where it cannot run over the edge.
func (n *network) detour(from, to vg.Point, bulge vg.Length) []vg.Point {
	side := vg.Length(1)
	if between(from, to, 0.5).Y > centreOf(n.area).Y {
		side = -1
	}
	points := bow(from, to, side*bulge)
	blocked := func(neuron int) bool {
		at := n.at[neuron]
		return at != from && at != to && distance(at, points[len(points)/2]) < 2*n.radius
	}
	for tries := 0; tries < 5 && n.labelled() && slices.ContainsFunc(n.columns[relay], blocked); tries++ {
		bulge += n.radius
		points = bow(from, to, side*bulge)
	}
	return points
}

// bow is a parabola whose middle lies so far to the left of the straight way.
// Its points are closest near the ends, where it is cut at a badge.
func bow(from, to vg.Point, bulge vg.Length) []vg.Point {
	const steps = 48
	aside := polar(4*bulge, heading(from, to)+math.Pi/2)
	points := make([]vg.Point, steps+1)
	for i := range points {
		t := vg.Length(1-math.Cos(math.Pi*float64(i)/steps)) / 2
		points[i] = between(from, to, t).Add(aside.Scale(t * (1 - t)))
	}
	return points
}

// loop is a circle that leaves a point and comes back to it, above and to the right.
func loop(at vg.Point, radius vg.Length) []vg.Point {
	const steps, lean = 48, math.Pi / 3
	centre := at.Add(polar(radius*1.3, lean))
	points := make([]vg.Point, steps+1)
	for i := range points {
		points[i] = centre.Add(polar(radius, lean+math.Pi+2*math.Pi*float64(i)/steps))
	}
	return points
}
