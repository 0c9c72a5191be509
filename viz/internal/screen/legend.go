package screen

import (
	"cmp"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
)

const (
	legendRow       = 24
	legendMargin    = 8
	zoomButtonWidth = 30
	zoomButtonGap   = 4
	menuArrowWidth  = 32 // what a menu's button needs besides its label
)

// legend cuts its room off the bottom of a box. The key to the things has a row
// of its own if it could not always be read beside the controls.
func (s *Screen) legend(rest *paint.Box) {
	controls := rest.CutBottom(legendRow+legendMargin).Inset(0, legendMargin/2)
	controls.Y += 2
	s.zoomButtons(&controls)
	room := controls.W
	if s.frame.Model.Editor != nil || len(s.layers()) > 0 {
		room -= s.layerButtonWidth() + zoomButtonGap // a brush may bring that button, and must not move the map
	}
	s.layerMenu(&controls)
	if s.thingKeyWidth()+s.colourButtonWidth()+s.TraitKeyWidth(&s.frame.Survey) > room {
		key := rest.CutBottom(legendRow - legendMargin/2)
		key.Y += legendMargin / 2
		s.thingKey(key)
		s.colourMenu(controls)
		return
	}
	s.colourMenu(controls.CutRight(s.colourButtonWidth() + s.TraitKeyWidth(&s.frame.Survey)))
	s.thingKey(controls)
}

func (s *Screen) zoomButtons(b *paint.Box) {
	button := func(name, label string) {
		s.actionButton(b.CutRight(zoomButtonWidth), name, label, false)
		b.CutRight(zoomButtonGap)
	}
	button("Fit", "Fit")
	button("Zoom in", " + ")
	button("Zoom out", " − ")
	b.CutRight(zoomButtonGap)
}

const layersLabel = "Layers"

func (s *Screen) layerButtonWidth() float64 { return s.Width(layersLabel, paint.Body) + menuArrowWidth }

func (s *Screen) layerMenu(b *paint.Box) {
	if len(s.layers()) == 0 {
		return
	}
	button := b.CutRight(s.layerButtonWidth())
	b.CutRight(zoomButtonGap)
	s.Tip(button, "Choose what is laid over the map")
	if s.MenuButton(button, layersLabel, layersLabel, paint.Body) {
		s.dropDown(button, s.layerChoices())
	}
}

func (s *Screen) colourLabel() string { return "Colour: " + cmp.Or(s.frame.Survey.Label, "kind") }

// colourButtonWidth is 0 for a world that offers no choice of colour.
func (s *Screen) colourButtonWidth() float64 {
	if len(s.frame.Model.Traits) == 0 && !s.frame.HasFamilies {
		return 0
	}
	return s.Width(s.colourLabel(), paint.Body) + menuArrowWidth
}

// colourMenu draws the button that chooses the colour, and its scale.
func (s *Screen) colourMenu(b paint.Box) {
	width := s.colourButtonWidth()
	if width == 0 {
		return
	}
	button := b.CutLeft(width)
	s.Tip(button, "Choose what the colours show (C goes to the next trait)")
	if s.MenuButton(button, "Colour by", s.colourLabel(), paint.Body) {
		s.dropDown(button, s.colourChoices())
	}
	survey := &s.frame.Survey
	tip := survey.Help
	if s.TraitKeyWidth(survey) > b.W+1 && survey.Levels != nil {
		tip += "\nIn order: " + strings.Join(survey.Levels, ", ")
	}
	b.W = min(b.W, s.TraitKeyWidth(survey))
	s.Places["colour scale"] = b
	s.TipAbove(b, strings.TrimSpace(tip))
	s.TraitKey(b, survey)
}

// thingKeyWidth counts all that the world may come to have, so that the legend keeps its shape as a run goes on.
func (s *Screen) thingKeyWidth() float64 {
	model := s.frame.Model
	width := s.GroupKeyWidth(model)
	for i := range model.Layers {
		width += s.LayerKeyWidth(&model.Layers[i])
	}
	return width
}

// thingKey says what each group and each layer looks like.
func (s *Screen) thingKey(b paint.Box) {
	f := s.frame
	s.Places["map key"] = b
	layers := s.layersInKey()
	groups := b
	for _, layer := range layers {
		groups.W -= s.LayerKeyWidth(layer)
	}
	s.GroupKey(&groups, f.Model, &f.Survey)
	b.CutLeft(groups.X - b.X)
	for _, layer := range layers {
		s.LayerKey(&b, layer)
	}
}

// layersInKey returns the layers that are on, and have marked something under the present rules.
func (s *Screen) layersInKey() []*engine.Layer {
	var layers []*engine.Layer
	for _, sheet := range s.frame.Sheets {
		if !sheet.IsBlank() || slices.Contains(s.keyed, sheet.Layer) {
			layers = append(layers, sheet.Layer)
		}
	}
	s.keyed = layers
	return layers
}
