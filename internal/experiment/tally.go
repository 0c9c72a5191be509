package experiment

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
)

// An Outcome is what a summary needs to know of one run.
type Outcome struct {
	Days     int64
	Survived bool
	Headline []float64 // of a survivor, each of the model's headline metrics; NaN if empty
	Species  []float64 // of a survivor, the size of each of the model's species
}

// OutcomeOf reads a row. It takes the values as they are printed, so that a
// summary made from a file agrees with one made during the runs.
func OutcomeOf(model *engine.Model, row []engine.Value) Outcome {
	return ReadOutcome(model, func(column int) string { return row[column].String() })
}

// ReadOutcome is OutcomeOf for a row of text.
func ReadOutcome(model *engine.Model, cell func(column int) string) Outcome {
	outcome := Outcome{Days: int64(parseNumber(cell(1))), Survived: cell(2) == "true"}
	metrics := func(names []string) (values []float64) {
		for _, name := range names {
			values = append(values, parseNumber(cell(firstMetric+model.Metric(name))))
		}
		return values
	}
	if outcome.Survived {
		outcome.Headline, outcome.Species = metrics(model.Headline), metrics(model.Species)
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
	Leads, Lasts    []int64         // by species: the survivors in which it was the largest, and in which it was alive

	early bool // whether a survivor was stopped before the limit of days, as by a limit of steps
	point Point
	model *engine.Model // for its words, which all the points of a plan share
}

// NewTally returns a tally of no runs.
func NewTally(model *engine.Model) *Tally {
	return newTally(model, Point{Days: model.Days, Futile: model.Futile})
}

func newTally(model *engine.Model, point Point) *Tally {
	species := len(model.Species)
	return &Tally{model: model, point: point, Headline: make([]stats.Moments, len(model.Headline)), Leads: make([]int64, species), Lasts: make([]int64, species)}
}

// Clone returns a copy that later runs do not change.
func (t *Tally) Clone() Tally {
	clone := *t
	clone.Headline, clone.Leads, clone.Lasts = slices.Clone(t.Headline), slices.Clone(t.Leads), slices.Clone(t.Lasts)
	return clone
}

// Add counts one more run.
func (t *Tally) Add(outcome Outcome) {
	t.Runs++
	t.Days.Add(float64(outcome.Days))
	t.early = t.early || outcome.Survived && outcome.Days < t.point.Days
	if !outcome.Survived {
		return
	}
	t.Survivors++
	for i, x := range outcome.Headline {
		if !math.IsNaN(x) {
			t.Headline[i].Add(x)
		}
	}
	for i, size := range outcome.Species {
		if size == 0 {
			continue
		}
		if t.Lasts[i]++; size == slices.Max(outcome.Species) && !slices.Contains(outcome.Species[:i], size) && !slices.Contains(outcome.Species[i+1:], size) {
			t.Leads[i]++
		}
	}
}

// Q1 says how many populations survived.
func (t *Tally) Q1() string {
	interval := stats.Wilson(t.Survivors, t.Runs)
	span := words.Count(t.point.Days, "day")
	if t.early {
		span = "to the end"
	}
	return fmt.Sprintf("%d of %s survived %s: %s (95%% Wilson interval %s to %s).",
		t.Survivors, words.Count(t.Runs, "population"), span,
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

// Summary answers Q1 and Q2 in plain words, a line each, with any Advice if asked.
func (t *Tally) Summary(advise bool) string {
	switch {
	case t.Runs == 0:
		return "No runs, so Q1 and Q2 cannot be computed.\n"
	case t.point.Futile != "":
		return fmt.Sprintf("%s done. Q1 and Q2 do not apply: %s.\n", words.Count(t.Runs, "run"), t.point.Futile)
	}
	summary := "Q1: " + t.Q1() + "\n"
	if len(t.Headline) > 0 {
		summary += "Q2: " + t.Q2() + "\n"
		if advice := t.Advice(); advise && advice != "" {
			summary += "    " + advice + "\n"
		}
	}
	if contest := t.Contest(); contest != "" {
		summary += "Species: " + contest + "\n"
	}
	return summary
}

// Contest says how the species fared, if there are any and a population survived.
func (t *Tally) Contest() string {
	if len(t.Leads) == 0 || t.Survivors == 0 {
		return ""
	}
	var parts []string
	for i, name := range t.model.Species {
		parts = append(parts, fmt.Sprintf("%s was the largest in %d and alive in %d", t.model.Metrics[t.model.Metric(name)].Label, t.Leads[i], t.Lasts[i]))
	}
	return fmt.Sprintf("Of %s, %s.", words.Count(t.Survivors, "surviving population"), strings.Join(parts, "; "))
}
