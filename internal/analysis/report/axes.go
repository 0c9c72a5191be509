package report

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/paint"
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

// spanValues makes an axis reach a little beyond some values, whether or not anything is drawn at them.
func spanValues(axis *plot.Axis, values []float64) {
	low, high := slices.Min(values), slices.Max(values)
	room := max(high-low, 1e-6) / 30
	axis.Min, axis.Max = low-room, high+room
	axis.Tick.Marker = ticksAmong(values)
}

func areWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) })
}

// fit leaves a margin round an axis's data, but keeps its labels to their range.
func fit(axis *plot.Axis, margin float64) {
	switch axis.Tick.Marker.(type) {
	case plot.ConstantTicks, names:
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
	label := stats.Figure(value)
	if value == math.Trunc(value) {
		label = stats.Amount(value)
	}
	axis.Min, axis.Max = value-room, value+room
	axis.Tick.Marker = plot.ConstantTicks{{Value: value, Label: label}}
}

// names label the places 0, 1, 2 and so on of an axis.
type names []string

// Ticks gives them all. A figure drops those for which it has no room.
func (n names) Ticks(_, _ float64) (ticks []plot.Tick) {
	for i, name := range n {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
	}
	return ticks
}

// nameTicks puts names at 0, 1, 2 and so on.
func nameTicks(axis *plot.Axis, labels []string) {
	axis.Tick.Marker = names(labels)
	axis.Min = -0.5
	axis.Max = float64(len(labels)) - 0.5
}
