package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/paint"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

func (r *Report) batchFindings() {
	tally := r.summary.Points[0]
	if r.model.Futile != "" {
		r.doc.panel("Q1 and Q2 do not apply", r.model.Futile+".")
		return
	}
	r.doc.panel("Q1. How many populations survive?", tally.Q1())
	if len(r.model.Headline) > 0 {
		answer := tally.Q2()
		if m := tally.Headline[0]; m.N > 1 {
			metric := r.metric(r.model.Headline[0])
			answer += fmt.Sprintf(" The 95%% interval for the %s is %s.", metric.Label, quantity(between(m.Interval()), metric))
		}
		r.doc.panel("Q2. What is their "+r.model.Question+"?", answer+" "+tally.Advice())
	}
	if contest := tally.Contest(); contest != "" {
		r.doc.panel("Which species wins?", contest)
	}

	r.doc.heading("Survival")
	r.survivalCurve()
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

func between(i stats.Interval) string { return stats.Figure(i.Low) + " to " + stats.Figure(i.High) }

// curveOf returns a point's survival curve, and the last day on which any of its runs was seen.
func (r *Report) curveOf(point int) (curve []stats.Step, last int64) {
	var lifetimes []stats.Lifetime
	for _, run := range r.runs {
		if run.Point == point {
			lifetimes = append(lifetimes, stats.Lifetime{Days: run.Days, Censored: run.End != engine.EndExtinct})
			last = max(last, run.Days)
		}
	}
	return stats.KaplanMeier(lifetimes), last
}

// staircase returns the corners of a survival curve, in percent.
func staircase(curve []stats.Step, last int64, height func(stats.Step) float64) (points plotter.XYs) {
	for _, i := range spread(len(curve), 600) {
		if points != nil {
			points = append(points, plotter.XY{X: float64(curve[i].Day), Y: points[len(points)-1].Y})
		}
		points = append(points, plotter.XY{X: float64(curve[i].Day), Y: 100 * height(curve[i])})
	}
	return append(points, plotter.XY{X: float64(last), Y: points[len(points)-1].Y})
}

func shareOf(s stats.Step) float64 { return s.Share }

func (r *Report) newSurvivalChart() *chart {
	c := r.newTimeChart("populations alive (%)")
	c.Y.Min, c.Y.Max = 0, 100
	return c
}

func (r *Report) survivalCurve() {
	curve, last := r.curveOf(0)
	c := r.newSurvivalChart()
	lower := staircase(curve, last, func(s stats.Step) float64 { return s.Low })
	upper := staircase(curve, last, func(s stats.Step) float64 { return s.High })
	slices.Reverse(lower)
	c.area(append(upper, lower...), colour(0, 0x30))
	c.line(staircase(curve, last, shareOf), colour(0, 0xff), 1.5)

	stopped := int64(0)
	for _, run := range r.runs {
		if run.End != engine.EndExtinct {
			stopped++
		}
	}
	finding := "No population died out."
	if len(curve) > 1 {
		const sentence = "The first population died out on day %d, and the last that did on day %d."
		finding = fmt.Sprintf(sentence, curve[1].Day, curve[len(curve)-1].Day)
	}
	if median, ok := stats.Median(curve); ok {
		finding += fmt.Sprintf(" Half had died out by day %d.", median)
	} else if len(curve) > 1 {
		finding += " More than half were alive at the end."
	}
	if stopped > 0 {
		finding += fmt.Sprintf(" The curve treats %s as censored: stopped before dying out.", words.Count(stopped, "run"))
	}
	r.show(c.figure("survival", "The share of populations still alive, with its 95% band.", finding))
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
	low, high := values[0], values[len(values)-1]
	m := stats.MomentsOf(values)
	width := paint.Step((high - low) / min(max(2*math.Sqrt(float64(len(values))), 10), 60))
	if high == low {
		width = paint.Step(math.Abs(low) / 40)
	}
	binOf := func(value float64) float64 { return math.Floor(value/width + 1e-9) }
	first := binOf(low)
	counts := make([]int, int(binOf(high)-first)+1)
	for _, value := range values {
		counts[int(binOf(value)-first)]++
	}

	c := newChart("final "+caption(metric), "populations")
	for i, count := range counts {
		c.bar((first+float64(i)+0.04)*width, (first+float64(i)+0.96)*width, float64(count), colour(0, 0xc0))
	}
	c.line(plotter.XYs{{X: m.Mean}, {X: m.Mean, Y: 1.05 * float64(slices.Max(counts))}}, color.Black, 1)
	room := float64(max(12-len(counts), 2)) / 2 * width
	c.X.Min -= room
	c.X.Max += room
	if low >= 0 {
		c.X.Min = max(c.X.Min, 0)
	}
	c.Y.Tick.Marker = plot.TickerFunc(wholeTicks)

	finding := fmt.Sprintf("The one survivor ended with a %s of %s.", metric.Label, quantity(stats.Figure(low), metric))
	if m.N > 1 {
		median := (values[(len(values)-1)/2] + values[len(values)/2]) / 2
		finding = fmt.Sprintf("The %d survivors range from %s to %s, with a median of %s.",
			m.N, stats.Figure(low), quantity(stats.Figure(high), metric), stats.Figure(median))
		finding += fmt.Sprintf(" The line is their mean, %s (95%% interval %s; sd %s).",
			stats.Figure(m.Mean), between(m.Interval()), stats.Figure(m.SD()))
	}
	r.show(c.figure("final-"+metric.Name, "The final "+metric.Label+" of each surviving population"+scope+".", finding))
}

// wholeTicks is for an axis of counts.
func wholeTicks(low, high float64) (ticks []plot.Tick) {
	for _, tick := range roundTicks(low, high) {
		if whole := math.Round(tick.Value); math.Abs(tick.Value-whole) < 1e-6 {
			ticks = append(ticks, plot.Tick{Value: tick.Value, Label: fmt.Sprintf("%.0f", whole)})
		}
	}
	return ticks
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
	best := slices.Index(tally.Leads, slices.Max(tally.Leads))
	interval := stats.Wilson(tally.Leads[best], tally.Survivors)
	finding := fmt.Sprintf("The species %s ended largest in %d of %s (95%% interval %s to %s)", names[best], tally.Leads[best],
		words.Count(tally.Survivors, "surviving population"), stats.Percent(interval.Low), stats.Percent(interval.High))
	if interval.Low > 0.5 {
		finding += ", so it wins more often than not."
	} else {
		finding += ", which does not show that it wins more often than not."
	}
	r.show(c.figure("species", "Which species was the largest at the end.", finding))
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

// runTable lists the runs themselves, if they are few.
func (r *Report) runTable() {
	const mostRuns = 50
	if len(r.runs) > mostRuns {
		return
	}
	rows := [][]string{{"run", "seed", "days", "survived"}}
	for _, name := range r.model.Headline {
		rows[0] = append(rows[0], caption(r.metric(name)))
	}
	for _, run := range r.runs {
		row := []string{fmt.Sprint(run.Index), fmt.Sprint(run.Seed), fmt.Sprint(run.Days), "no"}
		row = append(row, make([]string, len(r.model.Headline))...)
		if run.Survived {
			row[3] = "yes"
		}
		for i, value := range run.Headline {
			row[4+i] = stats.Figure(value)
		}
		rows = append(rows, row)
	}
	r.doc.heading("The runs")
	r.doc.table(rows)
}
