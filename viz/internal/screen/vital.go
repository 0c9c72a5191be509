package screen

import (
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
)

// vitalCharts show, for each population, its births and its deaths by cause.
func (s *Screen) vitalCharts() []chart {
	var charts []chart
	populations := s.frame.Model.Populations
	for _, population := range populations {
		if population.Births == "" && len(population.Deaths) == 0 {
			continue
		}
		title := "Births and deaths"
		if len(populations) > 1 {
			title = capital(population.Name) + ": births, deaths"
		}
		charts = append(charts, chart{title: title, figure: func() figure { return s.vitalChart(population) }})
	}
	return charts
}

// vitalChart leaves out the causes of which nothing has died, in any of the runs.
func (s *Screen) vitalChart(population engine.Population) *timeChart {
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
		if s.hasHappened(cause.Metric) || len(metrics) == 0 {
			metrics = append(metrics, cause.Metric)
			colours = append(colours, causeColours[i%len(causeColours)])
		}
	}
	t := s.metricChart("per day", metrics)
	for i := range t.lines {
		l := &t.lines[i]
		l.colour = s.Series(colours[i])
		l.column += "_per_day"
		l.label = strings.TrimPrefix(l.label, population.Name+" ")
	}
	t.makeRates()
	return t
}

// hasHappened reports whether a running total has left 0 in any of the runs that the charts show.
func (s *Screen) hasHappened(metric string) bool {
	positive := func(x float64) bool { return x > 0 }
	for _, other := range s.frame.Others {
		if slices.ContainsFunc(other.Curves.Values[metric], positive) {
			return true
		}
	}
	return slices.ContainsFunc(s.frame.Curves.Values[metric], positive)
}

// makeRates turns running totals into rates. Single days would be mere noise
// in a long run, so each rate is a mean over about a twentieth of the chart.
func (t *timeChart) makeRates() {
	t.window = int64(paint.Step(max(float64(t.lastDay())/25, 1)))
	for _, r := range t.runs() {
		for i, totals := range r.values {
			r.values[i] = rates(r.days, totals, t.window)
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
