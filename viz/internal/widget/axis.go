package widget

import (
	"image/color"
	"math"
	"strconv"

	"frobworld/internal/draw/paint"
)

// An Axis is a range of values with a name.
type Axis struct {
	Label    string
	Min, Max float64
	Step     float64    // between ticks
	Colour   color.RGBA // of its writing, if it belongs to one line
}

// NewAxis returns an axis with round ends that covers a range in about the given number of steps.
func NewAxis(label string, low, high float64, steps int) Axis {
	if high <= low {
		high = low + 1
	}
	return axisInSteps(label, low, high, paint.Step((high-low)/float64(steps)))
}

// NewWholeAxis is NewAxis for counts, whose ticks are whole numbers.
func NewWholeAxis(label string, low, high float64, steps int) Axis {
	high = max(high, low+1)
	return axisInSteps(label, low, high, max(paint.Step((high-low)/float64(steps)), 1))
}

func axisInSteps(label string, low, high, step float64) Axis {
	return Axis{Label: label, Min: step * math.Floor(low/step), Max: step * math.Ceil(high/step), Step: step}
}

func (a Axis) share(value float64) float64 { return (value - a.Min) / (a.Max - a.Min) }

// Ticks returns the values that the axis marks.
func (a Axis) Ticks() []float64 {
	const most = 100 // a range at the limit of precision could otherwise go on for ever
	var ticks []float64
	for i := math.Ceil(a.Min/a.Step - 1e-6); i*a.Step <= a.Max+a.Step/1e6 && len(ticks) < most; i++ {
		ticks = append(ticks, i*a.Step+0) // adding 0 turns -0 into 0
	}
	return ticks
}

// Text writes a tick with as many digits as tell it from its neighbours.
func (a Axis) Text(value float64) string {
	if value == 0 {
		return "0"
	}
	unit := 1.0
	suffix := ""
	size := max(a.Max, -a.Min)
	for _, next := range []string{"k", "M", "G", "T"} {
		if size >= max(1e4, 1000*unit) && a.Step >= 100*unit {
			unit *= 1000
			suffix = next
		}
	}
	decimals := max(-int(math.Floor(math.Log10(a.Step/unit)+1e-9)), 0)
	return strconv.FormatFloat(value/unit, 'f', decimals, 64) + suffix
}
