package screen

import (
	"image"
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player/show"
	"frobworld/viz/internal/widget"
)

// colouring is how the map is coloured, and what is laid over it.
type colouring struct {
	byFamily bool
	switched map[string]bool // the layers that the viewer has switched on or off, by name
	keyed    []*engine.Layer // those that the legend lists
}

func mapActions() []action {
	return []action{
		{
			name: "Colour", shown: "C", keys: []widget.Key{'c', 'C'}, help: "Colour by the next trait",
			do: (*Screen).nextTrait,
		},
	}
}

// nextTrait passes over the families, since finding those may take a while.
func (s *Screen) nextTrait() {
	if !s.byFamily {
		s.trait = (s.trait + 1) % max(len(s.frame.Model.Traits), 1)
	}
	s.byFamily = false
}

func (s *Screen) colourChoices() []choice {
	f := s.frame
	byFamily := f.Survey.Families != nil
	var choices []choice
	for i, trait := range f.Model.Traits {
		choices = append(choices, choice{label: trait.Label, tip: trait.Help, on: i == s.trait && !byFamily, do: func() {
			s.trait = i
			s.byFamily = false
		}})
	}
	if !f.HasFamilies {
		return choices
	}
	if choices == nil {
		choices = []choice{{label: "kind", on: !byFamily, do: func() { s.byFamily = false }}}
	}
	family := paint.FamilyTrait()
	return append(choices, choice{
		label: family.Label, on: byFamily, startsGroup: true,
		tip: family.Help + " To find them, the run is played again up to today.",
		do: func() {
			s.byFamily = true
			s.revealFamilyChart()
		},
	})
}

func (s *Screen) isShown(layer *engine.Layer) bool {
	if on, ok := s.switched[layer.Name]; ok {
		return on
	}
	return layer.Shown
}

// layersOn returns those of the world's layers that the player must look at.
func (s *Screen) layersOn() (set paint.LayerSet) {
	for i := range s.frame.Model.Layers {
		if s.isShown(&s.frame.Model.Layers[i]) {
			set |= 1 << i
		}
	}
	return set
}

// layers lists the world's layers, and that of its interventions if any of those has an area.
func (s *Screen) layers() []engine.Layer {
	model := s.frame.Model
	hasArea := func(i engine.Intervention) bool { return i.Area != image.Rectangle{} }
	if !slices.ContainsFunc(model.Interventions, hasArea) {
		return model.Layers
	}
	return append(slices.Clip(model.Layers), *show.InterventionLayer(s.frame, &s.Theme))
}

func (s *Screen) layerChoices() []choice {
	var choices []choice
	for _, layer := range s.layers() {
		on := s.isShown(&layer)
		choices = append(choices, choice{label: layer.Name, tip: layer.Help, on: on, do: func() {
			if s.switched == nil {
				s.switched = map[string]bool{}
			}
			s.switched[layer.Name] = !on
		}})
	}
	return choices
}

// sheets returns all that is laid over the map.
func (s *Screen) sheets() []paint.Sheet {
	layer := show.InterventionLayer(s.frame, &s.Theme)
	if len(layer.Areas) == 0 || !s.isShown(layer) {
		return s.frame.Sheets
	}
	return append(slices.Clip(s.frame.Sheets), paint.Sheet{Layer: layer})
}
