package report

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"frobworld/internal/analysis/stats"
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

// fit leaves a margin round an axis's data, but keeps its labels to their range.
func fit(axis *plot.Axis, margin float64) {
	if _, isSettled := axis.Tick.Marker.(plot.ConstantTicks); isSettled {
		return
	}
	if math.IsInf(axis.Min, 0) { // there are no data
		axis.Min, axis.Max = 0, 0
	}
	if axis.Max-axis.Min <= 1e-9*math.Abs(axis.Max) {
		only(axis, axis.Min)
		return
	}
	axis.Tick.Marker = plot.ConstantTicks(axis.Tick.Marker.Ticks(axis.Min, axis.Max))
	room := margin * (axis.Max - axis.Min)
	if axis.Min != 0 {
		axis.Min -= room
	}
	axis.Max += room
}

// only centres an axis on the one value that it has to show.
func only(axis *plot.Axis, value float64) {
	const room = 6
	axis.Min, axis.Max = value-room, value+room
	axis.Tick.Marker = plot.ConstantTicks{{Value: value, Label: stats.Figure(value)}}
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
