package report

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/draw/paint"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// A measure is something to chart across a sweep.
type measure struct {
	name, label, axis string
	of                func(*summary.Tally) estimate
	format            func(float64) string
}

// An estimate is NaN where there is nothing to measure.
type estimate struct {
	value float64
	stats.Interval
}

func shareEstimate(k, n int64) estimate {
	interval := stats.Wilson(k, n)
	return estimate{100 * float64(k) / float64(n), stats.Interval{Low: 100 * interval.Low, High: 100 * interval.High}}
}

func meanEstimate(m stats.Moments) estimate {
	switch {
	case m.N == 0:
		return estimate{value: math.NaN()}
	case m.N < 3: // an interval would dwarf the chart
		return estimate{m.Mean, stats.Interval{Low: m.Mean, High: m.Mean}}
	}
	return estimate{m.Mean, m.Interval()}
}

func (r *Report) measures() []measure {
	percent := func(x float64) string { return stats.Percent(x / 100) }
	all := []measure{{
		name: "survival", label: "survival", axis: "survival (%)",
		of:     func(t *summary.Tally) estimate { return shareEstimate(t.Survivors, t.Runs) },
		format: percent,
	}}
	if len(r.model.Headline) > 0 {
		metric := r.metric(r.model.Headline[0])
		all = append(all, measure{
			name: metric.Name, label: "the final " + metric.Label, axis: "final " + caption(metric),
			of:     func(t *summary.Tally) estimate { return meanEstimate(t.Headline[0]) },
			format: func(x float64) string { return quantity(stats.Figure(x), metric) },
		})
	}
	if len(r.model.Species) > 1 {
		name := r.metric(r.model.Species[0]).Label
		all = append(all, measure{
			name: "species", label: "the share of survivors that " + name + " leads", axis: name + " largest (% of survivors)",
			of:     func(t *summary.Tally) estimate { return shareEstimate(t.Leads[0], t.Survivors) },
			format: percent,
		})
	}
	return all
}

func (r *Report) sweepFindings() {
	measures := r.measures()
	r.doc.panel("Q1. How many populations survive?", extremes(measures[0], r.summary.Points, r.Plan.Describe))
	if len(r.model.Headline) > 0 {
		r.doc.panel("Q2. What is their "+r.model.Question+"?", extremes(measures[1], r.summary.Points, r.Plan.Describe))
	}
	r.doc.heading("Across the sweep")
	for _, m := range measures {
		if !slices.ContainsFunc(r.summary.Points, func(t *summary.Tally) bool { return !math.IsNaN(m.of(t).value) }) {
			continue
		}
		if len(r.Plan.Axes) > 1 {
			r.heatMap(m)
		}
		for axis := range r.Plan.Axes {
			r.curve(m, axis)
		}
	}
	r.survivalCurves()
	if len(r.model.Headline) > 0 {
		r.distribution(0, ", at all points together")
	}

	const mostRows = 300
	rows := r.summary.Table()
	r.doc.heading("The points")
	if len(rows) > mostRows+1 {
		r.doc.paragraph(fmt.Sprintf("These are the first %d of %d. Every run is in runs.csv.", mostRows, len(rows)-1))
	}
	r.doc.table(rows[:min(len(rows), mostRows+1)])
	if twins := r.summary.Twins(); twins != "" {
		r.doc.paragraph(twins)
	}
}

// extremes says where a measure is lowest and highest.
func extremes(m measure, tallies []*summary.Tally, describe func(int) string) string {
	var known []int
	for i, t := range tallies {
		if !math.IsNaN(m.of(t).value) {
			known = append(known, i)
		}
	}
	if known == nil {
		return capital(m.label) + " cannot be computed, because no population survived."
	}
	byValue := func(i, j int) int { return cmp.Compare(m.of(tallies[i]).value, m.of(tallies[j]).value) }
	low, high := slices.MinFunc(known, byValue), slices.MaxFunc(known, byValue)
	withoutUnit := func(x float64) string { return strings.Fields(m.format(x))[0] }
	at := func(i int) string {
		e := m.of(tallies[i])
		if e.Low == e.High {
			return fmt.Sprintf("%s at %s", m.format(e.value), describe(i))
		}
		return fmt.Sprintf("%s (%s to %s) at %s", m.format(e.value), withoutUnit(e.Low), withoutUnit(e.High), describe(i))
	}
	a, b := m.of(tallies[low]), m.of(tallies[high])
	switch {
	case len(known) == 1:
		return fmt.Sprintf("%s is %s, the only place where it is known.", capital(m.label), at(low))
	case a.value == b.value:
		return fmt.Sprintf("%s is %s wherever it is known.", capital(m.label), m.format(a.value))
	}
	text := fmt.Sprintf("%s ranges from %s to %s.", capital(m.label), at(low), at(high))
	if a.High >= b.Low || a.Low == a.High || b.Low == b.High {
		text += " Their intervals do not set them apart, so this may be chance."
	}
	return text
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// pooled tallies the runs by their place on some axes, whatever their place on the others.
func (r *Report) pooled(axes ...int) []*summary.Tally {
	cells := 1
	for _, axis := range axes {
		cells *= len(r.Plan.Axes[axis].Labels)
	}
	tallies := make([]*summary.Tally, cells)
	for i := range tallies {
		tallies[i] = summary.NewTally(r.model)
	}
	for _, run := range r.runs {
		at := r.Plan.Coordinates(run.Point)
		cell := 0
		for _, axis := range axes {
			cell = cell*len(r.Plan.Axes[axis].Labels) + at[axis]
		}
		tallies[cell].Add(run.Outcome)
	}
	return tallies
}

// curve draws a measure along one axis. Of two axes, each value of the other gets a line, if they are few.
func (r *Report) curve(m measure, index int) {
	axis := r.Plan.Axes[index]
	c := newChart(axis.Name, m.axis)
	tallies := r.pooled(index)
	lines := 1
	describe := func(i int) string { return axis.Name + "=" + axis.Labels[i] }
	title := fmt.Sprintf("%s against %s, with 95%% intervals.", capital(m.label), axis.Name)
	if len(r.Plan.Axes) == 2 {
		other := r.Plan.Axes[1-index]
		lines = len(other.Labels)
		if lines > 6 || lines > len(axis.Labels) || lines == len(axis.Labels) && index == 1 {
			return // the heat map and the other curve show it better
		}
		tallies = r.pooled(1-index, index)
		describe = func(i int) string {
			return fmt.Sprintf("%s=%s %s=%s", axis.Name, axis.Labels[i%len(axis.Labels)], other.Name, other.Labels[i/len(axis.Labels)])
		}
		for _, label := range other.Labels {
			c.keys = append(c.keys, problem.Excerpt(label))
		}
		title += " Each line is one value of " + other.Name + "."
	} else if len(r.Plan.Axes) > 2 {
		title += " The other settings are pooled; since they share seeds, the intervals are somewhat too narrow."
	}
	for line := range lines {
		var points plotter.XYs
		for i, label := range axis.Labels {
			e := m.of(tallies[line*len(axis.Labels)+i])
			x := float64(i) + 0.06*(float64(line)-float64(lines-1)/2) // the lines stand side by side at each name
			if axis.Numeric {
				x, _ = strconv.ParseFloat(label, 64) // labels of numbers are ours
				c.X.Min = min(c.X.Min, x)            // the axis spans the sweep, also where nothing survived
				c.X.Max = max(c.X.Max, x)
			}
			if !math.IsNaN(e.value) {
				points = append(points, plotter.XY{X: x, Y: e.value})
				c.line(plotter.XYs{{X: x, Y: e.Low}, {X: x, Y: e.High}}, colour(line, 0x90), 1)
			}
		}
		if axis.Numeric {
			slices.SortFunc(points, func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) })
			c.line(points, colour(line, 0xff), 1.3)
		}
		c.dots(points, colour(line, 0xff))
	}
	if axis.Numeric {
		room := max(c.X.Max-c.X.Min, 1e-6) / 30
		c.X.Min -= room
		c.X.Max += room
	} else {
		nameTicks(&c.X, axis.Labels)
	}
	r.show(c.figure(m.name+"-by-"+axis.Name, title, extremes(m, tallies, describe)))
}

// heatMap draws a measure over the first two axes.
func (r *Report) heatMap(m measure) {
	across, up := r.Plan.Axes[0], r.Plan.Axes[1]
	c := newChart(across.Name, up.Name)
	tallies := r.pooled(0, 1)
	low, high := math.Inf(1), math.Inf(-1)
	for _, t := range tallies {
		if value := m.of(t).value; !math.IsNaN(value) {
			low, high = min(low, value), max(high, value)
		}
	}
	c.Add(layer(func(canvas draw.Canvas, p *plot.Plot) {
		toX, toY := p.Transforms(&canvas)
		for i, t := range tallies {
			x, y := float64(i/len(up.Labels)), float64(i%len(up.Labels))
			cell := vg.Rectangle{Min: vg.Point{X: toX(x - 0.5), Y: toY(y - 0.5)}, Max: vg.Point{X: toX(x + 0.5), Y: toY(y + 0.5)}}
			value := m.of(t).value
			drawCell(canvas, cell, p.X.Tick.Label, value, (value-low)/max(high-low, 1e-12))
		}
	}))
	title := fmt.Sprintf("%s by %s and %s, from %s (palest) to %s (darkest).",
		capital(m.label), across.Name, up.Name, m.format(low), m.format(high))
	if len(r.Plan.Axes) > 2 {
		title += " The other settings are pooled."
	}
	f := c.figure(m.name+"-map", title, extremes(m, tallies, func(i int) string {
		return fmt.Sprintf("%s=%s %s=%s", across.Name, across.Labels[i/len(up.Labels)], up.Name, up.Labels[i%len(up.Labels)])
	}))
	nameTicks(&c.X, across.Labels)
	nameTicks(&c.Y, up.Labels)
	r.show(f)
}

// drawCell shades a cell of a heat map by its heat, from 0 to 1, and writes its value there if that fits.
func drawCell(canvas draw.Canvas, cell vg.Rectangle, style draw.TextStyle, value, heat float64) {
	text := paint.Short(value)
	canvas.SetColor(paint.Mix(color.RGBA{0xe8, 0xf1, 0xfa, 0xff}, color.RGBA{0x06, 0x3d, 0x75, 0xff}, heat))
	if math.IsNaN(value) {
		canvas.SetColor(color.White)
		text = "–"
	} else if heat > 0.5 {
		style.Color = color.White
	}
	canvas.Fill(cell.Path())
	if cell.Size().X > 24 && cell.Size().Y > 10 {
		style.YAlign = draw.YCenter
		canvas.FillText(style, cell.Min.Add(cell.Size().Scale(0.5)), text)
	}
}

// shownPoints picks as many of the points that have runs as there are colours.
func (r *Report) shownPoints() (points []int, keys []string) {
	var all []int
	for point, t := range r.summary.Points {
		if t.Runs > 0 {
			all = append(all, point)
		}
	}
	for _, i := range spread(len(all), len(palette)) {
		points = append(points, all[i])
		keys = append(keys, problem.Excerpt(strings.Join(r.Plan.Labels(all[i]), ", ")))
	}
	return points, keys
}

// linesAre explains the legend of shownPoints.
func (r *Report) linesAre(shown int) string {
	var names []string
	for _, axis := range r.Plan.Axes {
		names = append(names, axis.Name)
	}
	text := "by " + words.List(names, "and")
	if shown < len(r.Plan.Points) {
		text += fmt.Sprintf(", at %d of the %d points", shown, len(r.Plan.Points))
	}
	return text
}

func (r *Report) survivalCurves() {
	c := r.newSurvivalChart()
	points, keys := r.shownPoints()
	var halved []string
	for i, point := range points {
		curve, last := r.curveOf(point)
		c.line(staircase(curve, last, shareOf), colour(i, 0xff), 1.3)
		if median, ok := stats.Median(curve); ok {
			halved = append(halved, fmt.Sprintf("day %d at %s", median, keys[i]))
		}
	}
	finding := "At each of these points, more than half were alive at the end."
	if halved != nil {
		finding = "Half had died out by " + strings.Join(halved, "; ") + "."
	}
	c.keys = keys
	title := "The share of populations still alive, " + r.linesAre(len(points)) + "."
	r.show(c.figure("survival", title, finding+" Runs that reach the limit are censored."))
}
