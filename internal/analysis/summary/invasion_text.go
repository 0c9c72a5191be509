package summary

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// MostPlots is how many pairwise invasibility plots are shown, where a sweep's other settings make more.
const MostPlots = 12

// A standing is what the invaders that were tried show about one resident.
type standing int

const (
	resists   standing = iota // every invader does worse than a neutral one
	undecided                 // none does better, and not all do worse
	invaded                   // some do better
	noNeutral                 // no invader has its value
	noRivals                  // no invader has another value
	noRuns
)

func standingOf(column []Cell) standing {
	diagonal := slices.IndexFunc(column, func(c Cell) bool { return c.IsNeutral })
	switch {
	case diagonal < 0:
		return noNeutral
	case len(column) == 1:
		return noRivals
	case !slices.ContainsFunc(column, func(c Cell) bool { return c.IsCompared() && !c.IsNeutral }):
		return noRuns
	case slices.ContainsFunc(column, func(c Cell) bool { return c.Verdict == Better }):
		return invaded
	case slices.ContainsFunc(column, func(c Cell) bool { return c.Verdict != Worse && !c.IsNeutral }):
		return undecided
	}
	return resists
}

// Finding says in a few sentences which residents resisted every invader, and which did not.
func (v *Invasibility) Finding() []string {
	residents := map[standing][]string{}
	for x, column := range v.Cells {
		kind := standingOf(column)
		residents[kind] = append(residents[kind], v.Resident.Values[x])
	}
	var sentences []string
	if residents[resists] == nil {
		sentences = append(sentences, "No resident is shown to resist every invader tried.")
	}
	templates := []string{
		resists:   "The %s resisted every invader tried, each of which persists less often than a neutral one.",
		undecided: "No invader is shown to beat a neutral one against the %s, but not all are shown to do worse" + v.doubts() + ".",
		invaded:   "Some invader persists more often than a neutral one against the %s.",
		noNeutral: "No neutral invader was tried against the %s; give the invader every value that the resident has.",
		noRivals:  "Only a neutral invader was tried against the %s.",
		noRuns:    "There are no runs to compare for the %s.",
	}
	for kind, sentence := range templates {
		if values := residents[standing(kind)]; values != nil {
			before, after, _ := strings.Cut(sentence, "%s") // a value of the user's may hold a percent sign
			sentences = append(sentences, before+nameResidents(values)+after)
		}
	}
	if advice := v.advice(); advice != "" {
		sentences = append(sentences, advice)
	}
	if v.isContest {
		const contest = "%s is neither later nor rarer than %s, so this is a contest rather than an invasion from rarity."
		sentences = append(sentences, fmt.Sprintf(contest, v.Invader.Species, v.Resident.Species))
	}
	return sentences
}

func nameResidents(values []string) string {
	if len(values) == 1 {
		return "resident " + shortList(values)
	}
	return "residents " + shortList(values)
}

func shortList(values []string) string {
	const mostNamed = 16
	var names []string
	for _, value := range values[:min(len(values), mostNamed)] {
		names = append(names, problem.Excerpt(value))
	}
	if len(values) > mostNamed {
		names = append(names, fmt.Sprint(len(values)-mostNamed, " more"))
	}
	return words.List(names, "and")
}

// doubts names the invaders that leave each resident undecided, if they are few enough to read.
func (v *Invasibility) doubts() string {
	const mostResidents, mostInvaders = 4, 4
	var doubts []string
	for x, column := range v.Cells {
		if standingOf(column) != undecided {
			continue
		}
		var invaders []string
		for y, cell := range column {
			if cell.Verdict == NotShown && !cell.IsNeutral {
				invaders = append(invaders, v.Invader.Values[y])
			}
		}
		if len(doubts) == mostResidents || len(invaders) > mostInvaders {
			return ""
		}
		doubts = append(doubts, shortList(invaders)+" against "+problem.Excerpt(v.Resident.Values[x]))
	}
	return " (in doubt: " + strings.Join(doubts, "; ") + ")"
}

// advice says what to change if no invader could have been shown to do worse than a neutral one, or none to do better.
func (v *Invasibility) advice() string {
	var mostPersisted, mostLost int64
	for _, column := range v.Cells {
		neutral := column[0].Neutral
		mostPersisted = max(mostPersisted, neutral.K)
		mostLost = max(mostLost, neutral.N-neutral.K)
	}
	couldShow := func(seeds int64) bool { return stats.McNemar(seeds, 0)*float64(v.Tests) < stats.Alpha }
	switch {
	case mostPersisted+mostLost == 0 || v.Tests == 0:
		return ""
	case !couldShow(mostPersisted) && !couldShow(mostLost):
		return "The runs are too few to show much; use more seeds."
	case !couldShow(mostPersisted):
		return "A neutral invader persisted in too few runs for any to be shown worse; use more seeds, or more invaders."
	case !couldShow(mostLost):
		return "A neutral invader was lost in too few runs for any to be shown better; use more seeds, fewer invaders or longer runs."
	}
	return ""
}

// Method says how the cells were tested.
func (v *Invasibility) Method() string {
	const method = "A neutral invader has the resident's own value. Each other is compared with it on the same seeds, by McNemar's " +
		"exact test, with Holm's correction for %s."
	return fmt.Sprintf(method, words.Count(int64(v.Tests), "cell"))
}

// grid returns the plot as a table, with the invaders rising upward as in a picture.
func (v *Invasibility) grid() (rows [][]string) {
	for y, value := range slices.Backward(v.Invader.Values) {
		row := []string{problem.Excerpt(value)}
		for _, column := range v.Cells {
			row = append(row, column[y].text())
		}
		rows = append(rows, row)
	}
	foot := []string{""}
	for _, value := range v.Resident.Values {
		foot = append(foot, problem.Excerpt(value))
	}
	return append(rows, foot)
}

func (c Cell) text() string {
	if c.Persists.N == 0 {
		return "."
	}
	percent := fmt.Sprintf("%.0f", 100*c.Persists.Share())
	switch {
	case c.IsNeutral:
		return percent + "="
	case c.Verdict == Better:
		return percent + "+"
	case c.Verdict == Worse:
		return percent + "-"
	}
	return percent
}

// invasions is the part of a sweep's summary that follows each species from its arrival.
func (s *Summary) invasions() string {
	var text strings.Builder
	if rows := s.InvasionTable(); rows != nil {
		text.WriteString("\nInvasion: " + InvasionTerms + "\n    " + strings.Join(s.InvasionNotes(), "\n    ") + "\n")
		text.WriteString(aligned(rows))
	}
	plots := s.Invasibility()
	for _, plot := range plots[:min(len(plots), MostPlots)] {
		const heading = "\nInvasibility%s: the percentage of runs in which the invader, %s, persists.\n"
		fmt.Fprintf(&text, heading, plot.At(), plot.Invader.Species)
		fmt.Fprintf(&text, "    Across is the resident's %s, and up is the invader's %s.\n", plot.Resident.Setting, plot.Invader.Setting)
		const widestGrid = 32
		if len(plot.Cells) <= widestGrid {
			text.WriteString("    = is neutral, + is shown to do better, - is shown to do worse, and . has no runs.\n" + aligned(plot.grid()))
		}
		text.WriteString(strings.Join(append(plot.Finding(), plot.Method()), "\n") + "\n")
	}
	if len(plots) > MostPlots {
		fmt.Fprintf(&text, "Those are the first %d of %d combinations of the other settings.\n", MostPlots, len(plots))
	}
	return text.String()
}

// At says at which values of the other settings the plot was made, after a space. It is empty if there are none.
func (v *Invasibility) At() string {
	if v.Where == "" {
		return ""
	}
	return " at " + v.Where
}

// aligned sets a table in columns.
func aligned(rows [][]string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.Join(strings.Fields(cell), " ") // a tab or a form feed in a formula would break the columns
		}
		_, _ = fmt.Fprintln(columns, strings.TrimRight(strings.Join(row, "\t"), "\t")) // it writes to memory
	}
	_ = columns.Flush()
	return text.String()
}
