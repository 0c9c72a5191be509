package picture

import (
	"math"

	"gonum.org/v1/plot/vg"

	"frobworld/internal/lang/f7"
)

// A pin is a neuron's badge, on a stem from its part or joint.
type pin struct {
	neuron     int
	anchor, at vg.Point
}

func pinRadius(model *f7.Model) vg.Length {
	if len(model.Neurons) > 30 {
		return badgeRadius * 0.8
	}
	return badgeRadius
}

// A pinboard knows what a new pin should not cover.
type pinboard struct {
	model              *f7.Model
	view               view
	area               vg.Rectangle
	partRadius, radius vg.Length
	pins               []pin
}

// placePins gives each attached neuron a pin, as near to its anchor as there is room.
func placePins(model *f7.Model, v view, partRadius vg.Length, area vg.Rectangle) []pin {
	board := pinboard{model: model, view: v, area: area, partRadius: partRadius, radius: pinRadius(model)}
	for i, neuron := range model.Neurons {
		if neuron.Place.Site != f7.Nowhere {
			anchor := v.anchor(model, neuron.Place)
			board.pins = append(board.pins, pin{i, anchor, board.findRoom(anchor)})
		}
	}
	return board.pins
}

// findRoom tries wider and wider rings, and takes the roomiest spot of the first that has any.
func (b *pinboard) findRoom(anchor vg.Point) vg.Point {
	const spots, gap = 36, 3
	best := anchor
	most := vg.Length(math.Inf(-1))
	for reach := b.partRadius + b.radius + 7; most < b.radius+gap && reach < b.area.Size().X; reach += 6 {
		for i := range spots {
			spot := anchor.Add(polar(reach, 2*math.Pi*float64(i)/spots))
			if room := b.room(spot); room > most && contains(b.area, spot) {
				best = spot
				most = room
			}
		}
	}
	return best
}

// room returns the distance from a spot to the edge of the nearest thing.
func (b *pinboard) room(spot vg.Point) vg.Length {
	room := vg.Length(math.Inf(1))
	for _, part := range b.view.parts {
		room = min(room, distance(spot, part)-b.partRadius)
	}
	for _, joint := range b.model.Joints {
		room = min(room, distanceToLine(spot, b.view.parts[joint.From], b.view.parts[joint.To])-b.partRadius/4)
	}
	for _, other := range b.pins {
		room = min(room, distance(spot, other.at)-b.radius, distanceToLine(spot, other.anchor, other.at))
	}
	return room
}
