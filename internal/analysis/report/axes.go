package report

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"frobworld/internal/draw/paint"
	"frobworld/internal/text/problem"
)

func roundTicks(low, high float64) []plot.Tick {
	return ticksEvery(paint.Step((high-low)/7), low, high)
}

// wholeTicks is for an axis of counts.
func wholeTicks(low, high float64) []plot.Tick {
	return ticksEvery(max(paint.Step((high-low)/7), 1), low, high)
}

func ticksEvery(step, low, high float64) (ticks []plot.Tick) {
	decimals := max(int(-math.Floor(math.Log10(step))), 0)
	for i := math.Ceil(low/step - 1e-9); i*step <= high+step/1e6; i++ {
		label := strconv.FormatFloat(i*step+0, 'f', decimals, 64) // adding 0 turns -0 into 0
		ticks = append(ticks, plot.Tick{Value: min(max(i*step, low), high), Label: label})
	}
	return ticks
}

// ticksAmong keeps an axis's labels to the range of some values, since those beyond it may be impossible.
func ticksAmong(values []float64) plot.ConstantTicks {
	if areWhole(values) {
		return wholeTicks(slices.Min(values), slices.Max(values))
	}
	return roundTicks(slices.Min(values), slices.Max(values))
}

func areWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) })
}

// giveLength stretches an axis whose data are all one value, or none. It does
// so toward 0, since what lies beyond that value, such as 101%, may be impossible.
func giveLength(axis *plot.Axis) {
	switch {
	case axis.Min < axis.Max:
	case math.IsInf(axis.Min, 0) || axis.Min == 0:
		axis.Min, axis.Max = 0, 1
	default:
		axis.Min, axis.Max = min(axis.Min, 0), max(axis.Max, 0)
	}
}

// nameTicks puts names at 0, 1, 2 and so on, or as many of them as there is room for.
func nameTicks(axis *plot.Axis, names []string) {
	longest := 1
	for _, name := range names {
		longest = max(longest, len([]rune(problem.Excerpt(name))))
	}
	const lettersAcross = 90
	mostTicks := min(max(lettersAcross/(longest+2), 2), 14)
	stride := (len(names)-1)/mostTicks + 1
	var ticks plot.ConstantTicks
	for i := 0; i < len(names); i += stride {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: problem.Excerpt(names[i])})
	}
	axis.Tick.Marker = ticks
	axis.Min = -0.5
	axis.Max = float64(len(names)) - 0.5
}
