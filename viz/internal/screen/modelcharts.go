package screen

import (
	"image/color"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/run"
)

// modelCharts are those that the model declares.
func (s *Screen) modelCharts() []chart {
	var charts []chart
	for _, declared := range s.frame.Model.Charts {
		charts = append(charts, chart{title: declared.Title, figure: func() figure {
			t := s.metricChart(declared.Axis, declared.Metrics)
			if countsGroups(s.frame.Model, declared.Metrics) {
				t.separateScales()
			}
			return t
		}})
	}
	return charts
}

// metricChart follows some metrics, in this run and in the others.
func (s *Screen) metricChart(axis string, metrics []string) *timeChart {
	f := s.frame
	t := &timeChart{axis: axis, own: samplesOf(f.Curves, metrics, 0)}
	for i, colour := range s.lineColours(metrics) {
		t.lines = append(t.lines, line{label: f.Model.Metrics[f.Model.Metric(metrics[i])].Label, column: metrics[i], colour: colour})
	}
	for _, other := range f.Others {
		r := samplesOf(other.Curves, metrics, other.From)
		r.label = other.Label
		r.dashed = other.Pinned
		t.others = append(t.others, r)
	}
	return t
}

// samplesOf takes some metrics from the last sample that is not after a day.
// The curves may be another world's, which lacks some of them.
func samplesOf(curves *run.Curves, metrics []string, from int64) samples {
	r := samples{days: curves.Days}
	first := max(r.upTo(from)-1, 0)
	r.days = r.days[first:]
	for _, name := range metrics {
		values, ok := curves.Values[name]
		if !ok {
			values = slices.Repeat([]float64{math.NaN()}, len(curves.Days))
		}
		r.values = append(r.values, values[first:])
	}
	return r
}

// lineColours gives a line the colour of the group or category that it is named after.
func (s *Screen) lineColours(metrics []string) []color.RGBA {
	model := s.frame.Model
	colours := make([]color.RGBA, len(metrics))
	for i, name := range metrics {
		label := model.Metrics[model.Metric(name)].Label
		colours[i] = s.Series(i)
		for _, group := range model.Groups {
			if group.Count == name || group.Name == label {
				colours[i] = s.Legible(group.Color)
			}
		}
		for _, trait := range model.Traits {
			if level := slices.Index(trait.Levels, label); level >= 0 {
				colours[i] = s.Series(level)
			}
		}
		resembles := func(other color.RGBA) bool { return paint.Alike(other, colours[i]) }
		for spare := 0; slices.ContainsFunc(colours[:i], resembles) && spare <= i; spare++ {
			colours[i] = s.Series(spare)
		}
	}
	return colours
}

// countsGroups reports whether metrics count different kinds of thing. Only those may have
// two scales: rivals, or the parts of a whole, are there to be compared on one.
func countsGroups(model *engine.Model, metrics []string) bool {
	kinds := 0
	for _, group := range model.Groups {
		if slices.Contains(metrics, group.Count) {
			kinds++
		}
	}
	return kinds >= 2
}

// separateScales gives a second scale to the lines that would flatten the first, or be flattened by it.
func (t *timeChart) separateScales() {
	const mostRatio = 5
	sizes := make([]float64, len(t.lines))
	for i, values := range t.own.values {
		for _, value := range values {
			if value > 0 {
				sizes[i] += value
			}
		}
	}
	if sizes[0] == 0 {
		return
	}
	anyLarger := slices.Max(sizes) > mostRatio*sizes[0]
	for i, size := range sizes {
		if anyLarger {
			t.lines[i].right = size > mostRatio*sizes[0]
		} else {
			t.lines[i].right = size > 0 && size < sizes[0]/mostRatio
		}
	}
}
