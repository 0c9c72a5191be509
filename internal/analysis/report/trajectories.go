package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/plotter"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/words"
)

// trajectories sets the charts over time, if the folder has a series.
func (r *Report) trajectories(s *series) {
	if s == nil || r.chosen != nil && r.followed() == nil {
		return
	}
	r.doc.Heading("Over time")
	const about = "Each run was sampled every %s. A mean is over the runs still going on that day, " +
		"so later values describe only the populations that lasted. These charts describe the runs, and test nothing."
	r.doc.Introduce(fmt.Sprintf(about, words.Count(r.Plan.Every, "day")), chartHeight)
	switch {
	case len(r.Plan.Axes) > 0:
		b := r.sweepBundle()
		for _, metric := range r.followed() {
			r.meanLines(b, map[*Report]*series{r: s}, metric)
		}
	case r.chosen != nil:
		for _, name := range r.followed() {
			metric := r.metric(name)
			r.batchTrajectory(s, engine.Chart{Title: explain.Capital(explain.Label(metric)), Axis: caption(metric), Metrics: []string{name}})
		}
	default:
		for _, chart := range r.model.Charts {
			r.batchTrajectory(s, chart)
		}
	}
}

func (r *Report) batchTrajectory(s *series, described engine.Chart) {
	c := r.newTimeChart(described.Axis)
	var sentences, empty []string
	hasThinLines := len(described.Metrics) <= 2 && len(r.runs) > 1
	if hasThinLines {
		for i, name := range described.Metrics {
			for _, run := range slices.Sorted(maps.Keys(s.single)) {
				c.line(s.single[run][slices.Index(s.metrics, name)], colour(i, 0x40), 0.4)
			}
		}
	}
	for i, name := range described.Metrics {
		line := s.mean(0, name)
		label := r.metric(name).Label
		if len(described.Metrics) == 1 {
			label = explain.Label(r.metric(name))
		} else {
			c.keys = append(c.keys, label)
		}
		c.trend(line, i)
		if line == nil {
			empty = append(empty, label)
		} else {
			sentences = append(sentences, explain.Capital(label)+": "+s.describe(0, name)+".")
		}
	}
	if sentences == nil || r.omitsFlat(c) {
		return
	}
	title := described.Title + ": the mean over runs"
	if hasThinLines {
		title += fmt.Sprintf(", and in thin lines the first %s", words.Count(int64(len(s.single)), "run"))
	}
	finding := strings.Join(sentences, " ") + notDrawn("for want of values", empty)
	r.show(c.figure("series-"+sheet.ColumnName(described.Title), title+".", finding))
}

// omitsFlat reports whether a chart is left out because all its lines keep to one value, and nobody asked for it.
func (r *Report) omitsFlat(c *chart) bool { return c.Y.Min == c.Y.Max && r.chosen == nil }

// trend draws a mean over time, or a dot if it is known on one day only.
func (c *chart) trend(line plotter.XYs, key int) {
	c.line(line, colour(key, 0xff), 1.1)
	if len(line) == 1 {
		c.dots(line, colour(key, 0xff))
	}
}

// meanLines draws the mean of a metric over time, for each strand.
func (r *Report) meanLines(b bundle, sampled map[*Report]*series, name string) {
	metric := r.metric(name)
	c := r.newTimeChart(caption(metric))
	c.legend = b.legend()
	var sentences, unsampled, empty []string
	var ends []float64
	for i, strand := range b.strands {
		s := sampled[strand.of]
		if s == nil {
			unsampled = append(unsampled, strand.key)
			continue
		}
		line := s.mean(strand.point, name)
		if line == nil {
			empty = append(empty, strand.key)
			continue
		}
		c.trend(line, i)
		sentences = append(sentences, explain.Capital(strand.where)+": "+s.describe(strand.point, name)+".")
		ends = append(ends, line[len(line)-1].Y)
	}
	if sentences == nil || r.omitsFlat(c) {
		return
	}
	const mostTold = 4
	if len(sentences) > mostTold {
		lowest, highest := floats.MinIdx(ends), floats.MaxIdx(ends)
		sentences = slices.Compact([]string{"The lines that end lowest and highest are these.", sentences[lowest], sentences[highest]})
	}
	finding := strings.Join(sentences, " ") + b.leftOut
	finding += notDrawn("since it was run without --every", unsampled) + notDrawn("for want of values", empty)
	r.show(c.figure("series-"+name+b.suffix, explain.Capital(explain.Label(metric))+": the mean over runs, "+b.scope+".", finding))
}
