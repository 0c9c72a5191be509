package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"frobworld/internal/lang/f7"
)

// A network lays the neurons out in a column for each role, so that signals run to the right.
type network struct {
	model   *f7.Model
	area    vg.Rectangle
	columns [roles][]int // neurons, from the top down
	at      []vg.Point   // of each neuron
	radius  vg.Length
}

func newNetwork(model *f7.Model, area vg.Rectangle) *network {
	n := &network{model: model, area: area, at: make([]vg.Point, len(model.Neurons)), radius: badgeRadius}
	for i, neuron := range model.Neurons {
		n.columns[roleOf(neuron.Class)] = append(n.columns[roleOf(neuron.Class)], i)
	}
	for r := range roles {
		n.radius = max(min(n.radius, n.pitch(r)*0.45), 1.5)
		n.place(r)
	}
	for _, r := range []role{sensor, muscle, relay, sensor, muscle} {
		n.untangle(r)
	}
	return n
}

func (n *network) columnX(r role) vg.Length { return n.area.Min.X + n.area.Size().X*vg.Length(r)/2 }

// pitch is the distance between neighbours in a column.
func (n *network) pitch(r role) vg.Length {
	return min(n.area.Size().Y/vg.Length(len(n.columns[r])), 110)
}

func (n *network) place(r role) {
	top := centreOf(n.area).Y + n.pitch(r)*vg.Length(len(n.columns[r])-1)/2
	for row, neuron := range n.columns[r] {
		n.at[neuron] = xy(n.columnX(r), top-n.pitch(r)*vg.Length(row))
	}
}

// untangle sorts a column by the mean height of each neuron's partners, so that
// fewer arrows cross. Neurons with no partner sink to the bottom.
func (n *network) untangle(r role) {
	sum := make([]vg.Length, len(n.at))
	count := make([]vg.Length, len(n.at))
	for _, c := range n.model.Connections {
		sum[c.Source] += n.at[c.Receiver].Y
		sum[c.Receiver] += n.at[c.Source].Y
		count[c.Source]++
		count[c.Receiver]++
	}
	height := func(neuron int) vg.Length { return sum[neuron] / max(count[neuron], 1) }
	slices.SortStableFunc(n.columns[r], func(a, b int) int { return cmp.Compare(height(b), height(a)) })
	n.place(r)
}

func (n *network) labelled() bool { return n.radius >= legibleRadius }

func drawNetwork(p pen, model *f7.Model, panel vg.Rectangle) {
	if len(model.Neurons) == 0 {
		p.text(centreOf(panel), "This genome makes no neurons.", font{12, plain, muted}, centred)
		return
	}
	const labelWidth = 104
	n := newNetwork(model, vg.Rectangle{Min: panel.Min.Add(xy(labelWidth, 10)), Max: panel.Max.Sub(xy(labelWidth, 26))})
	for r, heading := range [roles]string{"sensors and constants", "sigmoids", "muscles"} {
		p.text(xy(n.columnX(role(r)), panel.Max.Y-6), heading, font{10, bold, muted}, centred)
	}
	if len(model.Connections) > mostArrows {
		p.text(panel.Max.Add(xy(-14, 12)), fmt.Sprintf("only the first %d connections are drawn", mostArrows), font{10, plain, ink}, right)
	}
	drawConnections(p, n)
	for i := range model.Neurons {
		if n.labelled() {
			n.drawLabel(p, i)
		}
		drawNeuron(p, n.at[i], n.radius, model, i)
	}
}

// drawLabel names a neuron's class and place, on the side that has no arrows.
func (n *network) drawLabel(p pen, index int) {
	neuron := n.model.Neurons[index]
	at := n.at[index]
	f := font{min(n.radius*1.4, 10), plain, ink}
	place := strings.TrimPrefix(neuron.Place.String(), "on ")
	label := neuron.Class.Word + ", " + place
	if neuron.Place.Site == f7.Nowhere {
		label = neuron.Class.Word
	}
	beside := xy(n.radius+5, 0)
	switch roleOf(neuron.Class) {
	case sensor:
		p.text(at.Sub(beside), label, f, right)
	case muscle:
		p.text(at.Add(beside), label, f, left)
	default:
		if neuron.Place.Site != f7.Nowhere && n.pitch(relay) > 4*n.radius {
			p.tag(at.Sub(xy(0, n.radius+9)), place, f)
		}
	}
}
