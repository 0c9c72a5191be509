package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/paint"
)

func (r *Report) batchFindings() {
	tally := r.summary.Points[0]
	if r.model.Futile != "" {
		r.doc.panel("Q1 and Q2 do not apply", strings.Join(append([]string{r.model.Futile + "."}, tally.Ends()...), "\n"))
		return
	}
	r.doc.panel("Q1. How many populations survive?", strings.Join(append([]string{tally.Q1()}, tally.Ends()...), "\n"))
	if len(r.model.Headline) > 0 {
		answer := tally.Q2()
		if m := tally.Headline[0]; m.N > 1 {
			metric := r.metric(r.model.Headline[0])
			answer += " " + meanInterval(m, metric)
		}
		r.doc.panel("Q2. What is their "+r.model.Question+"?", answer+" "+tally.Advice())
	}
	if contest := tally.Contest(); contest != "" {
		r.doc.panel("Which species wins?", contest)
	}

	r.batchSurvival()
	if tally.Survivors > 0 && len(r.model.Headline) > 0 {
		r.doc.heading("The survivors")
		for i := range r.model.Headline {
			r.distribution(i, "")
		}
	}
	if tally.Contest() != "" {
		r.contest()
	}
}

// distribution draws the survivors' values of one headline metric.
func (r *Report) distribution(headline int, scope string) {
	metric := r.metric(r.model.Headline[headline])
	var values []float64
	for _, run := range r.runs {
		if run.Survived && !math.IsNaN(run.Headline[headline]) {
			values = append(values, run.Headline[headline])
		}
	}
	if values == nil {
		return
	}
	slices.Sort(values)
	m := stats.MomentsOf(values)
	low, high := m.Min, m.Max
	c := newChart("final "+caption(metric), "populations")
	tallest := c.histogram(values)
	c.line(plotter.XYs{{X: m.Mean}, {X: m.Mean, Y: 1.05 * float64(tallest)}}, color.Black, 1)

	finding := fmt.Sprintf("The one survivor ended with a %s of %s.", metric.Label, quantity(stats.Figure(low), metric))
	if m.N > 1 {
		median := (values[(len(values)-1)/2] + values[len(values)/2]) / 2
		finding = fmt.Sprintf("The %d survivors range from %s to %s, with a median of %s.",
			m.N, stats.Figure(low), quantity(stats.Figure(high), metric), stats.Figure(median))
		finding += fmt.Sprintf(" The line is their mean, %s (sd %s).", stats.Figure(m.Mean), stats.Figure(m.SD()))
		if len(r.Plan.Axes) == 0 { // the runs of a sweep share seeds and differ in rules, so they have no one interval
			finding += " " + meanInterval(m, metric)
		}
	}
	r.show(c.figure("final-"+metric.Name, "The final "+metric.Label+" of each surviving population"+scope+".", finding))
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
	width := paint.Step((high - low) / min(max(2*math.Sqrt(float64(len(values))), 10), 60))
	shift := 0.0
	if width <= 1 && areWhole(values) { // each number then has a bar of its own, centred on it
		width = 1
		shift = -0.5
	}
	binOf := func(value float64) float64 { return math.Floor(value/width + 1e-9) }
	first := binOf(low)
	counts := make([]int, int(binOf(high)-first)+1)
	for _, value := range values {
		counts[int(binOf(value)-first)]++
	}
	for i, count := range counts {
		left := (first + float64(i) + shift) * width
		c.bar(left+0.04*width, left+0.96*width, float64(count), colour(0, 0xc0))
	}
	c.X.Min -= width / 2
	c.X.Max += width / 2
	c.X.Tick.Marker = ticksAmong(values)
	return slices.Max(counts)
}

func (r *Report) contest() {
	tally := r.summary.Points[0]
	c := newChart("species", "populations in which it was largest")
	var names []string
	for i, name := range r.model.Species {
		c.bar(float64(i)-0.3, float64(i)+0.3, float64(tally.Leads[i]), colour(i, 0xff))
		names = append(names, r.metric(name).Label)
	}
	nameTicks(&c.X, names)
	c.Y.Tick.Marker = plot.TickerFunc(wholeTicks)
	finding := winner(names, tally.Leads, tally.Survivors)
	r.show(c.figure("species", "Which species was the largest at the end.", finding))
}

// runTable lists the runs themselves, if they are few.
func (r *Report) runTable() {
	const mostRuns = 50
	if len(r.runs) > mostRuns {
		return
	}
	rows := [][]string{{"run", "seed", "days", "survived", "end"}}
	for _, name := range r.model.Headline {
		rows[0] = append(rows[0], caption(r.metric(name)))
	}
	for _, run := range r.runs {
		row := []string{fmt.Sprint(run.Index), fmt.Sprint(run.Seed), fmt.Sprint(run.Days), "no", run.End}
		row = append(row, make([]string, len(r.model.Headline))...)
		if run.Survived {
			row[3] = "yes"
		} else if !r.hasFate(run.Outcome) {
			row[3] = "unknown"
		}
		for i, value := range run.Headline {
			row[5+i] = stats.Figure(value)
		}
		rows = append(rows, row)
	}
	r.doc.heading("The runs")
	r.doc.table(rows)
}
