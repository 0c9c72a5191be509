package tree

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"

	"frobworld/internal/draw/paint"
)

// A shade is one of the colours of a scale, counted from 0.
type shade int16

const (
	rampShades = 48
	mostLevels = 8 // the categories that get a colour each

	other   shade = rampShades     // a category without a colour of its own
	unknown shade = rampShades + 1 // a creature without a value
	shades        = rampShades + 2
	blank   shade = -1 // an empty cell
)

// A scale gives each creature its colour: from a ramp if the trait is a number, and otherwise by category.
type scale struct {
	of       []shade // for each creature
	isRamp   bool
	min, max float64
	levels   []level // the swatches of the legend
	colours  [shades]color.RGBA
}

type level struct {
	name  string
	shade shade
}

func newScale(f *Figure) *scale {
	s := &scale{of: slices.Repeat([]shade{unknown}, len(f.Creatures))}
	s.colours[other] = color.RGBA{0x9a, 0xa1, 0xab, 0xff}
	s.colours[unknown] = color.RGBA{0xcf, 0xc9, 0xbd, 0xff}
	if f.Trait.Levels != nil || !s.makeRamp(f) {
		s.makeLevels(f)
	}
	if slices.Contains(s.of, unknown) {
		s.levels = append(s.levels, level{"not known", unknown})
	}
	return s
}

// makeRamp reports false unless the values are numbers, and differ.
func (s *scale) makeRamp(f *Figure) bool {
	numbers := make([]float64, len(f.Creatures))
	s.min = math.Inf(1)
	s.max = math.Inf(-1)
	for i, c := range f.Creatures {
		if c.Value == "" {
			continue
		}
		number, err := strconv.ParseFloat(c.Value, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return false
		}
		numbers[i] = number
		s.min = min(s.min, number)
		s.max = max(s.max, number)
	}
	if s.min >= s.max {
		return false
	}
	for i, c := range f.Creatures {
		if c.Value != "" {
			s.of[i] = shade(math.Round((numbers[i] - s.min) / (s.max - s.min) * (rampShades - 1)))
		}
	}
	theme := paint.LightTheme()
	for i := range rampShades {
		s.colours[i] = theme.Ramp(float64(i) / (rampShades - 1))
	}
	s.isRamp = true
	return true
}

// makeLevels gives colours to the commonest categories. Those that the trait names keep its order, and so the window's colours.
func (s *scale) makeLevels(f *Figure) {
	counts := map[string]int{}
	for _, c := range f.Creatures {
		counts[c.Value]++
	}
	delete(counts, "")
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	isUnnamed := func(name string) bool { return !slices.Contains(f.Trait.Levels, name) }
	if len(f.Trait.Levels) <= mostLevels && !slices.ContainsFunc(names, isUnnamed) {
		names = f.Trait.Levels
	}
	theme := paint.LightTheme()
	shadeOf := map[string]shade{"": unknown}
	for i, name := range names {
		shadeOf[name] = other
		if i < mostLevels && counts[name] > 0 {
			shadeOf[name] = shade(i)
			s.colours[i] = theme.Series(i)
			s.levels = append(s.levels, level{name, shade(i)})
		}
	}
	if len(names) > mostLevels {
		s.levels = append(s.levels, level{paint.Commas(int64(len(names)-mostLevels)) + " more", other})
	}
	for i, c := range f.Creatures {
		s.of[i] = shadeOf[c.Value]
	}
}
