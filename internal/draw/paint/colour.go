package paint

import (
	"image/color"
	"math"
)

// A Theme is a set of colours. A [Canvas] has one, from which everything that is drawn takes its colours.
type Theme struct {
	IsLight bool

	Backdrop color.RGBA
	Panel    color.RGBA
	Soil     color.RGBA // an empty cell
	Control  color.RGBA
	Rule     color.RGBA // grid lines and borders
	Ink      color.RGBA
	Muted    color.RGBA
	Accent   color.RGBA
	Caution  color.RGBA
	Alarm    color.RGBA

	// series are Okabe and Ito's colours for colour-blind readers, lightened or darkened to suit the ground.
	series [8]color.RGBA
	// ramp runs from blue to yellow, the axis that red-green colour blindness leaves intact.
	// It brightens steadily, so it reads with no colour vision too, and all of it stands out from the soil.
	ramp [5]color.RGBA
}

// DarkTheme returns the theme of recordings, and of the window at first.
func DarkTheme() Theme {
	return Theme{
		Backdrop: rgb(0x0b0f14), Panel: rgb(0x171e27), Soil: rgb(0x121a20), Control: rgb(0x283342), Rule: rgb(0x2e3a49),
		Ink: rgb(0xf2f5f8), Muted: rgb(0xa5b1c0), Accent: rgb(0x62b8f0), Caution: rgb(0xffc857), Alarm: rgb(0xff8f7a),
		series: [...]color.RGBA{
			rgb(0x62b8f0), rgb(0xf2a93b), rgb(0xe69ac4), rgb(0xf5ea61), rgb(0x35c79b), rgb(0xf0783c), rgb(0xe8ecf1), rgb(0x7d8cff),
		},
		ramp: [...]color.RGBA{rgb(0x6480ff), rgb(0xc878dc), rgb(0xfb8f6b), rgb(0xffc24b), rgb(0xfff59b)},
	}
}

// LightTheme returns the theme for projectors, which wash dark colours out.
func LightTheme() Theme {
	return Theme{
		IsLight:  true,
		Backdrop: rgb(0xe9edf2), Panel: rgb(0xffffff), Soil: rgb(0xfdfcf7), Control: rgb(0xccd5e0), Rule: rgb(0xc9d1db),
		Ink: rgb(0x10161d), Muted: rgb(0x485566), Accent: rgb(0x0a62a8), Caution: rgb(0x8f5600), Alarm: rgb(0xb3261e),
		series: [...]color.RGBA{
			rgb(0x0072b2), rgb(0xc47a00), rgb(0xb8508e), rgb(0x7d7600), rgb(0x008a64), rgb(0xc9440a), rgb(0x2b333d), rgb(0x5a4fd6),
		},
		ramp: [...]color.RGBA{rgb(0x101c78), rgb(0x6a1b9a), rgb(0xc02f6a), rgb(0xd9601a), rgb(0xb88600)},
	}
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// Series returns the colour of the ith line or category.
func (t *Theme) Series(i int) color.RGBA { return t.series[max(i, 0)%len(t.series)] }

// Ramp returns the colour of a value from 0 to 1.
func (t *Theme) Ramp(value float64) color.RGBA {
	if value <= 0 || math.IsNaN(value) {
		return t.ramp[0]
	}
	at := min(value, 1) * float64(len(t.ramp)-1)
	i := min(int(at), len(t.ramp)-2)
	return Mix(t.ramp[i], t.ramp[i+1], at-float64(i))
}

// Mix returns the colour that is t of the way from a to b.
func Mix(a, b color.RGBA, t float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// Alike reports whether two thin lines of these colours could be taken for each other.
func Alike(a, b color.RGBA) bool {
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return apart(a.R, b.R)+apart(a.G, b.G)+apart(a.B, b.B) < 100
}

// Legible turns a world's colour into one of the same hue that suits text or a thin line.
func (t *Theme) Legible(c color.RGBA) color.RGBA {
	if t.IsLight {
		return darkened(c, 128)
	}
	return brightened(c)
}

// Solid turns a world's colour, which was chosen for a dark ground, into that of a thing on the map.
func (t *Theme) Solid(c color.RGBA) color.RGBA {
	if t.IsLight {
		return darkened(c, 132)
	}
	return c
}

// Ground turns a world's colour into that of a cell which it covers with a strength from 0 to 1.
func (t *Theme) Ground(c color.RGBA, strength float64) color.RGBA {
	if t.IsLight {
		return Mix(t.Soil, brightened(c), 0.6*strength) // pale, so that what stands on it shows
	}
	return Mix(t.Soil, c, strength)
}

func brightened(c color.RGBA) color.RGBA {
	return scaled(c, max(200/float64(max(c.R, c.G, c.B, 1)), 1))
}

// darkened returns a colour that looks no lighter than a given grey. It takes
// out white first, since dimming alone would turn an orange into mud.
func darkened(c color.RGBA, grey float64) color.RGBA {
	if lightness(c) <= grey {
		return c
	}
	white := min(c.R, c.G, c.B)
	saturation := 1 - float64(white)/float64(max(c.R, c.G, c.B))
	less := uint8(float64(white) * saturation)
	c = color.RGBA{c.R - less, c.G - less, c.B - less, 0xff}
	return scaled(c, min(grey/lightness(c), 1))
}

// lightness is roughly the grey that looks as light as a colour.
func lightness(c color.RGBA) float64 {
	red := float64(c.R)
	green := float64(c.G)
	blue := float64(c.B)
	return math.Sqrt(0.2126*red*red + 0.7152*green*green + 0.0722*blue*blue)
}

func scaled(c color.RGBA, gain float64) color.RGBA {
	return color.RGBA{uint8(float64(c.R) * gain), uint8(float64(c.G) * gain), uint8(float64(c.B) * gain), 0xff}
}
