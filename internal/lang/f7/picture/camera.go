package picture

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
	"gonum.org/v1/plot/vg"

	"frobworld/internal/lang/f7"
)

// A camera looks at the body from far away, with z upward.
type camera struct{ right, up, away r3.Vec }

func newCamera(turnDegrees, tiltDegrees float64) camera {
	sinTurn, cosTurn := math.Sincos(turnDegrees * math.Pi / 180)
	sinTilt, cosTilt := math.Sincos(tiltDegrees * math.Pi / 180)
	right := r3.Vec{X: cosTurn, Y: sinTurn}
	up := r3.Vec{X: -sinTurn * sinTilt, Y: cosTurn * sinTilt, Z: cosTilt}
	return camera{right, up, r3.Cross(up, right)}
}

func (c camera) project(v r3.Vec) vg.Point {
	return xy(vg.Length(r3.Dot(v, c.right)), vg.Length(r3.Dot(v, c.up)))
}

// A view is the body as a camera sees it, fitted to an area of the page.
type view struct {
	camera
	scale vg.Length  // points for a length of 1
	parts []vg.Point // on the page
	depth []float64  // of each part, in lengths
}

func newView(model *f7.Model, c camera, area vg.Rectangle) view {
	const closest = 280 // the scale of a tiny body
	v := view{camera: c, scale: closest}
	for _, part := range model.Parts {
		at := r3.Scale(1/float64(f7.Unit), r3.Vec{X: float64(part.At.X), Y: float64(part.At.Y), Z: float64(part.At.Z)})
		v.parts = append(v.parts, c.project(at))
		v.depth = append(v.depth, r3.Dot(at, c.away))
	}
	seen := bounds(v.parts)
	v.scale = min(v.scale, area.Size().X/seen.Size().X, area.Size().Y/seen.Size().Y)
	for i, at := range v.parts {
		v.parts[i] = centreOf(area).Add(at.Sub(centreOf(seen)).Scale(v.scale))
	}
	return v
}

// clearestView walks round the body, and picks the view that hides least.
func clearestView(model *f7.Model, area vg.Rectangle) view {
	var best view
	least := math.Inf(1)
	for _, tilt := range []float64{20, 35, 50, 65} {
		for turn := 20.0; turn < 380; turn += 15 {
			v := newView(model, newCamera(turn, tilt), area)
			// A clear gain is needed, so that rounding never decides between equals.
			if crowding := v.crowding(model); crowding < least*0.99 {
				best = v
				least = crowding
			}
		}
	}
	return best
}

// crowding grows as parts come near to other parts and their joints. Trying every
// pair takes too long for a large body, which is just shown as large as it can be.
func (v view) crowding(model *f7.Model) (sum float64) {
	if !labelled(model) {
		return 1 / float64(v.scale)
	}
	nearness := func(d vg.Length) float64 { return 1 / float64(100+d*d) }
	for i, at := range v.parts {
		for _, other := range v.parts[:i] {
			sum += nearness(distance(at, other))
		}
		for _, joint := range model.Joints {
			if joint.From != i && joint.To != i {
				sum += nearness(distanceToLine(at, v.parts[joint.From], v.parts[joint.To]))
			}
		}
	}
	return sum
}

// anchor returns the point of the body that an attached neuron sits on.
func (v view) anchor(model *f7.Model, place f7.Place) vg.Point {
	if place.Site == f7.OnPart {
		return v.parts[place.Index]
	}
	joint := model.Joints[place.Index]
	return between(v.parts[joint.From], v.parts[joint.To], 0.5)
}
