package compare

import (
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
)

const (
	enoughRuns  = 20 // with fewer, only a gross difference could show
	leastSample = 3  // with fewer, a rank test says nothing
)

// A Verdict is the judgement on one sample.
type Verdict string

// The verdicts.
const (
	Consistent Verdict = "consistent"
	Differs    Verdict = "differs"
	TooFewRuns Verdict = "too few runs"
	Unreadable Verdict = "unreadable"
)

// A Comparison sets one sample against the reference. That of an unreadable sample has only the two samples and its verdict.
type Comparison struct {
	Reference, Sample *Sample
	Limit             int64     // the shorter of their limits
	Measures          []Measure // the main ones, and then those of the other columns that both have
	Missing           []string  // the reference's columns that the sample lacks
	Verdict           Verdict
	P                 float64    // of this sample alone: adjusted for its own measures, but not for other samples
	Diagnosis         *Diagnosis // nil unless one was made
	Judged            int64      // the runs of known fate, in whichever has fewer
	Shared, Equal     int        // the seeds in both, and those of them that last equally long
	Mismatches        []Mismatch // the columns in which runs of one seed disagree
	RunsNeeded        int64      // the runs that would show half of each difference that could have gone unseen

	mostDie bool // whether at least half of the reference's runs die
	matched int  // the columns that were compared in runs of one seed
}

// All compares each sample with the first. If none truly differs, the chance that any is said to is at most [stats.Alpha].
func All(samples []*Sample, final engine.Metric) []Comparison {
	all := make([]Comparison, len(samples)-1)
	reference := samples[0]
	bySeed := reference.bySeed()
	var tested []*Measure
	for i, sample := range samples[1:] {
		c := &all[i]
		*c = Comparison{Reference: reference, Sample: sample}
		if sample.Err != nil {
			continue
		}
		c.Limit = min(reference.Limit, sample.Limit)
		c.measure(final)
		c.matchSeeds(bySeed)
		own := c.tested()
		c.P = 1
		for _, p := range holm(own) {
			c.P = min(c.P, p)
		}
		tested = append(tested, own...)
	}
	for i, p := range holm(tested) {
		tested[i].P = p
	}
	for i := range all {
		c := &all[i]
		c.Verdict = c.verdict()
		if c.Verdict == Consistent || c.Verdict == TooFewRuns {
			c.weighPower(stats.Alpha / float64(max(len(tested), 1)))
		}
	}
	return all
}

// tested returns the measures that could be tested.
func (c *Comparison) tested() (tested []*Measure) {
	for i := range c.Measures {
		if c.Measures[i].Untested == "" {
			tested = append(tested, &c.Measures[i])
		}
	}
	return tested
}

// holm returns the measures' p's, adjusted for each other. That holds however the tests depend on one another.
func holm(measures []*Measure) []float64 {
	ps := make([]float64, len(measures))
	for i, m := range measures {
		ps[i] = m.P
	}
	return stats.Holm(ps)
}

func (c *Comparison) verdict() Verdict {
	switch {
	case c.Sample.Err != nil:
		return Unreadable
	case slices.ContainsFunc(c.Measures, Measure.Differs):
		return Differs
	case c.Judged < enoughRuns:
		return TooFewRuns
	}
	return Consistent
}
