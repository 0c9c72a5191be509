package picture

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/lang/f7"
)

func random(letters int, seed uint64) *f7.Model {
	return f7.Convert(f7.Random(letters, rand.New(rand.NewPCG(seed, 0)).IntN), f7.Defaults())
}

// reflex is a stick whose touch sensor drives a muscle.
func reflex() *f7.Model {
	touch, bend := f7.Classes()[2], f7.Classes()[5]
	return &f7.Model{
		Parts:       []f7.Part{{}, {At: f7.Vector{X: f7.Unit}}},
		Joints:      []f7.Joint{{From: 0, To: 1}},
		Neurons:     []f7.Neuron{{Class: touch, Place: f7.Place{Site: f7.OnPart, Index: 1}}, {Class: bend, Place: f7.Place{Site: f7.OnJoint}}},
		Connections: []f7.Connection{{Receiver: 1, Source: 0, Weight: -2500}},
	}
}

// texts returns what an SVG of the model says.
func texts(t *testing.T, model *f7.Model) []string {
	t.Helper()
	var out bytes.Buffer
	if err := SVG(&out, model); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(out.String(), "NaN") || strings.Contains(out.String(), "Inf") {
		t.Errorf("%s: a coordinate is not a number", model.Summary())
	}
	var svg struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(out.Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	return svg.Texts
}

func TestSVG(t *testing.T) {
	coincident, busy := reflex(), reflex()
	coincident.Parts[1].At = f7.Vector{}
	busy.Connections = slices.Repeat(busy.Connections, mostArrows+1)
	for want, model := range map[string]*f7.Model{
		"touch, part 1": reflex(), "-2.5": reflex(), "twist ( @ )": reflex(), "bend, joint 0": coincident,
		"This genome makes no neurons.": random(0, 1), "only the first 2000 connections are drawn": busy,
		random(3000, 1).Summary(): random(3000, 1), random(50_000, 1).Summary(): random(50_000, 1),
	} {
		if !slices.Contains(texts(t, model), want) {
			t.Errorf("%s: the picture does not say %q", model.Summary(), want)
		}
	}
}

func TestPNGShowsANeuronOnItsPin(t *testing.T) {
	var out bytes.Buffer
	if err := PNG(&out, reflex()); err != nil {
		t.Fatal(err)
	}
	image, err := png.Decode(&out)
	if err != nil {
		t.Fatal(err)
	}
	const pixels = dotsPerInch / 72.0
	inBody := map[color.Color]int{}
	for y := range int((pageHeight - bodyPanel.Min.Y) * pixels) {
		for x := range int(bodyPanel.Max.X * pixels) {
			inBody[color.RGBAModel.Convert(image.At(x, y))]++
		}
	}
	for symbol, want := range map[string]bool{"T": true, "|": true, "S": false, "@": false} {
		if got := inBody[classColours[symbol]] > 100; got != want {
			t.Errorf("the body shows class %s: %v, want %v", symbol, got, want)
		}
	}
}

func TestPinsCoverNothing(t *testing.T) {
	const partRadius = 12
	for seed := range uint64(20) {
		model := random(3000, seed)
		v := clearestView(model, inset(bodyPanel, 50))
		pins, radius := placePins(model, v, partRadius, bodyPanel), pinRadius(model)
		for i, pin := range pins {
			covers := !contains(bodyPanel, pin.at)
			for _, other := range pins[:i] {
				covers = covers || distance(pin.at, other.at) < 2*radius
			}
			for _, part := range v.parts {
				covers = covers || distance(pin.at, part) < radius+partRadius
			}
			if covers {
				t.Errorf("seed %d: neuron %d is off the panel or over something", seed, pin.neuron)
			}
		}
	}
}

func TestEveryClassHasAColourOfItsOwn(t *testing.T) {
	seen := map[color.RGBA]bool{{}: true}
	for _, class := range f7.Classes() {
		if seen[classColours[class.Symbol]] {
			t.Errorf("class %s has none", class.Symbol)
		}
		seen[classColours[class.Symbol]] = true
	}
}
