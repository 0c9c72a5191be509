package picture

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
	"gonum.org/v1/plot/vg"

	"frobworld/internal/lang/f7"
)

var partColour, jointColour = rgb(0x22303f), rgb(0x66778a)

// labelled reports whether there is room to number a body's parts and neurons.
func labelled(model *f7.Model) bool {
	return len(model.Parts) <= 60 && len(model.Joints) <= 120 && len(model.Neurons) <= 120
}

func drawBody(p pen, model *f7.Model, panel vg.Rectangle) {
	stage := panel
	stage.Min.Y += 50 // for the axes and the ruler
	v := clearestView(model, inset(stage, 52))
	radius := min(max(v.scale/4, 1.5), legibleRadius-0.5)
	var pins []pin
	if labelled(model) {
		radius = max(15-vg.Length(len(model.Joints))/4, 7.5)
		pins = placePins(model, v, radius, inset(stage, badgeRadius+4))
	}
	drawFrame(p, model, v, radius, pins)
	if !labelled(model) {
		drawSpecks(p, model, v, radius/2)
	}
	for _, pin := range pins {
		drawNeuron(p, pin.at, pinRadius(model), model, pin.neuron)
	}
	drawAxes(p, v.camera, panel.Min.Add(xy(44, 38)))
	drawRuler(p, v.scale, xy(panel.Max.X-20, panel.Min.Y+18))
}

// drawFrame draws the joints, the stems of the pins, and then the parts, each
// from back to front, and paler with depth.
func drawFrame(p pen, model *f7.Model, v view, radius vg.Length, pins []pin) {
	nearest, farthest := slices.Min(v.depth), slices.Max(v.depth)
	haze := func(c color.RGBA, depth float64) color.RGBA {
		return faded(c, 0.45*(depth-nearest)/max(farthest-nearest, 2))
	}
	jointDepth := func(i int) float64 { return (v.depth[model.Joints[i].From] + v.depth[model.Joints[i].To]) / 2 }
	for _, i := range backToFront(len(model.Joints), jointDepth) {
		stick := polyline(v.parts[model.Joints[i].From], v.parts[model.Joints[i].To])
		if labelled(model) {
			p.stroke(stick, radius*0.42+2.5, ground) // shows which of two crossing joints is in front
		}
		p.stroke(stick, radius*0.42, haze(jointColour, jointDepth(i)))
	}
	for _, pin := range pins {
		p.stroke(polyline(pin.anchor, pin.at), 0.7, ink)
		p.fill(circle(pin.anchor, 1.8), ink)
	}
	for _, i := range backToFront(len(model.Parts), func(i int) float64 { return v.depth[i] }) {
		p.fill(circle(v.parts[i], radius), haze(partColour, v.depth[i]))
		drawNumber(p, v.parts[i], radius, i, paper)
	}
}

func backToFront(count int, depth func(int) float64) []int {
	order := make([]int, count)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(depth(b), depth(a)) })
	return order
}

// drawSpecks marks the neurons of a body that has no room for pins.
func drawSpecks(p pen, model *f7.Model, v view, radius vg.Length) {
	const goldenAngle = 2.39996 // spreads those that share a place
	for i, neuron := range model.Neurons {
		if neuron.Place.Site != f7.Nowhere {
			drawBadge(p, v.anchor(model, neuron.Place).Add(polar(2*radius, goldenAngle*float64(i))), radius*1.3, neuron.Class)
		}
	}
}

func drawAxes(p pen, c camera, origin vg.Point) {
	for i, axis := range []r3.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		tip := origin.Add(c.project(axis).Scale(26))
		p.arrow([]vg.Point{origin, tip}, 0.8, muted)
		p.text(tip.Add(polar(7, heading(origin, tip))), "xyz"[i:i+1], font{10, plain, muted}, centred)
	}
}

// drawRuler shows a length that is a power of ten, and ends at a point.
func drawRuler(p pen, scale vg.Length, end vg.Point) {
	const longest = 300
	length := math.Pow(10, math.Floor(math.Log10(float64(longest/scale))))
	start := end.Sub(xy(scale*vg.Length(length), 0))
	tick := xy(0, 4)
	p.stroke(polyline(start.Add(tick), start, end, end.Add(tick)), 0.8, muted)
	p.text(between(start, end, 0.5).Add(xy(0, 11)), fmt.Sprintf("length %.0f", length), font{10, plain, muted}, centred)
}
