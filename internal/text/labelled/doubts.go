package labelled

import (
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
)

// These words never choose a number. They only tell when the rule's choice cannot be trusted.
var (
	asideWords    = []string{"oldest", "age", "aged", "average", "avg", "mean", "median", "longest", "shortest", "peak", "period", "per"}
	limitWords    = []string{"limit", "max", "maximum", "running", "simulating", "starting"}
	deathWords    = []string{"extinct", "extinction", "died", "dead"}
	survivalWords = []string{"survived", "survives", "alive", "success"}
	crashWords    = []string{"exception", "error", "segmentation", "traceback", "aborted", "crashed"}
)

const usePattern = "say with --pattern where the seed and the days are"

// aside returns the word that shows a number of days to be of something other than a run, or "".
func (m mention) aside() string {
	if m.line.word(m.at+2) == "old" {
		return "old"
	}
	return m.line.wordBefore(m.from, asideWords)
}

func (t *Text) errorf(l *line, format string, args ...any) error {
	return problem.Errorf(problem.At(t.path, l.number), "%q: %s", problem.Excerpt(l.text), fmt.Sprintf(format, args...))
}

// checkedRuns returns the runs, each of which has days, unless there is a doubt about any.
func (t *Text) checkedRuns() ([]*run, error) {
	runs, err := t.distinctRuns()
	if err != nil {
		return nil, err
	}
	wordings := map[string]int{} // of the lines that give a run's length
	for _, r := range runs {
		wordings[r.days[0].line.wording()]++
	}
	for i, r := range runs {
		if err := t.checkLength(r); err != nil {
			return nil, err
		}
		mayHaveSummary := i == len(runs)-1 && wordings[r.days[0].line.wording()] > 1
		if err := t.checkLaterDays(r, wordings, mayHaveSummary); err != nil {
			return nil, err
		}
	}
	ends := []*run{runs[len(runs)-1]}
	if len(runs) > 1 && runs[0].seed.line.wording() != runs[1].seed.line.wording() {
		ends = append(ends, runs[0])
	}
	for _, r := range ends {
		if isOddOneOut(r, runs, wordings) {
			const message = "no other run is worded like this, so it may be a title or a summary; remove the line, or %s"
			return nil, t.errorf(r.days[0].line, message, usePattern)
		}
	}
	return runs, t.checkNotTheLimit(runs)
}

// distinctRuns leaves out a seed that is only announced or recalled, and has its result elsewhere.
func (t *Text) distinctRuns() ([]*run, error) {
	if len(t.runs) == 0 {
		return nil, problem.Errorf(t.path, "no line has a number beside the word seed; %s", usePattern)
	}
	var runs []*run
	bySeed := map[string]*run{}
	for _, r := range t.runs {
		if err := t.checkSeed(r); err != nil {
			return nil, err
		}
		earlier := bySeed[r.seedText()]
		switch {
		case len(r.days) == 0: // the seed is only announced
		case earlier == nil:
			bySeed[r.seedText()] = r
			runs = append(runs, r)
		case r.days[0].line != r.seed.line && r.days[0].aside() != "": // a summary recalls it
		case earlier.days[0].value() != r.days[0].value():
			const message = "seed %s has %s days here and %s in line %d; remove one, or %s"
			first := earlier.days[0]
			return nil, t.errorf(r.days[0].line, message, r.seedText(), r.days[0].text(), first.text(), first.line.number, usePattern)
		}
	}
	for _, r := range t.runs {
		if bySeed[r.seedText()] == nil {
			const message = "seed %s has no number beside the word days, so it may have survived, crashed or been cut short; " +
				"if it survived, %s (a run without days is then a survivor), and otherwise remove the line"
			return nil, t.errorf(r.seed.line, message, r.seedText(), usePattern)
		}
	}
	return runs, nil
}

func (t *Text) checkSeed(r *run) error {
	seed := r.seedText()
	if strings.Trim(seed, "-0123456789") != "" {
		return t.errorf(r.seed.line, "the seed %s is not a whole number; %s", problem.Excerpt(seed), usePattern)
	}
	if slices.ContainsFunc(r.seed.line.seeds, func(m mention) bool { return plainSeed(m.text()) != r.seedText() }) {
		return t.errorf(r.seed.line, "this line has more than one seed; give each run its own line, or %s", usePattern)
	}
	return nil
}

// checkLength refuses a run whose first days may not be its length.
func (t *Text) checkLength(r *run) error {
	days := r.days[0]
	n, err := whole(days.text())
	switch {
	case days.doubt != "":
		return t.errorf(days.line, "%s; %s", days.doubt, usePattern)
	case days.aside() != "":
		return t.errorf(days.line, "these are the first days of seed %s, but %q shows that they are not its length; %s",
			r.seedText(), days.aside(), usePattern)
	case err != nil:
		return t.errorf(days.line, "days: %v", err)
	case n < 0:
		return t.errorf(days.line, "the days are negative; correct them, or %s (a run without days is then a survivor)", usePattern)
	}
	for _, l := range r.lines[:slices.Index(r.lines, days.line)+1] {
		if wordOf(l, crashWords) != "" {
			return t.errorf(l, "the run of seed %s seems to have failed; remove its lines, or %s", r.seedText(), usePattern)
		}
	}
	return nil
}

// checkLaterDays refuses a run that goes on after its first days, or that holds the result of another.
func (t *Text) checkLaterDays(r *run, wordings map[string]int, mayHaveSummary bool) error {
	first := r.days[0]
	for _, later := range r.days[1:] {
		isOwnLine := later.line != first.line
		isSummary := mayHaveSummary && later.line.wording() != first.line.wording()
		switch {
		case later.aside() != "": // these are the days of something else
		case later.value() > first.value() && !isSummary:
			const message = "seed %s has %s days here, but %s in line %d, which may only show its progress; %s"
			return t.errorf(later.line, message, r.seedText(), later.text(), first.text(), first.line.number, usePattern)
		case isOwnLine && (wordings[later.line.wording()] > 0 || later.line.hasBareSeed && !mayHaveSummary):
			const message = "this looks like the result of a run, but it has no seed of its own; remove the line, or %s"
			return t.errorf(later.line, message, usePattern)
		}
	}
	return nil
}

// isOddOneOut reports whether a run has words of its own, though others lasted just as long.
func isOddOneOut(r *run, runs []*run, wordings map[string]int) bool {
	if wordings[r.days[0].line.wording()] > 1 {
		return false
	}
	return slices.ContainsFunc(runs, func(other *run) bool {
		return other.days[0].value() == r.days[0].value() && wordings[other.days[0].line.wording()] > 1
	})
}

// checkNotTheLimit is for runs that all have the same days. They may all have survived, or
// each may start by announcing the limit. Any sign that their ends differ is taken for the second.
func (t *Text) checkNotTheLimit(runs []*run) error {
	first := runs[0].days[0]
	if slices.ContainsFunc(runs, func(r *run) bool { return r.days[0].value() != first.value() }) {
		return nil
	}
	refuse := func(l *line) error {
		const message = "every run has %s days first, which may be the limit and not its length, as this line suggests; %s"
		return t.errorf(l, message, first.text(), usePattern)
	}
	known := map[string]bool{}
	for i, r := range runs {
		if r.days[0].line.wordBefore(r.days[0].from, limitWords) != "" && wordOf(r.days[0].line, []string{"reached", "survived"}) == "" {
			return refuse(r.days[0].line)
		}
		for _, later := range r.days[1:] {
			if later.aside() == "" && later.value() != first.value() {
				return refuse(later.line)
			}
		}
		lines := r.lines
		if i > 0 && i == len(runs)-1 { // what lies beyond the usual length is a summary
			lines = lines[:min(len(lines), len(runs[0].lines))]
		}
		for _, l := range lines {
			isNew := i > 0 && !known[l.wording()] && (i < len(runs)-1 || l.number <= r.days[0].line.number)
			if isNew || wordOf(l, deathWords) != "" {
				return refuse(l)
			}
			known[l.wording()] = true
		}
	}
	return nil
}

// survivalLine returns a line that speaks of survival, if only some runs have one, or else 0.
func survivalLine(runs []*run) int {
	var found []int
	runs = runs[:len(runs)-1] // a summary may follow the last
	for _, r := range runs {
		if at := slices.IndexFunc(r.lines, func(l *line) bool { return wordOf(l, survivalWords) != "" }); at >= 0 {
			found = append(found, r.lines[at].number)
		}
	}
	if len(found) == 0 || len(found) == len(runs) {
		return 0
	}
	return found[0]
}

// wordOf returns the first of the words that the line has, or "".
func wordOf(l *line, words []string) string {
	for _, t := range l.tokens {
		if slices.Contains(words, t.text) {
			return t.text
		}
	}
	return ""
}
