package browser

import (
	"cmp"
	"fmt"
	"image/color"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
)

// A watchLegend says what the map's shapes and colours mean.
type watchLegend struct {
	Groups  []watchKey   `json:"groups,omitempty"`
	Layers  []watchLayer `json:"layers,omitempty"`
	Colours []string     `json:"colours,omitempty"` // what the creatures can be coloured by
	Colour  string       `json:"colour"`
	Help    string       `json:"help"`
	Levels  []watchKey   `json:"levels,omitempty"`
	Ramp    *watchRamp   `json:"ramp,omitempty"`
}

type watchKey struct {
	Caption  string        `json:"caption"`
	Swatches []watchSwatch `json:"swatches"`
}

type watchSwatch struct {
	Shape  string  `json:"shape"`
	Colour string  `json:"colour"`
	Size   float64 `json:"size"`
}

type watchLayer struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
	On     bool   `json:"on"`
}

type watchRamp struct {
	Low     string   `json:"low"`
	High    string   `json:"high"`
	Colours []string `json:"colours"`
}

func cssColour(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (w *watching) legend() watchLegend {
	const plain = "kind" // the colouring of a world without traits
	f := w.frame
	theme := &w.canvas.Theme
	survey := &f.Survey
	legend := watchLegend{
		Groups: keys(theme.GroupItems(f.Model, survey)), Levels: keys(theme.TraitItems(survey)),
		Colour: cmp.Or(survey.Label, plain), Help: survey.Help,
	}
	for i := range f.Model.Layers {
		layer := &f.Model.Layers[i]
		legend.Layers = append(legend.Layers, watchLayer{layer.Name, cssColour(theme.Legible(layer.Color)), w.isShown(layer)})
	}
	for _, trait := range f.Model.Traits {
		legend.Colours = append(legend.Colours, trait.Label)
	}
	if legend.Colours == nil {
		legend.Colours = []string{plain}
	}
	if f.HasFamilies {
		legend.Colours = append(legend.Colours, paint.FamilyTrait().Label)
	}
	if survey.Counts != nil && legend.Levels == nil {
		const steps = 4
		legend.Ramp = &watchRamp{}
		legend.Ramp.Low, legend.Ramp.High = survey.ScaleEnds()
		for step := range steps + 1 {
			legend.Ramp.Colours = append(legend.Ramp.Colours, cssColour(theme.Ramp(float64(step)/steps)))
		}
	}
	return legend
}

func keys(items []paint.KeyItem) []watchKey {
	shapes := map[engine.Shape]string{engine.Ground: "ground", engine.Block: "block", engine.Disc: "disc", engine.Diamond: "diamond"}
	var keys []watchKey
	for _, item := range items {
		key := watchKey{Caption: item.Caption}
		for _, swatch := range item.Swatches {
			key.Swatches = append(key.Swatches, watchSwatch{shapes[swatch.Shape], cssColour(swatch.Colour), swatch.Size})
		}
		keys = append(keys, key)
	}
	return keys
}
