// Package compare tests whether sets of runs could have come from the same rules.
package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
)

const (
	alpha       = 0.05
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
)

// A Comparison sets one sample against the reference.
type Comparison struct {
	Reference, Sample *Sample
	Limit             int64 // the shorter of their limits
	Measures          []Measure
	Verdict           Verdict
	Shared, Equal     int // the seeds in both, and those of them that last equally long
}

// A Measure is one thing in which two samples may differ.
type Measure struct {
	Name, Unit        string
	Reference, Sample float64
	Interval          stats.Interval // for the sample less the reference
	P                 float64        // adjusted for all the tests made
	Untested          string         // why it could not be tested, if it could not
}

// All compares each sample with the first.
func All(samples []*Sample, final engine.Metric) []Comparison {
	var all []Comparison
	var tested []*Measure
	var ps []float64
	for _, sample := range samples[1:] {
		c := compare(samples[0], sample, final)
		all = append(all, c)
		for i, measure := range c.Measures {
			if measure.Untested == "" {
				tested = append(tested, &c.Measures[i])
				ps = append(ps, measure.P)
			}
		}
	}
	for i, p := range stats.Holm(ps) {
		tested[i].P = p
	}
	for i := range all {
		c := &all[i]
		switch {
		case slices.ContainsFunc(c.Measures, Measure.differs):
			c.Verdict = Differs
		case min(len(c.Reference.Runs), len(c.Sample.Runs)) < enoughRuns:
			c.Verdict = TooFewRuns
		default:
			c.Verdict = Consistent
		}
	}
	return all
}

func (m Measure) differs() bool { return m.Untested == "" && m.P < alpha }

func compare(a, b *Sample, final engine.Metric) Comparison {
	c := Comparison{Reference: a, Sample: b, Limit: min(a.Limit, b.Limit)}
	survivalA, daysA, finalsA := a.upTo(c.Limit)
	survivalB, daysB, finalsB := b.upTo(c.Limit)
	interval := stats.Newcombe(survivalA, survivalB)
	c.Measures = []Measure{
		{Name: "survival", Unit: "%", Reference: 100 * survivalA.Share(), Sample: 100 * survivalB.Share(),
			Interval: stats.Interval{Low: 100 * interval.Low, High: 100 * interval.High}, P: stats.Fisher(survivalA, survivalB)},
		means("lifetime", "days", daysA, daysB, "too few runs"),
		means("final "+final.Label, final.Unit, finalsA, finalsB, "too few survivors with a "+final.Name),
	}
	if a.Limit != b.Limit {
		c.Measures[2].Untested = "the day limits differ"
	}
	days := map[string]int64{}
	for _, run := range a.Runs {
		days[run.Seed] = min(run.Days, c.Limit)
	}
	for _, run := range b.Runs {
		if theirs, ok := days[run.Seed]; ok {
			c.Shared++
			if theirs == min(run.Days, c.Limit) {
				c.Equal++
			}
		}
	}
	return c
}

// upTo returns what the sample would have been with the given day limit.
func (s *Sample) upTo(limit int64) (survival stats.Count, days, finals []float64) {
	for _, run := range s.Runs {
		survival.N++
		if run.Survived || run.Days > limit {
			survival.K++
		}
		days = append(days, float64(min(run.Days, limit)))
		if run.Survived && !math.IsNaN(run.Final) {
			finals = append(finals, run.Final)
		}
	}
	return survival, days, finals
}

// means tests by ranks, since lifetimes and final periods are far from normal.
func means(name, unit string, a, b []float64, lacking string) Measure {
	if min(len(a), len(b)) < leastSample {
		return Measure{Name: name, Untested: lacking}
	}
	ofA := stats.MomentsOf(a)
	ofB := stats.MomentsOf(b)
	interval := stats.Welch(ofA, ofB)
	return Measure{Name: name, Unit: unit, Reference: ofA.Mean, Sample: ofB.Mean, Interval: interval, P: stats.MannWhitney(a, b)}
}

// Text words the comparisons.
func Text(all []Comparison) string {
	var text strings.Builder
	reference := all[0].Reference
	var tests int64
	fmt.Fprintf(&text, "Against %s (%s):\n", reference.Name, words.Count(int64(len(reference.Runs)), "run"))
	for _, c := range all {
		fmt.Fprintf(&text, "\n%s (%s): %s\n", c.Sample.Name, words.Count(int64(len(c.Sample.Runs)), "run"), c.Verdict)
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for _, m := range c.Measures {
			_, _ = fmt.Fprintln(columns, m.line()) // it writes to memory
			if m.Untested == "" {
				tests++
			}
		}
		_ = columns.Flush()
		if c.Sample.Limit != reference.Limit {
			fmt.Fprintf(&text, "  The day limits are %d and %d, so both are cut at %d.\n", c.Sample.Limit, reference.Limit, c.Limit)
		}
		if c.Shared > 0 {
			fmt.Fprintf(&text, "  Of %s in both, %d last the same number of days.\n", words.Count(int64(c.Shared), "seed"), c.Equal)
		}
	}
	const footnote = "\nEach interval is 95%% on its own. Each p is adjusted for all %s (Holm); * marks one below %v.\n"
	fmt.Fprintf(&text, footnote, words.Count(tests, "test"), alpha)
	return text.String()
}

func (m Measure) line() string {
	if m.Untested != "" {
		return fmt.Sprintf("  %s\tnot tested: %s", m.Name, m.Untested)
	}
	unit := " " + m.Unit
	p := fmt.Sprintf("p = %.2g", m.P)
	if m.Unit == "%" || m.Unit == "" {
		unit = m.Unit
	}
	if m.P < 1e-4 {
		p = "p < 0.0001"
	}
	if m.differs() {
		p += " *"
	}
	return fmt.Sprintf("  %s\t%.1f against %.1f%s\tdifference %+.1f (%+.1f to %+.1f)\t%s",
		m.Name, m.Sample, m.Reference, unit, m.Sample-m.Reference, m.Interval.Low, m.Interval.High, p)
}
