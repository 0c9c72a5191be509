package paint

import (
	"image/color"
	"math"

	"frobworld/engine"
	"frobworld/internal/draw/family"
)

// A Survey is how a trait is spread over a whole world. It sets the colour scale.
type Survey struct {
	Index        int // among the model's traits
	engine.Trait     // with Min and Max filled in
	Counts       []int
	BinWidth     float64 // bin i starts at Min + i*BinWidth

	Met      [256]bool      // by group, whether the world has had any so far
	Families *family.Shares // if not nil, things are coloured by family instead of a trait
}

// A Surveyor takes surveys, and reuses its memory from one to the next.
type Surveyor struct {
	row    []engine.Thing
	values []float32
	model  *engine.Model
	met    [256]bool // the groups that any survey under that model has found
}

// Survey looks at every thing of a world.
func (s *Surveyor) Survey(model *engine.Model, world engine.World, trait int) Survey {
	if model != s.model {
		s.model = model
		s.met = [256]bool{}
	}
	s.values = s.values[:0]
	for y := range model.Grid.Height {
		s.row = world.View(engine.Sight{Area: model.Grid.Row(y), Trait: trait}, s.row[:0])
		for i := range s.row {
			s.met[s.row[i].Group] = true
			if model.Groups[s.row[i].Group].HasTraits {
				s.values = append(s.values, s.row[i].Trait)
			}
		}
	}
	if trait >= len(model.Traits) {
		return Survey{Met: s.met}
	}
	survey := Survey{Index: trait, Trait: model.Traits[trait], Met: s.met}
	if survey.Levels != nil {
		survey.Min = 0
		survey.Max = float64(len(survey.Levels) - 1)
	} else if survey.Min == survey.Max {
		survey.Min, survey.Max = roundRange(s.values)
	}
	const mostBins = 40
	survey.BinWidth = math.Ceil((survey.Max - survey.Min + 1) / mostBins)
	survey.Counts = make([]int, int((survey.Max-survey.Min)/survey.BinWidth)+1)
	for _, value := range s.values {
		bin := int((float64(value) - survey.Min) / survey.BinWidth)
		survey.Counts[min(max(bin, 0), len(survey.Counts)-1)]++
	}
	return survey
}

// roundRange covers 0, 1 and some values. Its round ends keep the colours from flickering.
func roundRange(values []float32) (low, high float64) {
	high = 1
	for _, value := range values {
		low = min(low, float64(value))
		high = max(high, float64(value))
	}
	step := max(Step((high-low)/4), 1)
	return step * math.Floor(low/step), step * math.Ceil(high/step)
}

// Colour returns the colour of a value of the trait.
func (s *Survey) Colour(theme *Theme, value float64) color.RGBA {
	if s.Families != nil {
		return theme.Family(int(value))
	}
	if s.Levels != nil {
		return theme.Series(int(value))
	}
	return theme.Ramp((value - s.Min) / (s.Max - s.Min))
}

// Caption returns the trait's label with its unit.
func (s *Survey) Caption() string {
	if s.Unit == "" {
		return s.Label
	}
	return s.Label + " (" + s.Unit + ")"
}
