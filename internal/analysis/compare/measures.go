package compare

import (
	"frobworld/engine"
	"frobworld/internal/analysis/stats"
)

// A Measure is one thing in which two samples may differ.
type Measure struct {
	Name, Unit        string
	Column            string // the column that it is taken from; empty for survival, lifetime and cut off
	Main              bool   // whether it is shown even if it does not differ
	OfDeaths          bool   // whether its column is taken over the runs that died, rather than the survivors
	Reference, Sample float64
	Interval          stats.Interval // for the sample less the reference
	HasInterval       bool           // false if the values are too few or too alike for one
	P                 float64        // adjusted for all the tests made
	Unseen            float64        // how large a true difference could well have been missed; 0 if that is not known
	Untested          string         // why it could not be tested, if it could not

	basis basis
}

// Differs reports whether the measure was tested and shows a difference.
func (m Measure) Differs() bool { return m.Untested == "" && m.P < stats.Alpha }

// measure makes every test of one sample, with p's that are not yet adjusted.
func (c *Comparison) measure(final engine.Metric) {
	ofA := c.Reference.upTo(c.Limit)
	ofB := c.Sample.upTo(c.Limit)
	c.Judged = min(ofA.survival.N, ofB.survival.N)
	c.mostDie = 2*ofA.survival.K <= ofA.survival.N
	lifetime := Measure{Name: "lifetime", Untested: "some survivors were stopped before the day limit"}
	if !ofA.stoppedEarly && !ofB.stoppedEarly {
		lifetime = means("lifetime", "days", ofA.days, ofB.days, "too few runs")
	}
	c.Measures = []Measure{shares("survival", ofA.survival, ofB.survival), lifetime, c.measureFinals(final)}
	if ofA.cutOff.K+ofB.cutOff.K > 0 {
		c.Measures = append(c.Measures, shares("cut off", ofA.cutOff, ofB.cutOff))
	}
	for i := range c.Measures {
		c.Measures[i].Main = true
	}
	c.measureColumns(final)
}

// results are what the measures need of a sample. A run that was cut off counts only in cutOff.
type results struct {
	survival, cutOff stats.Count
	days             []float64
	stoppedEarly     bool // whether a survivor's lifetime is unknown
}

// upTo returns what the sample would have given with the given day limit.
func (s *Sample) upTo(limit int64) (r results) {
	r.cutOff.N = int64(len(s.Runs))
	for _, run := range s.Runs {
		survived := run.Survived || run.Days > limit
		if run.Stopped && !survived {
			r.cutOff.K++
			continue
		}
		r.survival.N++
		if survived {
			r.survival.K++
		}
		r.stoppedEarly = r.stoppedEarly || run.Stopped && run.Days < limit
		r.days = append(r.days, float64(min(run.Days, limit)))
	}
	return r
}

func shares(name string, a, b stats.Count) Measure {
	if min(a.N, b.N) == 0 {
		return Measure{Name: name, Untested: "every run on one side was cut off"}
	}
	interval := stats.Newcombe(a, b)
	return Measure{
		Name: name, Unit: "%", Reference: 100 * a.Share(), Sample: 100 * b.Share(), P: stats.Fisher(a, b),
		Interval: stats.Interval{Low: 100 * interval.Low, High: 100 * interval.High}, HasInterval: true,
		basis: basis{reference: float64(a.N), sample: float64(b.N), isShare: true},
	}
}

// means tests by ranks, since lifetimes and final periods are far from normal.
func means(name, unit string, a, b []float64, lacking string) Measure {
	if min(len(a), len(b)) < leastSample {
		return Measure{Name: name, Untested: lacking}
	}
	ofA := stats.MomentsOf(a)
	ofB := stats.MomentsOf(b)
	m := Measure{Name: name, Unit: unit, Reference: ofA.Mean, Sample: ofB.Mean, P: stats.RankSum(a, b)}
	m.basis = basis{reference: float64(ofA.N), sample: float64(ofB.N), sd: max(ofA.SD(), ofB.SD())}
	m.Interval, m.HasInterval = stats.Welch(ofA, ofB)
	return m
}
