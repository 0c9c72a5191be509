package paint

import (
	"fmt"
	"image/color"

	"frobworld/engine"
	"frobworld/internal/draw/family"
)

// FamilyTrait describes the colouring by founder family, which any [engine.Breeder] has besides its own traits.
func FamilyTrait() engine.Trait {
	return engine.Trait{
		Label: "family",
		Help: fmt.Sprintf("A family is a founder and its descendants. "+
			"A child with two parents belongs to that of the first, such as its mother. "+
			"Up to %d large families have a colour each, and the others are grey.", family.Colours),
	}
}

// ByFamily returns the survey for things that [family.Tracker.Paint] has coloured.
func (s Survey) ByFamily(shares *family.Shares) Survey {
	s.Families = shares
	s.Trait = FamilyTrait()
	s.Max = family.Other
	if shares.Since > 0 {
		s.Help += fmt.Sprintf(" This world was loaded, so the founders are those that lived on day %s.", Commas(shares.Since))
	}
	s.BinWidth = 1
	s.Counts = make([]int, len(shares.Now.Sizes))
	for colour, size := range shares.Now.Sizes {
		s.Counts[colour] = int(size)
	}
	return s
}

// Family returns one of the families' colours.
func (t *Theme) Family(colour int) color.RGBA {
	if colour == family.Other {
		return Mix(t.Soil, t.Muted, 0.55)
	}
	return t.Series(colour)
}
