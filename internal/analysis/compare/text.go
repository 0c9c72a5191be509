package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
)

// So that a class's report stays short, it has lines for only so many of a file's other columns, and lists only so many names.
const (
	mostColumnLines = 5
	mostNames       = 4
)

// Text words the comparisons.
func Text(all []Comparison) string {
	var text strings.Builder
	reference := all[0].Reference
	var tests int64
	var lacksInterval bool
	fmt.Fprintf(&text, "Against %s:\n", reference.title())
	writeSentences(&text, reference.Reading.String())
	for _, c := range all {
		fmt.Fprintf(&text, "\n%s: %s\n", c.Sample.title(), c.Verdict)
		if c.Verdict == Unreadable {
			writeSentences(&text, strings.Split(c.Sample.Err.Error(), "\n")...)
			continue
		}
		writeSentences(&text, c.Sample.Reading.String())
		shown, others := c.chooseMeasures()
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for _, m := range shown {
			_, _ = fmt.Fprintln(columns, m.line()) // it writes to memory
			lacksInterval = lacksInterval || m.Untested == "" && !m.HasInterval
		}
		_ = columns.Flush()
		tests += int64(len(c.tested()))
		writeSentences(&text, c.otherColumnsInWords(others)...)
		if !c.sameLimit() {
			fmt.Fprintf(&text, "  The day limits are %d and %d, so both are cut at %d.\n", c.Sample.Limit, reference.Limit, c.Limit)
		}
		writeSentences(&text, c.presetsInWords())
		writeSentences(&text, c.seedsInWords()...)
		if c.Verdict != Differs && c.P < stats.Alpha {
			fmt.Fprintf(&text, "  Graded alone it would differ (%s), but in a class that can be luck; ask for more runs.\n", stats.P(c.P))
		}
		writeSentences(&text, c.unseenInWords())
		writeSentences(&text, c.Diagnosis.inWords()...)
		if c.Diagnosis.IsOnlyAHint() {
			writeSentences(&text, fewColumns)
		}
	}
	text.WriteString("\n")
	if tests > 0 {
		const footnote = "Each interval is 95%% on its own. Each p is adjusted for all %s (Holm); * marks one below %v.\n"
		fmt.Fprintf(&text, footnote, words.Count(tests, "test"), stats.Alpha)
	}
	if lacksInterval {
		text.WriteString("A difference has no interval where the values are too few, too alike or too lopsided. Its p still holds.\n")
	}
	if slices.ContainsFunc(all, func(c Comparison) bool { return c.Mismatches != nil }) {
		text.WriteString("Disagreeing seed for seed does not count against a file, since a correct program may draw other random numbers.\n")
	}
	if len(all) > 1 {
		text.WriteString(classInWords(all) + "\n")
	}
	return text.String()
}

// Readings says what was read from each sample that could be read, a line for each.
func Readings(samples []*Sample) (lines []string) {
	for _, s := range samples {
		if s.Err == nil {
			lines = append(lines, printable(s.Name+": "+s.Reading.String()))
		}
	}
	return lines
}

func (s *Sample) title() string {
	if s.Err != nil {
		return printable(s.Name)
	}
	return fmt.Sprintf("%s (%s)", printable(s.Name), words.Count(int64(len(s.Runs)), "run"))
}

// printable keeps a name from a student from breaking a line, or from giving orders to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func writeSentences(text *strings.Builder, sentences ...string) {
	for _, sentence := range sentences {
		if sentence != "" {
			text.WriteString("  " + printable(sentence) + "\n")
		}
	}
}

// someOf lists the first few names, and counts the rest.
func someOf(names []string) string {
	if len(names) > mostNames+1 {
		names = append(slices.Clone(names[:mostNames]), fmt.Sprintf("%d more", len(names)-mostNames))
	}
	return words.List(names, "and")
}

// chooseMeasures gives a line to the main measures, and to the columns that differ most surely.
func (c *Comparison) chooseMeasures() (shown, others []Measure) {
	var differing []Measure
	for _, m := range c.Measures {
		switch {
		case m.Main:
			shown = append(shown, m)
		case m.Differs():
			differing = append(differing, m)
		default:
			others = append(others, m)
		}
	}
	slices.SortStableFunc(differing, func(a, b Measure) int { return cmp.Compare(a.P, b.P) })
	lines := min(len(differing), mostColumnLines)
	return append(shown, differing[:lines]...), append(others, differing[lines:]...)
}

func classInWords(all []Comparison) string {
	counts := map[Verdict]int{}
	for _, c := range all {
		counts[c.Verdict]++
	}
	var parts []string
	for _, wording := range []struct {
		verdict   Verdict
		one, many string
	}{
		{Consistent, "is consistent", "are consistent"},
		{Differs, "differs", "differ"},
		{TooFewRuns, "has too few runs", "have too few runs"},
		{Unreadable, "is unreadable", "are unreadable"},
	} {
		switch n := counts[wording.verdict]; {
		case n == 1:
			parts = append(parts, "1 "+wording.one)
		case n > 1:
			parts = append(parts, fmt.Sprintf("%d %s", n, wording.many))
		}
	}
	return fmt.Sprintf("Of %d files, %s.", len(all), words.List(parts, "and"))
}

func (m Measure) line() string {
	if m.Untested != "" {
		return fmt.Sprintf("  %s\tnot tested: %s", printable(m.Name), printable(m.Untested))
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
	if m.Differs() {
		p += " *"
	}
	return fmt.Sprintf("  %s\t%.*f against %.*f%s\tdifference %s (%s)\t%s",
		printable(m.Name), decimals, m.Sample, decimals, m.Reference, unit, signed(m.Sample-m.Reference), interval, p)
}

// decimals returns one, or as many as it takes to show the width of a narrow interval.
func (m Measure) decimals() int {
	decimals := 1
	for width := m.Interval.High - m.Interval.Low; width > 1e-9 && width < 0.3; width *= 10 {
		decimals++
	}
	return decimals
}
