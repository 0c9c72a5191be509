package report

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/internal/lab/plan"
)

// newChart returns a chart of the measure against something. A share has the whole of its range.
func (m measure) newChart(x string) *chart {
	c := newChart(x, m.axis)
	if m.isShare {
		c.Y.Min, c.Y.Max = 0, 100
	}
	return c
}

// curves draws some lines of estimates along a sweep's axis, and returns what a caption must say of how they are drawn.
// The lines stand a little apart at each value, so that their bars do not hide each other.
func (c *chart) curves(axis plan.Axis, lines [][]estimate) (note string) {
	const mostBars = 60 // more would run together, and so become bands
	places, toScale := c.sweepAxis(axis)
	order := make([]int, len(places))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(places[i], places[j]) })
	hasBands := axis.Numeric && len(places)*len(lines) > mostBars
	var step float64
	if !hasBands {
		step = c.dodge(places, len(lines))
	}
	c.X.Min -= step * float64(len(lines)-1) / 2
	c.X.Max += step * float64(len(lines)-1) / 2

	lacksInterval := false
	for line, estimates := range lines {
		var points, lows, highs plotter.XYs
		for _, i := range order {
			e := estimates[i]
			if !e.isKnown() {
				continue
			}
			x := places[i] + step*(float64(line)-float64(len(lines)-1)/2)
			points = append(points, plotter.XY{X: x, Y: e.value})
			lacksInterval = lacksInterval || !e.hasInterval
			if hasBands && e.hasInterval {
				lows = append(lows, plotter.XY{X: x, Y: e.Low})
				highs = append(highs, plotter.XY{X: x, Y: e.High})
			} else {
				c.errorBar(x, e, colour(line, 0xc0))
			}
		}
		slices.Reverse(lows)
		c.area(append(highs, lows...), colour(line, 0x28))
		if axis.Numeric {
			c.line(points, colour(line, 0xff), 1)
		}
		if !hasBands || len(points) == 1 {
			c.dots(points, colour(line, 0xff))
		}
	}
	if axis.Numeric && !toScale && len(places) > 1 {
		note += " The values are spaced evenly, not to scale."
	}
	if lacksInterval {
		note += noIntervalNote
	}
	return note
}

const noIntervalNote = " Where a bar is dashed or missing, the values are too few, too alike or too lopsided for an " +
	"interval. The dashes show only their range, and the true mean may lie outside it."

// dodge returns how far apart some lines stand at each place.
func (c *chart) dodge(places []float64, lines int) float64 {
	return min((c.X.Max-c.X.Min)/45, 0.8*leastGap(places)/float64(lines))
}

func leastGap(places []float64) float64 {
	sorted := slices.Compact(slices.Sorted(slices.Values(places)))
	least := math.Inf(1)
	for i := 1; i < len(sorted); i++ {
		least = min(least, sorted[i]-sorted[i-1])
	}
	return least
}

// sweepAxis makes the x axis span a sweep's values, also those where nothing survived. It returns where each is.
// A few numbers that would crowd together, such as 1, 10 and 1000, are spaced evenly as names are.
func (c *chart) sweepAxis(axis plan.Axis) (places []float64, toScale bool) {
	const mostNamed, mostSteps = 12, 30
	axis.Numeric = axis.Numeric && len(axis.Labels) > 1 // a single number is set as a name is
	places = placesOf(axis)
	if !axis.Numeric {
		nameTicks(&c.X, axis.Labels)
		return places, false
	}
	low, high := slices.Min(places), slices.Max(places)
	if len(places) <= mostNamed && high-low > mostSteps*leastGap(places) {
		sorted := slices.Sorted(slices.Values(places))
		labels := make([]string, len(places))
		for i, value := range places {
			rank := slices.Index(sorted, value)
			places[i] = float64(rank)
			labels[rank] = axis.Labels[i]
		}
		nameTicks(&c.X, labels)
		return places, false
	}
	spanValues(&c.X, places)
	return places, true
}

// placesOf returns where each value of a varied setting is drawn: a number at itself, and names at 0, 1, 2 and so on.
func placesOf(axis plan.Axis) []float64 {
	places := make([]float64, len(axis.Labels))
	for i, label := range axis.Labels {
		places[i] = float64(i)
		if axis.Numeric {
			places[i], _ = strconv.ParseFloat(label, 64) // labels of numbers are ours
		}
	}
	return places
}

func (c *chart) errorBar(x float64, e estimate, colour color.Color) {
	style := draw.LineStyle{Color: colour, Width: 0.9}
	if !e.hasInterval {
		style.Dashes = []vg.Length{2, 2}
	}
	c.Add(&plotter.Line{XYs: plotter.XYs{{X: x, Y: e.Low}, {X: x, Y: e.High}}, LineStyle: style})
}

// unknowns names the places where a measure has no estimate.
func (m measure) unknowns(estimates []estimate, describe func(int) string) string {
	var names []string
	for i, e := range estimates {
		if !e.isKnown() {
			names = append(names, describe(i))
		}
	}
	if m.ofSurvivors {
		return notDrawn("since no survivor gives a value", names)
	}
	return notDrawn("for want of runs", names)
}
