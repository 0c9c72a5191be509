package report

import (
	"math"
	"slices"
	"strings"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/run"
)

// A measure is something to chart and to test.
type measure struct {
	name, label, axis string
	noun, unit        string                    // as in "the 9 values for the period" and "days"
	of                func(run.Outcome) float64 // NaN where a run does not tell
	isShare           bool                      // whether it is a percentage of runs
	ofSurvivors       bool                      // whether only they count
	number            func(float64) string      // writes a value without its unit
}

func (m measure) format(x float64) string { return strings.TrimSpace(m.number(x) + " " + m.unit) }

const speciesMeasure = "species"

// measures returns survival, and then the chosen columns, or else the chief headline metric and the first species' lead.
func (r *Report) measures() []measure {
	all := []measure{share("survival", "survival", "survival (%)", r.hasFate, func(o run.Outcome) bool { return o.Survived })}
	if r.chosen != nil {
		for _, response := range r.chosen[1:] {
			all = append(all, r.measureOf(response))
		}
		return all
	}
	if len(r.model.Headline) > 0 {
		all = append(all, r.measureOf(summary.Responses(r.model)[1]))
	}
	if len(r.model.Species) > 1 {
		name := r.metric(r.model.Species[0]).Label
		survived := func(o run.Outcome) bool { return o.Survived }
		leads := func(o run.Outcome) bool { return summary.Largest(o.Species(r.model)) == 0 }
		m := share(speciesMeasure, "the share of survivors that "+name+" leads", name+" largest (% of survivors)", survived, leads)
		m.ofSurvivors = true
		all = append(all, m)
	}
	return all
}

// measureOf measures a column other than survival.
func (r *Report) measureOf(response summary.Response) measure {
	m := measure{
		name: response.Name, noun: explain.Label(response.Metric), unit: response.Unit, axis: caption(response.Metric),
		ofSurvivors: response.IsOfSurvivors(), number: stats.Amount,
		of: func(o run.Outcome) float64 {
			if value, counts := response.Of(o); counts {
				return value
			}
			return math.NaN()
		},
	}
	m.label = "the " + m.noun
	if m.ofSurvivors {
		m.label = "the final " + m.noun
		m.axis = "final " + m.axis
	}
	if !areWhole(r.valuesOf(m)) {
		m.number = stats.Figure
	}
	return m
}

// valuesOf returns a measure's value in each run that has one.
func (r *Report) valuesOf(m measure) (values []float64) {
	for _, stored := range r.runs {
		if value := m.of(stored.Outcome); !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	return values
}

// isConstant reports whether a measure has one and the same value in several runs and no other, so that its chart would say nothing.
func (r *Report) isConstant(m measure) bool {
	values := stats.MomentsOf(r.valuesOf(m))
	return !m.isShare && values.N > 1 && values.Min == values.Max
}

// questionAbout returns the title of the panel that answers for a measure.
func (r *Report) questionAbout(m measure) string {
	switch {
	case m.name == speciesMeasure && m.isShare:
		return "What is " + m.label + "?"
	case m.isShare:
		return r.asked("Q1", "How many populations survive?")
	case r.chosen == nil:
		return r.asked("Q2", "What is their "+r.model.Question+"?")
	case m.ofSurvivors:
		return "The survivors' final " + m.noun
	}
	return "How long do the runs last?"
}

func (r *Report) hasFate(o run.Outcome) bool { return summary.EndingOf(o).HasFate(r.model) }

// share measures the percentage of the runs that count in which something holds.
func share(name, label, axis string, counts, holds func(run.Outcome) bool) measure {
	return measure{
		name: name, label: label, axis: axis, isShare: true,
		of: func(o run.Outcome) float64 {
			switch {
			case !counts(o):
				return math.NaN()
			case holds(o):
				return 100
			}
			return 0
		},
		number: func(x float64) string { return stats.Percent(x / 100) },
	}
}

// observe groups the runs by their place on some axes, the last changing fastest.
// Their place on the other axes is their stratum.
func (r *Report) observe(m measure, axes []int) (observations []stats.Observation, groups int) {
	places := make([]stats.Observation, len(r.Plan.Points))
	for point := range places {
		place := &places[point]
		at := r.Plan.Coordinates(point)
		for _, axis := range axes {
			place.Group = place.Group*len(r.Plan.Axes[axis].Labels) + at[axis]
		}
		for i, axis := range r.Plan.Axes {
			if !slices.Contains(axes, i) {
				place.Stratum = place.Stratum*len(axis.Labels) + at[i]
			}
		}
		groups = max(groups, place.Group+1)
	}
	for _, stored := range r.runs {
		o := places[stored.Point]
		o.Seed = stored.Seed
		o.Value = m.of(stored.Outcome)
		if !math.IsNaN(o.Value) {
			observations = append(observations, o)
		}
	}
	return observations, groups
}

// An estimate is NaN where there is nothing to measure.
type estimate struct {
	value float64
	stats.Interval
	hasInterval bool // if not, Interval is only the range of the values
}

func (e estimate) isKnown() bool { return !math.IsNaN(e.value) }

// estimates returns a measure at each place on some axes, pooled over the other
// axes. Runs that share a seed are not independent, so each seed counts once, by its mean.
func (r *Report) estimates(m measure, axes []int) []estimate {
	observations, groups := r.observe(m, axes)
	type key struct {
		group int
		seed  int64
	}
	position := map[key]int{}
	bySeed := make([][]stats.Moments, groups)
	for _, o := range observations {
		at, known := position[key{o.Group, o.Seed}]
		if !known {
			at = len(bySeed[o.Group])
			position[key{o.Group, o.Seed}] = at
			bySeed[o.Group] = append(bySeed[o.Group], stats.Moments{})
		}
		bySeed[o.Group][at].Add(o.Value)
	}
	all := make([]estimate, groups)
	for group, seeds := range bySeed {
		all[group] = m.estimate(seeds)
	}
	return all
}

func (m measure) estimate(seeds []stats.Moments) estimate {
	if seeds == nil {
		return estimate{value: math.NaN()}
	}
	var means stats.Moments
	var sum float64 // unlike a running mean, it makes equal shares exactly equal
	for _, seed := range seeds {
		means.Add(seed.Mean)
		sum += seed.Mean
	}
	size := float64(len(seeds))
	e := estimate{value: sum / size}
	if !m.isShare {
		e.Interval, e.hasInterval = means.Interval()
		return e
	}
	interval := stats.WilsonAround(e.value/100, size)
	e.Interval = stats.Interval{Low: 100 * interval.Low, High: 100 * interval.High}
	e.hasInterval = true
	return e
}
