package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/paint"
	"frobworld/internal/text/words"
)

// distribution draws the values of one measure.
func (r *Report) distribution(m measure, scope string) {
	values := r.valuesOf(m)
	if values == nil || r.isConstant(m) {
		return
	}
	slices.Sort(values)
	all := stats.MomentsOf(values)
	c := newChart(m.axis, "populations")
	tallest := c.histogram(values)
	c.line(plotter.XYs{{X: all.Mean}, {X: all.Mean, Y: 1.05 * float64(tallest)}}, color.Black, 1)

	finding := fmt.Sprintf("The one %s ended with %s.", m.counted(), m.format(all.Min))
	if all.N > 1 {
		middle := (values[(len(values)-1)/2] + values[len(values)/2]) / 2
		finding = fmt.Sprintf("The %s range from %s to %s, with a median of %s.",
			words.Count(all.N, m.counted()), m.number(all.Min), m.format(all.Max), m.number(middle))
		finding += fmt.Sprintf(" The line is their mean, %s (sd %s).", m.number(all.Mean), m.number(all.SD()))
		if len(r.Plan.Axes) == 0 { // the runs of a sweep share seeds and differ in rules, so they have no one interval
			finding += " " + m.meanInterval(all)
		}
	}
	whose := " of each surviving population"
	if !m.ofSurvivors {
		whose = " of each population, up to the day limit"
	}
	r.show(c.figure("final-"+m.name, explain.Capital(m.label)+whose+scope+".", finding))
}

// histogram draws sorted values, and returns the height of the tallest bar.
// The x axis is labelled only where there are values.
func (c *chart) histogram(values []float64) (tallest int) {
	c.Y.Tick.Marker = plot.TickerFunc(wholeTicks)
	low, high := values[0], values[len(values)-1]
	if low == high {
		c.bar(low-0.5, low+0.5, float64(len(values)), colour(0, 0xc0))
		only(&c.X, low)
		return len(values)
	}
	bins := binningOf(values, min(max(2*math.Sqrt(float64(len(values))), 10), 60))
	counts := bins.count(values)
	for i, count := range counts {
		c.bar(bins.at(i, 0.04), bins.at(i, 0.96), float64(count), colour(0, 0xc0))
	}
	c.X.Min -= bins.width / 2
	c.X.Max += bins.width / 2
	c.X.Tick.Marker = ticksAmong(values)
	return slices.Max(counts)
}

// A binning divides a range of values into the bars of a histogram.
type binning struct {
	width, shift float64
	first, last  float64 // counted in widths from 0
}

// binningOf returns at most about so many bins of a round width, which hold all the values.
func binningOf(values []float64, most float64) binning {
	low, high := slices.Min(values), slices.Max(values)
	b := binning{width: 1}
	if low < high {
		b.width = paint.Step((high - low) / most)
	}
	if b.width <= 1 && areWhole(values) { // each number then has a bar of its own, centred on it
		b.width = 1
		b.shift = -0.5
	}
	b.first = b.binOf(low)
	b.last = b.binOf(high)
	return b
}

func (b binning) binOf(value float64) float64 { return math.Floor(value/b.width + 1e-9) }

// count returns how many of the values are in each bin.
func (b binning) count(values []float64) []int {
	counts := make([]int, int(b.last-b.first)+1)
	for _, value := range values {
		counts[int(b.binOf(value)-b.first)]++
	}
	return counts
}

// at returns the place that is some share of the way across a bin.
func (b binning) at(bin int, share float64) float64 {
	return (b.first + float64(bin) + b.shift + share) * b.width
}
