package compare

import (
	"fmt"
	"math"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/run"
)

// SampleOf returns the sample of runs that have just been done. Those that ended with an error are left out.
func SampleOf(model *engine.Model, outcomes []run.Outcome) *Sample {
	s := &Sample{Name: model.Preset.Name, Limit: model.Days, stated: true, cutOff: map[string]int64{}}
	s.limits = func() map[string]string { return model.Limits }
	if len(model.Headline) > 0 {
		s.Metric = model.Metrics[model.Metric(model.Headline[0])]
		s.Metric.Label = explain.Label(s.Metric)
	}
	for _, outcome := range outcomes {
		r := Run{Days: outcome.Days, Survived: outcome.Survived, Final: math.NaN()}
		if len(outcome.Headline) > 0 {
			r.Final = outcome.Headline[0]
		}
		if outcome.End != engine.EndError {
			s.add(r, outcome.End)
		}
	}
	return s
}

// InWords gives the verdict in a sentence or two.
func (c *Comparison) InWords() string {
	var differing []string
	for _, m := range c.Measures {
		if !m.differs() {
			continue
		}
		direction := "higher"
		if m.Sample < m.Reference {
			direction = "lower"
		}
		p := strings.ReplaceAll(stats.P(m.P), " ", "\u00a0") // so that no line breaks within it
		differing = append(differing, fmt.Sprintf("%s %s (%s)", direction, m.Name, p))
	}
	var text string
	switch c.Verdict {
	case Differs:
		text = "They differ by more than luck explains. The change gives " + strings.Join(differing, ", ") + "."
	case TooFewRuns:
		text = "Too few runs came to a proper end to say whether they differ."
	default:
		text = "Luck could explain any gap here. That does not show that the two are alike; more seeds may tell them apart."
	}
	if c.Reference.Limit != c.Sample.Limit {
		text += fmt.Sprintf(" Both are judged up to day %d.", c.Limit)
	}
	return text
}
