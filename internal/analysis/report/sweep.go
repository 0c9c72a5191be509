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

	"frobworld/internal/draw/paint"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

func (r *Report) sweepFindings() {
	measures := r.measures()
	r.answers = r.testSweep(measures)
	q1 := r.finding(measures[0], r.allAxes(), r.Plan.Describe)
	r.doc.panel("Q1. How many populations survive?", strings.Join(append([]string{q1}, r.summary.Whole.Ends()...), "\n"))
	if len(r.model.Headline) > 0 {
		r.doc.panel("Q2. What is their "+r.model.Question+"?", r.finding(measures[1], r.allAxes(), r.Plan.Describe))
	}
	r.doc.heading("Across the sweep")
	for _, m := range measures {
		if !slices.ContainsFunc(r.estimates(m, r.allAxes()), estimate.isKnown) {
			continue
		}
		if len(r.Plan.Axes) > 1 {
			r.heatMap(m)
		}
		for axis := range r.Plan.Axes {
			r.curve(m, axis)
		}
	}
	r.sweepSurvival()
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

// curve draws a measure along one axis. Of two axes, each value of the other gets a line, if they are few.
func (r *Report) curve(m measure, index int) {
	axis := r.Plan.Axes[index]
	c := newChart(axis.Name, m.axis)
	axes := []int{index}
	lines := 1
	describe := func(i int) string { return axis.Name + "=" + axis.Labels[i] }
	title := fmt.Sprintf("%s against %s, with 95%% intervals.", capital(m.label), axis.Name)
	if len(r.Plan.Axes) == 2 {
		other := r.Plan.Axes[1-index]
		lines = len(other.Labels)
		if lines > 6 || lines > len(axis.Labels) || lines == len(axis.Labels) && index == 1 {
			return // the heat map and the other curve show it better
		}
		axes = []int{1 - index, index}
		describe = func(i int) string {
			return fmt.Sprintf("%s=%s %s=%s", axis.Name, axis.Labels[i%len(axis.Labels)], other.Name, other.Labels[i/len(axis.Labels)])
		}
		for _, label := range other.Labels {
			c.keys = append(c.keys, problem.Excerpt(label))
		}
		title += " Each line is one value of " + other.Name + "."
	} else if len(r.Plan.Axes) > 2 {
		title += " The other settings are pooled; since they share seeds, each seed counts once."
	}
	estimates := r.estimates(m, axes)
	places := c.sweepAxis(axis)
	for line := range lines {
		var points plotter.XYs
		for i, x := range places {
			if !axis.Numeric {
				x += 0.06 * (float64(line) - float64(lines-1)/2) // the lines stand side by side at each name
			}
			e := estimates[line*len(places)+i]
			if e.isKnown() {
				points = append(points, plotter.XY{X: x, Y: e.value})
				c.errorBar(x, e, colour(line, 0x90))
			}
		}
		if axis.Numeric {
			slices.SortFunc(points, func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) })
			c.line(points, colour(line, 0xff), 1.3)
		}
		c.dots(points, colour(line, 0xff))
	}
	finding := r.finding(m, axes, describe)
	if slices.ContainsFunc(estimates, func(e estimate) bool { return e.isKnown() && !e.hasInterval }) {
		finding += " Where a bar is dashed or missing, the values are too few, too alike or too lopsided for an " +
			"interval. The dashes show only their range, and the true mean may lie outside it."
	}
	r.show(c.figure(m.name+"-by-"+axis.Name, title, finding))
}

// sweepAxis makes the x axis span a sweep's values, also those where nothing survived. It returns where each is.
func (c *chart) sweepAxis(axis plan.Axis) []float64 {
	places := make([]float64, len(axis.Labels))
	if !axis.Numeric || len(places) == 1 {
		for i := range places {
			places[i] = float64(i)
		}
		nameTicks(&c.X, axis.Labels)
		return places
	}
	for i, label := range axis.Labels {
		places[i], _ = strconv.ParseFloat(label, 64) // labels of numbers are ours
	}
	low, high := slices.Min(places), slices.Max(places)
	room := max(high-low, 1e-6) / 30
	c.X.Min, c.X.Max = low-room, high+room
	c.X.Tick.Marker = ticksAmong(places)
	return places
}

func (c *chart) errorBar(x float64, e estimate, colour color.Color) {
	style := draw.LineStyle{Color: colour, Width: 1}
	if !e.hasInterval {
		style.Dashes = []vg.Length{2, 2}
	}
	c.Add(&plotter.Line{XYs: plotter.XYs{{X: x, Y: e.Low}, {X: x, Y: e.High}}, LineStyle: style})
}

// heatMap draws a measure over the first two axes.
func (r *Report) heatMap(m measure) {
	across, up := r.Plan.Axes[0], r.Plan.Axes[1]
	c := newChart(across.Name, up.Name)
	axes := []int{0, 1}
	estimates := r.estimates(m, axes)
	low, high := math.Inf(1), math.Inf(-1)
	for _, e := range estimates {
		if e.isKnown() {
			low, high = min(low, e.value), max(high, e.value)
		}
	}
	c.Add(layer(func(canvas draw.Canvas, p *plot.Plot) {
		toX, toY := p.Transforms(&canvas)
		for i, e := range estimates {
			x, y := float64(i/len(up.Labels)), float64(i%len(up.Labels))
			cell := vg.Rectangle{Min: vg.Point{X: toX(x - 0.5), Y: toY(y - 0.5)}, Max: vg.Point{X: toX(x + 0.5), Y: toY(y + 0.5)}}
			drawCell(canvas, cell, p.X.Tick.Label, e.value, (e.value-low)/max(high-low, 1e-12))
		}
	}))
	title := fmt.Sprintf("%s by %s and %s, from %s (palest) to %s (darkest).",
		capital(m.label), across.Name, up.Name, m.format(low), m.format(high))
	if len(r.Plan.Axes) > 2 {
		title += " The other settings are pooled."
	}
	f := c.figure(m.name+"-map", title, r.finding(m, axes, func(i int) string {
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
		if t.Runs+t.CutOff > 0 {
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
