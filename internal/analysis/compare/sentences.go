package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
)

// otherColumnsInWords accounts for the columns that have no line of their own.
func (c *Comparison) otherColumnsInWords(others []Measure) (sentences []string) {
	var differing, reasons []string
	untested := map[string][]string{}
	isTested := map[string]bool{}
	differs := map[string]bool{}
	for _, m := range c.tested() {
		isTested[m.Column] = true
		differs[m.Column] = differs[m.Column] || m.Differs()
	}
	alike := map[string]bool{}
	for _, m := range others {
		switch {
		case m.Differs():
			differing = append(differing, m.Name)
		case !isTested[m.Column] && m.Untested != neverVaries:
			if untested[m.Untested] == nil {
				reasons = append(reasons, m.Untested)
			}
			untested[m.Untested] = append(untested[m.Untested], m.Name)
		case !differs[m.Column]:
			alike[m.Column] = true
		}
	}
	if differing != nil {
		sentences = append(sentences, "It also differs in "+someOf(differing)+".")
	}
	if zeros := c.alwaysZero(); zeros != nil {
		const sentence = "The file gives only 0 for %s. If the program does not measure that, take it out of the file."
		sentences = append(sentences, fmt.Sprintf(sentence, someOf(zeros)))
	}
	if len(alike) > 0 {
		sentences = append(sentences, "No difference shows in "+words.Count(int64(len(alike)), "other column")+".")
	}
	for _, reason := range reasons {
		sentences = append(sentences, fmt.Sprintf("Not tested: %s (%s).", someOf(untested[reason]), reason))
	}
	hasItsLine := func(column string) bool {
		return slices.ContainsFunc(c.Measures, func(m Measure) bool { return m.Column == column })
	}
	if missing := slices.DeleteFunc(slices.Clone(c.Missing), hasItsLine); len(missing) > 0 {
		sentences = append(sentences, "Missing from the file: "+someOf(missing)+".")
	}
	return sentences
}

// alwaysZero returns the columns that differ by being 0 throughout, which a broken rule and an unused counter both give.
func (c *Comparison) alwaysZero() (columns []string) {
	for _, m := range c.Measures {
		if m.Differs() && m.Column != "" && m.Sample == 0 && !m.HasInterval {
			columns = append(columns, m.Column)
		}
	}
	return columns
}

func (c *Comparison) seedsInWords() []string {
	const mostLines = 3
	if c.Shared == 0 {
		return nil
	}
	sentences := []string{fmt.Sprintf("Of %s in both, %d last the same number of days.", words.Count(int64(c.Shared), "seed"), c.Equal)}
	if c.Mismatches == nil && c.matched > 0 {
		return append(sentences, "Seed for seed, the other columns agree too, as far as they are printed.")
	}
	if len(c.Mismatches) > mostLines {
		return append(sentences, c.manyMismatchesInWords())
	}
	for _, m := range c.Mismatches {
		const sentence = "Seed for seed, %s disagrees in %s, first at seed %s (%s against %s)."
		runs := words.Count(int64(m.Runs), "run")
		sentences = append(sentences, fmt.Sprintf(sentence, m.Column, runs, m.Seed, exact(m.Sample), exact(m.Reference)))
	}
	return sentences
}

// manyMismatchesInWords names a few of the columns, with the headline first.
func (c *Comparison) manyMismatchesInWords() string {
	var columns []string
	for _, m := range c.Mismatches {
		column := fmt.Sprintf("%s (seed %s)", m.Column, m.Seed)
		if m.Column == c.Reference.Metric.Name {
			columns = slices.Insert(columns, 0, column)
		} else {
			columns = append(columns, column)
		}
	}
	return "Seed for seed, they disagree in " + someOf(columns) + "."
}

func exact(x float64) string { return strconv.FormatFloat(rounded(x, mostDecimals), 'f', -1, 64) }

// unseenInWords says how large a difference could have been missed, and what would show it. It is empty if one was found.
func (c *Comparison) unseenInWords() string {
	var sizes []string
	for _, m := range c.Measures {
		if !m.Main || m.Unseen == 0 {
			continue
		}
		size := strings.TrimSpace(stats.Amount(m.Unseen) + " " + m.Unit)
		if m.basis.isShare {
			size = stats.Amount(m.Unseen) + " points"
		}
		sizes = append(sizes, size+" in "+m.Name)
	}
	if sizes == nil {
		return ""
	}
	runs := words.Count(c.RunsNeeded, "run")
	if c.RunsNeeded > int64(len(c.Reference.Runs)) {
		runs += " on each side"
	}
	return fmt.Sprintf("Up to %s could have gone unseen; about %s would show half that.", words.List(sizes, "or"), runs)
}

// InWords gives the verdict in a sentence or two.
func (c *Comparison) InWords() string {
	var differing []string
	for _, m := range c.Measures {
		if !m.Differs() {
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
