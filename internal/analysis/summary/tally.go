package summary

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
	"frobworld/internal/text/words"
)

// A Tally sums up runs of one model.
type Tally struct {
	Runs, Survivors int64 // of the runs whose fate is known
	Failed          int64 // runs that ended with an error; they count in nothing else, not even in Runs
	CutOff          int64 // runs that a limit of the world's own stopped; nor do they
	Days            stats.Moments
	Headline        []stats.Moments // over the survivors
	Leads, Lasts    []int64         // by species: the survivors in which it was the largest, and in which it was alive
	Invasions       []Invasion      // by species, for one point of a plan

	endings endings
	early   bool // whether a survivor was stopped before the limit of days, as by a limit of steps
	point   plan.Point
	model   *engine.Model // for its words, which all the points of a plan share
}

// NewTally returns a tally of no runs.
func NewTally(model *engine.Model) *Tally {
	return newTally(model, plan.Point{Days: model.Days, Futile: model.Futile})
}

func newTally(model *engine.Model, point plan.Point) *Tally {
	species := len(model.Species)
	return &Tally{
		Headline:  make([]stats.Moments, len(model.Headline)),
		Leads:     make([]int64, species),
		Lasts:     make([]int64, species),
		Invasions: newInvasions(model, point.Arrivals),
		endings:   endings{},
		model:     model,
		point:     point,
	}
}

// Clone returns a copy that later runs do not change.
func (t *Tally) Clone() Tally {
	clone := *t
	clone.Headline = slices.Clone(t.Headline)
	clone.Leads = slices.Clone(t.Leads)
	clone.Lasts = slices.Clone(t.Lasts)
	clone.Invasions = slices.Clone(t.Invasions)
	clone.endings = maps.Clone(t.endings)
	return clone
}

// Add counts one more run.
func (t *Tally) Add(outcome run.Outcome) {
	ending := EndingOf(outcome)
	t.endings[ending]++
	if outcome.End == engine.EndError {
		t.Failed++
		return
	}
	if ending.isCutOff(t.model) {
		t.CutOff++
		return
	}
	t.Runs++
	for i := range t.Invasions {
		t.Invasions[i].add(outcome)
	}
	t.Days.Add(float64(outcome.Days))
	t.early = t.early || outcome.Survived && outcome.Days < t.point.Days
	if !outcome.Survived {
		return
	}
	t.Survivors++
	for i, x := range outcome.Headline(t.model) {
		if !math.IsNaN(x) {
			t.Headline[i].Add(x)
		}
	}
	sizes := outcome.Species(t.model)
	for i, size := range sizes {
		if size > 0 {
			t.Lasts[i]++
		}
	}
	if leader := Largest(sizes); leader >= 0 {
		t.Leads[leader]++
	}
}

// Largest returns the species that is larger than every other, or -1 if there is none.
func Largest(sizes []float64) int {
	if len(sizes) == 0 {
		return -1
	}
	most := slices.Max(sizes)
	first := slices.Index(sizes, most)
	if most == 0 || slices.Contains(sizes[first+1:], most) {
		return -1
	}
	return first
}

func (t *Tally) survived() stats.Count { return stats.Count{K: t.Survivors, N: t.Runs} }

// Q1 says how many populations survived.
func (t *Tally) Q1() string {
	if t.Runs == 0 {
		return "Survival cannot be computed, because no run came to a proper end."
	}
	survived := t.survived()
	span := words.Count(t.point.Days, "day")
	if t.early {
		span = "to the end"
	}
	answer := fmt.Sprintf("%d of %s survived %s: %s (95%% Wilson interval %s).",
		t.Survivors, words.Count(t.Runs, "population"), span, stats.Percent(survived.Share()), stats.WilsonText(survived))
	if t.CutOff > 0 {
		const bounds = " With the %d cut off, it could be anything from %d to %d of %d."
		answer += fmt.Sprintf(bounds, t.CutOff, t.Survivors, t.Survivors+t.CutOff, t.Runs+t.CutOff)
	}
	return answer
}

// NoSurvivor says why nothing can be said of the survivors, when there are none.
func (t *Tally) NoSurvivor() string {
	if t.CutOff > 0 || t.Runs == 0 {
		return "no population is known to have survived"
	}
	return "no population survived"
}

// Q2 gives the mean and sd of the survivors' headline metrics, or says why it cannot.
func (t *Tally) Q2() string {
	var parts []string
	for i, name := range t.model.Headline {
		metric := t.model.Metrics[t.model.Metric(name)]
		m := t.Headline[i]
		part := strings.TrimSpace(fmt.Sprintf("%s %s %s", metric.Label, stats.Figure(m.Mean), metric.Unit))
		if m.N > 1 {
			part += fmt.Sprintf(" (sd %s)", stats.Figure(m.SD()))
		}
		if m.N > 0 {
			parts = append(parts, part)
		}
	}
	return t.Q2Of(parts)
}

// Q2Of is [Tally.Q2] for a caller that has put each headline metric into words itself.
func (t *Tally) Q2Of(parts []string) string {
	if t.Survivors == 0 {
		return fmt.Sprintf("The %s cannot be computed, because %s.", t.model.Question, t.NoSurvivor())
	}
	if t.Survivors == 1 {
		const message = "The %s of the one survivor: %s. A standard deviation cannot be computed from one."
		return fmt.Sprintf(message, t.model.Question, strings.Join(parts, "; "))
	}
	return fmt.Sprintf("The %s over the %d survivors: %s.", t.model.Question, t.Survivors, strings.Join(parts, "; "))
}

// Advice says what to run next if Q2 has no full answer. It is empty if
// Q2 has one, or if runs were cut off, for which [Tally.Ends] has the advice.
func (t *Tally) Advice() string {
	remedy := fmt.Sprintf("more runs (--runs %d)", min(max(1000, 10*t.Runs), 1e9))
	if t.model.Advice != "" {
		remedy += " or " + t.model.Advice
	}
	return t.AdviceToTry(remedy)
}

// AdviceToTry is [Tally.Advice] with another remedy, for those who have no command line.
func (t *Tally) AdviceToTry(remedy string) string {
	if t.Survivors > 1 || t.Runs == 0 || t.CutOff > 0 {
		return ""
	}
	advice := "To answer Q2, "
	switch {
	case t.Survivors == 1:
		advice = "To answer Q2 in full, "
	case t.died() == t.Runs && t.Failed == 0:
		advice = "That is a result of these rules, not a fault. " + advice
	}
	return advice + "try " + remedy + "."
}

// Summary answers Q1 and Q2 in plain words, a line each, with any Advice if asked.
func (t *Tally) Summary(advise bool) string {
	done := t.Runs + t.CutOff
	switch {
	case done == 0 && t.Failed > 0:
		return "Every run ended with an error, so Q1 and Q2 cannot be computed.\n"
	case done == 0:
		return "No runs, so Q1 and Q2 cannot be computed.\n"
	case t.point.Futile != "":
		summary := fmt.Sprintf("%s done. Q1 and Q2 do not apply: %s.\n", words.Count(done, "run"), t.point.Futile)
		for _, ending := range t.endings.unusual() {
			if ending.End != engine.EndLimit { // nothing can survive here, so that is no news
				summary += "    " + ending.explain(t.model, t.endings[ending]) + "\n"
			}
		}
		return summary
	}
	summary := "Q1: " + t.Q1() + "\n"
	for _, line := range t.Ends() {
		summary += "    " + line + "\n"
	}
	if len(t.Headline) > 0 {
		summary += "Q2: " + t.Q2() + "\n"
		if advice := t.Advice(); advise && advice != "" {
			summary += "    " + advice + "\n"
		}
	}
	if contest := t.Contest(); contest != "" {
		summary += "Species: " + contest + "\n"
	}
	return summary + t.invasionSummary()
}

// Contest says how the species fared, if there are any and a population survived.
func (t *Tally) Contest() string {
	if len(t.Leads) == 0 || t.Survivors == 0 {
		return ""
	}
	var parts []string
	for i := range t.model.Species {
		parts = append(parts, fmt.Sprintf("%s was the largest in %d and alive in %d", speciesName(t.model, i), t.Leads[i], t.Lasts[i]))
	}
	return fmt.Sprintf("Of %s, %s.", words.Count(t.Survivors, "surviving population"), strings.Join(parts, "; "))
}
