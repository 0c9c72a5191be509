package show

import (
	"image/color"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/run"
)

// ModelCharts are those that the model declares. The one that Q2 asks about comes first or second,
// so that even a small screen shows it.
func ModelCharts(f *player.Frame) []Offer {
	model := f.Model
	var offers []Offer
	for _, declared := range model.Charts {
		offers = append(offers, Offer{Title: declared.Title, Chart: func(theme *paint.Theme) Chart {
			t := MetricChart(f, theme, declared.Axis, declared.Metrics)
			if countsGroups(model, declared.Metrics) {
				t.separateScales()
			}
			return t
		}})
	}
	asksQ2 := func(c engine.Chart) bool {
		return len(model.Headline) > 0 && slices.Contains(c.Metrics, model.Headline[0])
	}
	if i := slices.IndexFunc(model.Charts, asksQ2); i > 1 {
		offers[1], offers[i] = offers[i], offers[1]
	}
	return offers
}

// MetricChart follows some metrics, in this run and in the others.
func MetricChart(f *player.Frame, theme *paint.Theme, axis string, metrics []string) Chart {
	t := Chart{Axis: axis, Own: samplesOf(f.Curves, metrics, 0)}
	for i, colour := range lineColours(f.Model, theme, metrics) {
		label := f.Model.Metrics[f.Model.Metric(metrics[i])].Label
		t.Lines = append(t.Lines, Line{Label: label, Column: metrics[i], Colour: colour})
	}
	for _, other := range f.Others {
		r := samplesOf(other.Curves, metrics, other.From)
		r.Label = other.Label
		r.Dashed = other.Pinned
		t.Others = append(t.Others, r)
	}
	return t
}

// samplesOf takes some metrics from the last sample that is not after a day.
// The curves may be another world's, which lacks some of them.
func samplesOf(curves *run.Curves, metrics []string, from int64) Samples {
	r := Samples{Days: curves.Days}
	first := max(r.UpTo(from)-1, 0)
	r.Days = r.Days[first:]
	for _, name := range metrics {
		values, ok := curves.Values[name]
		if !ok {
			values = slices.Repeat([]float64{math.NaN()}, len(curves.Days))
		}
		r.Values = append(r.Values, values[first:])
	}
	return r
}

// lineColours gives a line the colour of the group or category that it is named after.
func lineColours(model *engine.Model, theme *paint.Theme, metrics []string) []color.RGBA {
	colours := make([]color.RGBA, len(metrics))
	for i, name := range metrics {
		label := model.Metrics[model.Metric(name)].Label
		colours[i] = theme.Series(i)
		for _, group := range model.Groups {
			if group.Count == name || group.Name == label {
				colours[i] = theme.Legible(group.Color)
			}
		}
		for _, trait := range model.Traits {
			if level := slices.Index(trait.Levels, label); level >= 0 {
				colours[i] = theme.Series(level)
			}
		}
		resembles := func(other color.RGBA) bool { return paint.Alike(other, colours[i]) }
		for spare := 0; slices.ContainsFunc(colours[:i], resembles) && spare <= i; spare++ {
			colours[i] = theme.Series(spare)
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
func (t *Chart) separateScales() {
	const mostRatio = 5
	sizes := make([]float64, len(t.Lines))
	for i, values := range t.Own.Values {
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
			t.Lines[i].Right = size > mostRatio*sizes[0]
		} else {
			t.Lines[i].Right = size > 0 && size < sizes[0]/mostRatio
		}
	}
}
