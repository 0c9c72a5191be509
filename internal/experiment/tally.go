package experiment

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/input"
	"frobworld/internal/stats"
)

// An Outcome is what Q1 and Q2 need to know of one run.
type Outcome struct {
	Days     int64
	Survived bool
	Headline []float64 // for each of the model's headline metrics; NaN if empty
}

// OutcomeOf takes the headline values as the row prints them, so that a summary
// made from a file agrees with one made during the runs.
func OutcomeOf(model *engine.Model, status engine.Status, row []engine.Value) Outcome {
	outcome := Outcome{Days: status.Day, Survived: status.Survived}
	if status.Survived {
		for _, name := range model.Headline {
			outcome.Headline = append(outcome.Headline, parseNumber(row[firstMetric+model.Metric(name)].String()))
		}
	}
	return outcome
}

func parseNumber(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// A Tally sums up runs of one model.
type Tally struct {
	Runs, Survivors int64
	Days            stats.Moments
	Headline        []stats.Moments // over the survivors

	model *engine.Model
}

// NewTally returns a tally of no runs.
func NewTally(model *engine.Model) *Tally {
	return &Tally{model: model, Headline: make([]stats.Moments, len(model.Headline))}
}

// Clone returns a copy that later runs do not change.
func (t *Tally) Clone() Tally {
	clone := *t
	clone.Headline = slices.Clone(t.Headline)
	return clone
}

// Add counts one more run.
func (t *Tally) Add(outcome Outcome) {
	t.Runs++
	t.Days.Add(float64(outcome.Days))
	if !outcome.Survived {
		return
	}
	t.Survivors++
	for i, x := range outcome.Headline {
		if !math.IsNaN(x) {
			t.Headline[i].Add(x)
		}
	}
}

// Q1 says how many populations survived.
func (t *Tally) Q1() string {
	interval := stats.Wilson(t.Survivors, t.Runs)
	return fmt.Sprintf("%d of %s survived %s: %s (95%% Wilson interval %s to %s).",
		t.Survivors, input.Count(t.Runs, "population"), input.Count(t.model.Days, "day"),
		stats.Percent(float64(t.Survivors)/float64(t.Runs)), stats.Percent(interval.Low), stats.Percent(interval.High))
}

// Q2 gives the mean and sd of the survivors' headline metrics, or says why it cannot.
func (t *Tally) Q2() string {
	if t.Survivors == 0 {
		return fmt.Sprintf("The %s cannot be computed, because no population survived.", t.model.Question)
	}
	var parts []string
	for i, name := range t.model.Headline {
		metric, m := t.model.Metrics[t.model.Metric(name)], t.Headline[i]
		part := strings.TrimSpace(fmt.Sprintf("%s %s %s", metric.Label, stats.Figure(m.Mean), metric.Unit))
		if m.N > 1 {
			part += fmt.Sprintf(" (sd %s)", stats.Figure(m.SD()))
		}
		if m.N > 0 {
			parts = append(parts, part)
		}
	}
	if t.Survivors == 1 {
		return fmt.Sprintf("The %s of the one survivor: %s. A standard deviation cannot be computed from one.", t.model.Question, strings.Join(parts, "; "))
	}
	return fmt.Sprintf("The %s over the %d survivors: %s.", t.model.Question, t.Survivors, strings.Join(parts, "; "))
}

// Advice says what to run next if Q2 has no full answer, and is otherwise empty.
func (t *Tally) Advice() string {
	if t.Survivors > 1 {
		return ""
	}
	advice := "That is a result of these rules, not a fault. To answer Q2, "
	if t.Survivors == 1 {
		advice = "To answer Q2 in full, "
	}
	advice += fmt.Sprintf("try more runs (--runs %d)", min(max(1000, 10*t.Runs), 1e9))
	if t.model.Advice != "" {
		advice += " or " + t.model.Advice
	}
	return advice + "."
}

// Summary answers Q1 and Q2 in plain words, a line each.
func (t *Tally) Summary() string {
	switch {
	case t.Runs == 0:
		return "No runs, so Q1 and Q2 cannot be computed.\n"
	case t.model.Futile != "":
		return fmt.Sprintf("%s done. Q1 and Q2 do not apply: %s.\n", input.Count(t.Runs, "run"), t.model.Futile)
	}
	summary := "Q1: " + t.Q1() + "\n"
	if len(t.Headline) > 0 {
		summary += "Q2: " + t.Q2() + "\n"
		if advice := t.Advice(); advice != "" {
			summary += "    " + advice + "\n"
		}
	}
	return summary
}
