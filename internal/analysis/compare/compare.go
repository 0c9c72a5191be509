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
	Judged            int64 // the runs of known fate, in whichever has fewer
	Shared, Equal     int   // the seeds in both, and those of them that last equally long
}

// A Measure is one thing in which two samples may differ.
type Measure struct {
	Name, Unit        string
	Reference, Sample float64
	Interval          stats.Interval // for the sample less the reference
	HasInterval       bool           // false if the values are too few or too alike for one
	P                 float64        // adjusted for all the tests made
	Untested          string         // why it could not be tested, if it could not
}

// All compares each sample with the first.
func All(samples []*Sample, final engine.Metric) []Comparison {
	var all []Comparison
	var tested []*Measure
	var ps []float64
	daysBySeed := map[string]int64{}
	for _, run := range samples[0].Runs {
		daysBySeed[run.Seed] = run.Days
	}
	for _, sample := range samples[1:] {
		c := compare(samples[0], sample, final)
		c.matchSeeds(daysBySeed)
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
		case c.Judged < enoughRuns:
			c.Verdict = TooFewRuns
		default:
			c.Verdict = Consistent
		}
	}
	return all
}

func (m Measure) differs() bool { return m.Untested == "" && m.P < stats.Alpha }

func compare(a, b *Sample, final engine.Metric) Comparison {
	c := Comparison{Reference: a, Sample: b, Limit: min(a.Limit, b.Limit)}
	ofA := a.upTo(c.Limit)
	ofB := b.upTo(c.Limit)
	c.Judged = min(ofA.survival.N, ofB.survival.N)
	lifetime := Measure{Name: "lifetime", Untested: "some survivors were stopped before the day limit"}
	if !ofA.stoppedEarly && !ofB.stoppedEarly {
		lifetime = means("lifetime", "days", ofA.days, ofB.days, "too few runs")
	}
	finals := Measure{Name: "final " + final.Label, Untested: "the day limits differ"}
	if a.Limit == b.Limit {
		finals = means(finals.Name, final.Unit, ofA.finals, ofB.finals, "too few survivors with a "+final.Name)
	}
	c.Measures = []Measure{shares("survival", ofA.survival, ofB.survival), lifetime, finals}
	if ofA.cutOff.K+ofB.cutOff.K > 0 {
		c.Measures = append(c.Measures, shares("cut off", ofA.cutOff, ofB.cutOff))
	}
	return c
}

// matchSeeds counts the seeds that the reference has too.
func (c *Comparison) matchSeeds(referenceDays map[string]int64) {
	for _, run := range c.Sample.Runs {
		if days, ok := referenceDays[run.Seed]; ok {
			c.Shared++
			if min(days, c.Limit) == min(run.Days, c.Limit) {
				c.Equal++
			}
		}
	}
}

// results are what the measures need of a sample. A run that was cut off counts only in cutOff.
type results struct {
	survival, cutOff stats.Count
	days, finals     []float64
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
		if run.Survived && !math.IsNaN(run.Final) {
			r.finals = append(r.finals, run.Final)
		}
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
	m.Interval, m.HasInterval = stats.Welch(ofA, ofB)
	return m
}

// Text words the comparisons.
func Text(all []Comparison) string {
	var text strings.Builder
	reference := all[0].Reference
	var tests int64
	var lacksInterval bool
	fmt.Fprintf(&text, "Against %s (%s):\n", reference.Name, words.Count(int64(len(reference.Runs)), "run"))
	for _, c := range all {
		fmt.Fprintf(&text, "\n%s (%s): %s\n", c.Sample.Name, words.Count(int64(len(c.Sample.Runs)), "run"), c.Verdict)
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for _, m := range c.Measures {
			_, _ = fmt.Fprintln(columns, m.line()) // it writes to memory
			if m.Untested == "" {
				tests++
				lacksInterval = lacksInterval || !m.HasInterval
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
	fmt.Fprintf(&text, footnote, words.Count(tests, "test"), stats.Alpha)
	if lacksInterval {
		text.WriteString("A difference has no interval where the values are too few, too alike or too lopsided. Its p still holds.\n")
	}
	return text.String()
}

func (m Measure) line() string {
	if m.Untested != "" {
		return fmt.Sprintf("  %s\tnot tested: %s", m.Name, m.Untested)
	}
	unit := " " + m.Unit
	p := stats.P(m.P)
	if m.Unit == "%" || m.Unit == "" {
		unit = m.Unit
	}
	decimals := m.decimals()
	signed := func(x float64) string { return fmt.Sprintf("%+.*f", decimals, x) }
	interval := "no interval"
	if m.HasInterval {
		interval = signed(m.Interval.Low) + " to " + signed(m.Interval.High)
	}
	if m.differs() {
		p += " *"
	}
	return fmt.Sprintf("  %s\t%.*f against %.*f%s\tdifference %s (%s)\t%s",
		m.Name, decimals, m.Sample, decimals, m.Reference, unit, signed(m.Sample-m.Reference), interval, p)
}

// decimals returns one, or as many as it takes to show the width of a narrow interval.
func (m Measure) decimals() int {
	decimals := 1
	for width := m.Interval.High - m.Interval.Low; width > 1e-9 && width < 0.3; width *= 10 {
		decimals++
	}
	return decimals
}
