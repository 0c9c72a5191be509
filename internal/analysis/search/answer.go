package search

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"frobworld/internal/analysis/search/noisy"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// An Answer is what a search has found.
type Answer struct {
	*Search
	*noisy.Result
	Preset *params.Preset // with the values that were found
}

// Failed returns how many runs ended with an error.
func (a *Answer) Failed() int64 { return a.all.Failed }

const nothingMatters = "No setting was shown to matter: the points differ no more than chance would make them, " +
	"so another may do as well."

// Lines says what was found, what the check showed, and what to make of that.
func (a *Answer) Lines() []string {
	check := a.Answer
	lines := []string{
		fmt.Sprintf("The best of %s tried is %s.", words.Count(int64(len(a.Tried)), "point"), a.describe(check.Place)),
		fmt.Sprintf("The search took %s, and then checked that point on %d fresh seeds:", words.Count(a.searchRuns(), "run"), check.Runs),
	}
	for i, g := range a.goals {
		lines = append(lines, "    "+g.response.Name+": "+g.measured(check.Values[i], check.Runs)+g.judge(check.Values[i]))
	}
	if a.IsFlat && a.hasEnoughValues() {
		lines = append(lines, nothingMatters)
	}
	lines = append(lines, a.verdict()...)
	if a.all.Failed+a.all.CutOff > 0 {
		lines = append(lines, a.all.Ends()...)
	}
	if a.refusal != nil {
		oneLine := strings.Join(strings.Fields(a.refusal.Error()), " ")
		lines = append(lines, "Some points cannot be run, and were passed over. For example: "+oneLine)
	}
	return lines
}

func (a *Answer) hasEnoughValues() bool { return slices.ContainsFunc(a.Answer.Values, noisy.IsEnough) }

// Command returns the command that repeats the search.
func (a *Answer) Command() string {
	command := "frob search --preset " + words.ShellWord(a.model.Preset.Name)
	for _, override := range a.model.Preset.Overrides {
		command += " --set " + words.ShellWord(override)
	}
	return fmt.Sprintf("%s %s --seed %d", command, a.flags(), a.request.Seed)
}

func (a *Answer) searchRuns() (runs int64) {
	for _, sample := range a.Tried {
		runs += sample.Runs
	}
	return runs
}

func (s *Search) describe(place noisy.Place) string { return strings.Join(s.overrides(place), " ") }

// measured words a mean with its interval.
func (g goal) measured(values stats.Moments, runs int64) string {
	if values.N == 0 {
		return "no run has a value"
	}
	text := g.amount(values.Mean)
	if values.N < runs && g.response.IsOfSurvivors() {
		text += " over " + words.Count(values.N, "survivor")
	}
	interval, hasInterval := g.Interval(values)
	span := g.response.Format(interval.Low) + " to " + g.response.Format(interval.High)
	switch {
	case hasInterval:
		return text + " (95% interval " + span + ")"
	case values.Min == values.Max:
		return text + " (the same in each)"
	}
	return text + " (too few or too lopsided for an interval; they range from " + span + ")"
}

func (g goal) amount(mean float64) string {
	return strings.TrimSpace(g.response.Format(mean) + " " + g.response.Unit)
}

// judge sets what the check measured beside the target.
func (g goal) judge(values stats.Moments) string {
	if g.Aim != noisy.Hit || !noisy.IsEnough(values) {
		return ""
	}
	relation := map[int]string{-1: "is below", 0: "agrees with", 1: "is above"}[g.Side(values)]
	return fmt.Sprintf(", which %s the target of %s", relation, g.amount(g.Target))
}

// verdict explains an answer that is not all that was asked for. It is empty for one that is.
func (a *Answer) verdict() (lines []string) {
	for i, g := range a.goals {
		values := a.Answer.Values[i]
		switch {
		case !noisy.IsEnough(values):
			lines = append(lines, a.tooFew(g))
		case g.Aim != noisy.Hit:
			lines = append(lines, a.atEnds()...)
		case a.Gap != nil && a.Gap.Goal == i:
			lines = append(lines, a.gap()...)
		case g.Side(values) != 0:
			lines = append(lines, a.miss(i))
		}
	}
	return slices.Compact(lines)
}

func (a *Answer) tooFew(g goal) string {
	if a.all.Survivors == 0 && g.response.IsOfSurvivors() {
		const message = "%s is measured in survivors, and no run at any point survived. Search for survival first, with --maximize survived."
		return fmt.Sprintf(message, g.response.Name)
	}
	const message = "Too few runs of the check have a value of %s to judge it. Raise --budget, or choose ranges in which more survive."
	return fmt.Sprintf(message, g.response.Name)
}

// atEnds names the settings whose best value is at an end of a range that could be wider.
func (a *Answer) atEnds() []string {
	var names []string
	for i, pool := range a.settings {
		at := uint64(a.Answer.Place[i])
		param, _ := a.Preset.Lookup(pool.Axis.Name) // the pool was made from it
		value := a.Preset.Int(pool.Axis.Name)
		if at == 0 && value > param.Min || at == pool.Size-1 && value < param.Max {
			names = append(names, pool.Axis.Name)
		}
	}
	if names == nil || a.IsFlat {
		return nil
	}
	return []string{"That is at an end of the range of " + words.List(names, "and") + ", so a wider range may do better."}
}

func (a *Answer) gap() []string {
	g := a.goals[a.Gap.Goal]
	const message = "The target falls in a gap that no value reaches: %s jumps over it between these two neighbours."
	lines := []string{fmt.Sprintf(message, g.response.Name)}
	sides := []noisy.Sample{a.Gap.Below, a.Gap.Above}
	slices.SortFunc(sides, func(x, y noisy.Sample) int { return slices.Compare(x.Place, y.Place) })
	for _, side := range sides {
		lines = append(lines, "    "+a.describe(side.Place)+": "+g.measured(side.Values[a.Gap.Goal], side.Runs))
	}
	return append(lines, "Whole-number arithmetic makes such steps. Vary another setting as well, or take a smaller step if the range has one.")
}

// miss explains a target that the check has missed, where no gap was shown.
func (a *Answer) miss(index int) string {
	g := a.goals[index]
	side := g.Side(a.Answer.Values[index])
	isPassed := slices.ContainsFunc(a.Tried, func(sample noisy.Sample) bool { return g.Side(sample.Values[index]) == -side })
	switch {
	case !a.isFarOff(index):
		return "That is near the target, but not quite on it. A larger --budget may come nearer."
	case !isPassed:
		direction := map[int]string{-1: "high", 1: "low"}[side]
		const message = "The target seems out of reach: no point was shown to make %s %s enough. Widen the ranges, or vary another setting."
		return fmt.Sprintf(message, g.response.Name, direction)
	case len(a.goals) > 1:
		return "The targets may not be reachable together. Raise --budget, or vary more settings."
	}
	return "No point was found that is on the target. A larger --budget may come nearer, or show that it falls in a gap."
}

// isFarOff reports whether the check has missed a target by more than the width of its whole interval.
func (a *Answer) isFarOff(index int) bool {
	g := a.goals[index]
	values := a.Answer.Values[index]
	interval, _ := g.Interval(values)
	return math.Abs(values.Mean-g.Target) > interval.High-interval.Low
}
