package paint

import (
	"image/color"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

var normalEye = [3][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

// contrast is WCAG's ratio, of which it asks 4.5 for text and 3 for shapes.
func contrast(a, b color.RGBA) float64 {
	first := luminance(a, normalEye) + 0.05
	second := luminance(b, normalEye) + 0.05
	return max(first/second, second/first)
}

func TestBothThemesAreLegible(t *testing.T) {
	for name, theme := range map[string]Theme{"dark": DarkTheme(), "light": LightTheme()} {
		check := func(what string, least float64, colour, ground color.RGBA) {
			if got := contrast(colour, ground); got < least {
				t.Errorf("%s theme: %s, %v on %v, has a contrast of %.2f", name, what, colour, ground, got)
			}
		}
		for _, ink := range []color.RGBA{theme.Ink, theme.Muted, theme.Accent, theme.Caution, theme.Alarm} {
			check("text", 4.5, ink, theme.Panel)
			check("text", 4.5, ink, theme.Backdrop)
		}
		for _, colour := range theme.series {
			check("a line", 3, colour, theme.Panel)
		}
		for i, colour := range theme.ramp {
			check("the trait scale", 3, colour, theme.Soil)
			if i > 0 && luminance(colour, normalEye) <= luminance(theme.ramp[i-1], normalEye) {
				t.Errorf("%s theme: the trait scale does not brighten at step %d", name, i)
			}
		}
		for _, preset := range []string{"course", "wolf-island", "eruntic", "evolve"} {
			for _, group := range testkit.Load(t, preset).Groups {
				check(group.Name+" as a line", 3, theme.Legible(group.Color), theme.Panel)
				if group.Shape == engine.Ground {
					check(group.Name, 1.4, theme.Ground(group.Color, 1), theme.Soil)
				} else {
					check(group.Name, 2.8, theme.Solid(group.Color), theme.Soil)
				}
			}
		}
	}
}
