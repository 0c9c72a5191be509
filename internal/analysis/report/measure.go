package report

import (
	"math"
	"slices"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/run"
)

// A measure is something to chart across a sweep.
type measure struct {
	name, label, axis string
	of                func(run.Outcome) float64 // NaN where a run does not tell
	isShare           bool                      // whether it is a percentage of runs
	format            func(float64) string
}

func (r *Report) measures() []measure {
	all := []measure{share("survival", "survival", "survival (%)", r.hasFate, func(o run.Outcome) bool { return o.Survived })}
	if len(r.model.Headline) > 0 {
		metric := r.metric(r.model.Headline[0])
		all = append(all, measure{
			name: metric.Name, label: "the final " + metric.Label, axis: "final " + caption(metric),
			of: func(o run.Outcome) float64 {
				if !o.Survived {
					return math.NaN()
				}
				return o.Headline[0]
			},
			format: func(x float64) string { return quantity(stats.Figure(x), metric) },
		})
	}
	if len(r.model.Species) > 1 {
		name := r.metric(r.model.Species[0]).Label
		survived := func(o run.Outcome) bool { return o.Survived }
		leads := func(o run.Outcome) bool { return summary.Largest(o.Species) == 0 }
		all = append(all, share("species", "the share of survivors that "+name+" leads", name+" largest (% of survivors)", survived, leads))
	}
	return all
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
		format: func(x float64) string { return stats.Percent(x / 100) },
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
