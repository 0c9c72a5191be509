package paint

import (
	"image/color"
	"math"
)

// The colours of the window and of recordings.
var (
	Backdrop = rgb(0x0b0f14)
	Panel    = rgb(0x171e27)
	Soil     = rgb(0x121a20) // an empty cell
	Control  = rgb(0x283342)
	Rule     = rgb(0x2e3a49) // grid lines and borders
	Ink      = rgb(0xf2f5f8)
	Muted    = rgb(0xa5b1c0)
	Accent   = rgb(0x62b8f0)
	Caution  = rgb(0xffc857)
	Alarm    = rgb(0xff8f7a)
)

// series are Okabe and Ito's colours for colour-blind readers, lightened for a dark ground.
var series = []color.RGBA{
	rgb(0x62b8f0), rgb(0xf2a93b), rgb(0xe69ac4), rgb(0xf5ea61), rgb(0x35c79b), rgb(0xf0783c), rgb(0xe8ecf1), rgb(0x7d8cff),
}

// ramp runs from blue to yellow, the axis that red-green colour blindness
// leaves intact. It brightens steadily, so it reads with no colour vision too, and
// stays bright enough to stand out from the soil on a projector.
var ramp = []color.RGBA{rgb(0x6480ff), rgb(0xc878dc), rgb(0xfb8f6b), rgb(0xffc24b), rgb(0xfff59b)}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// Series returns the colour of the ith line or category.
func Series(i int) color.RGBA { return series[max(i, 0)%len(series)] }

// Ramp returns the colour of a value from 0 to 1.
func Ramp(t float64) color.RGBA {
	if t <= 0 || math.IsNaN(t) {
		return ramp[0]
	}
	at := min(t, 1) * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	return Mix(ramp[i], ramp[i+1], at-float64(i))
}

// Mix returns the colour that is t of the way from a to b.
func Mix(a, b color.RGBA, t float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// Bright returns a colour light enough for a thin line, with the same hue.
func Bright(c color.RGBA) color.RGBA {
	gain := max(200/float64(max(c.R, c.G, c.B, 1)), 1)
	return color.RGBA{uint8(float64(c.R) * gain), uint8(float64(c.G) * gain), uint8(float64(c.B) * gain), 0xff}
}
