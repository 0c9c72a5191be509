package show

import (
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// VitalCharts show, for each population, its births and its deaths by cause.
func VitalCharts(f *player.Frame) []Offer {
	var offers []Offer
	populations := f.Model.Populations
	for _, population := range populations {
		if population.Births == "" && len(population.Deaths) == 0 {
			continue
		}
		title := "Births and deaths"
		if len(populations) > 1 {
			title = explain.Capital(population.Name) + ": births, deaths"
		}
		chart := func(theme *paint.Theme) Chart { return vitalChart(f, theme, population) }
		offers = append(offers, Offer{Title: title, Chart: chart})
	}
	return offers
}

// vitalChart leaves out the causes of which nothing has died, in any of the runs.
func vitalChart(f *player.Frame, theme *paint.Theme, population engine.Population) Chart {
	// Births are green, and a cause keeps its colour whichever others are shown.
	const green = 4
	causeColours := []int{5, 0, 2, 3, 7, 6, 1}
	var metrics []string
	var colours []int
	if population.Births != "" {
		metrics = append(metrics, population.Births)
		colours = append(colours, green)
	}
	for i, cause := range population.Deaths {
		if hasHappened(f, cause.Metric) || len(metrics) == 0 {
			metrics = append(metrics, cause.Metric)
			colours = append(colours, causeColours[i%len(causeColours)])
		}
	}
	t := MetricChart(f, theme, "per day", metrics)
	for i := range t.Lines {
		l := &t.Lines[i]
		l.Colour = theme.Series(colours[i])
		l.Column += "_per_day"
		l.Label = strings.TrimPrefix(l.Label, population.Name+" ")
	}
	t.makeRates()
	return t
}

// hasHappened reports whether a running total has left 0 in any of the runs that the charts show.
func hasHappened(f *player.Frame, metric string) bool {
	positive := func(x float64) bool { return x > 0 }
	for _, other := range f.Others {
		if slices.ContainsFunc(other.Curves.Values[metric], positive) {
			return true
		}
	}
	return slices.ContainsFunc(f.Curves.Values[metric], positive)
}

// makeRates turns running totals into rates. Single days would be mere noise
// in a long run, so each rate is a mean over about a twentieth of the chart.
func (t *Chart) makeRates() {
	t.Window = int64(paint.Step(max(float64(t.LastDay()-t.FirstDay())/25, 1)))
	for _, r := range t.Runs() {
		for i, totals := range r.Values {
			r.Values[i] = rates(r.Days, totals, t.Window)
		}
	}
}

// rates gives each sample's growth per day, since the latest sample that is at least a window before it.
func rates(days []int64, totals []float64, window int64) []float64 {
	perDay := make([]float64, len(days))
	from := -1
	for i, day := range days {
		for days[from+1] <= day-window {
			from++
		}
		perDay[i] = math.NaN()
		if from >= 0 {
			perDay[i] = (totals[i] - totals[from]) / float64(day-days[from])
		}
	}
	return perDay
}
