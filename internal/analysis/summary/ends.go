package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/run"
	"frobworld/internal/text/words"
)

// An Ending is one way for a run to end.
type Ending struct {
	End      string
	Survived bool
}

// EndingOf returns how a run ended.
func EndingOf(outcome run.Outcome) Ending { return Ending{outcome.End, outcome.Survived} }

// HasFate reports whether it is known if the run's population survived.
func (e Ending) HasFate(model *engine.Model) bool {
	return e.End != engine.EndError && !e.isCutOff(model)
}

// isCutOff reports whether a limit of the world's own stopped the run before its
// fate was known. Such a run is neither a death nor a survival.
func (e Ending) isCutOff(model *engine.Model) bool { return !e.Survived && model.Limits[e.End] != "" }

// isPlain reports whether "survived" or "did not survive" says all that there is to say.
func (e Ending) isPlain() bool {
	return e.End == engine.EndExtinct || e.End == engine.EndLimit && e.Survived
}

// Fate says what became of one run, in a few words.
func (e Ending) Fate(model *engine.Model) string {
	switch {
	case e.Survived:
		return "survived"
	case e.End == engine.EndExtinct:
		return "died out"
	}
	return e.phrase(model)
}

// LifetimeOf returns how long a run lasted, for a survival curve. Only one that died out has shown its whole life.
func LifetimeOf(outcome run.Outcome) stats.Lifetime {
	return stats.Lifetime{Days: outcome.Days, Censored: outcome.End != engine.EndExtinct}
}

// phrase says what happened, in words that follow a count of runs.
func (e Ending) phrase(model *engine.Model) string {
	switch {
	case e.End == engine.EndError:
		return "ended with an error"
	case e.End == engine.EndLimit:
		return "lasted without surviving"
	case model.Limits[e.End] != "":
		return "stopped at " + model.Limits[e.End]
	}
	return fmt.Sprintf("ended as %q", e.End)
}

// explain says how some runs with this ending are counted, and what to do about them.
func (e Ending) explain(model *engine.Model, runs int64) string {
	counted := words.Count(runs, "run")
	happened := counted + " " + e.phrase(model)
	switch {
	case e.End == engine.EndError:
		return "That leaves out " + counted + " that ended with an error."
	case e.isCutOff(model):
		remedy := "raise it"
		if model.Suggested != "" { // the preset is known to fail, and a higher limit would only put that off
			remedy = "for runs that last, try the preset " + model.Suggested
		}
		return happened + "; " + remedy + ". A run that is cut off is neither a death nor a survival, so Q1 and Q2 leave it out."
	case e.End == engine.EndLimit && model.Survival != "":
		return counted + " reached the day limit without surviving, which here means that " + model.Survival + "."
	case e.End == engine.EndLimit:
		return counted + " reached the day limit in a state that this world does not count as surviving."
	case model.Limits[e.End] != "":
		return happened + " while still alive, which counts as surviving; raise it to see what happens later."
	case e.Survived:
		return happened + ", which this world counts as surviving."
	}
	return happened + ", which this world does not count as surviving."
}

// endings counts runs by how they ended.
type endings map[Ending]int64

// unusual returns the endings that need a word of explanation, in a fixed order.
func (all endings) unusual() (found []Ending) {
	for ending := range all {
		if !ending.isPlain() {
			found = append(found, ending)
		}
	}
	slices.SortFunc(found, func(a, b Ending) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return found
}

// Ends explains each unusual way in which runs ended, a line for each, and then counts the deaths.
// It is empty if every run either died out or survived to the day limit.
func (t *Tally) Ends() (lines []string) {
	for _, ending := range t.endings.unusual() {
		lines = append(lines, ending.explain(t.model, t.endings[ending]))
	}
	if died := t.died(); died > 0 && t.Survivors+died < t.Runs+t.CutOff {
		lines = append(lines, words.Count(died, "run")+" died out.")
	}
	return lines
}

func (t *Tally) died() int64 { return t.endings[Ending{End: engine.EndExtinct}] }

// Remarks counts the unusual endings in a few words. Runs that are left out of [Tally.Runs] are "more".
func (t *Tally) Remarks() string {
	var remarks []string
	for _, ending := range t.endings.unusual() {
		count := fmt.Sprint(t.endings[ending])
		if t.Runs > 0 && !ending.HasFate(t.model) {
			count += " more"
		}
		remarks = append(remarks, count+" "+ending.phrase(t.model))
	}
	return strings.Join(remarks, "; ")
}
