package picture

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"frobworld/internal/lang/f7"
)

// A role decides a neuron's shape, and its column in the network.
type role int

const (
	sensor role = iota
	relay
	muscle
	roles
)

func roleOf(class *f7.Class) role {
	switch {
	case class.Inputs == 0:
		return sensor
	case class.Output:
		return relay
	}
	return muscle
}

// classColours are tints of Okabe and Ito's, for readers with any colour vision.
var classColours = map[string]color.RGBA{
	"N": rgb(0xb9aaf2), "G": rgb(0x7cc6ef), "T": rgb(0x5fd0ae), "S": rgb(0xf3e96a),
	"*": paper, "|": rgb(0xf5b13d), "@": rgb(0xe69ac4),
}

const (
	badgeRadius   = 10
	legibleRadius = 5 // the least that holds a number
)

// drawBadge draws the sign of a class.
func drawBadge(p pen, at vg.Point, radius vg.Length, class *f7.Class) {
	var outline vg.Path
	switch roleOf(class) {
	case sensor:
		outline = circle(at, radius)
	case relay:
		outline = polygon(at, radius*1.3, 4, math.Pi/4)
	default:
		outline = polygon(at, radius*1.12, 6, 0)
	}
	p.fill(outline, classColours[class.Symbol])
	p.stroke(outline, radius/12, ink)
}

// drawNeuron draws a badge, with the neuron's number if that fits.
func drawNeuron(p pen, at vg.Point, radius vg.Length, model *f7.Model, index int) {
	drawBadge(p, at, radius, model.Neurons[index].Class)
	drawNumber(p, at, radius, index, ink)
}

func drawNumber(p pen, at vg.Point, radius vg.Length, number int, colour color.RGBA) {
	if radius >= legibleRadius {
		digits := strconv.Itoa(number)
		p.text(at, digits, font{radius * min(1.1, 2.7/vg.Length(len(digits))), bold, colour}, centred)
	}
}
