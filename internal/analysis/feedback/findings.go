package feedback

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"frobworld/internal/analysis/compare"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
)

// differences words the few clearest ones, with survival first, and counts the rest.
func (p page) differences() {
	const mostColumns = 3
	var sentences []string
	for _, m := range p.Measures {
		if m.Column == "" && m.Differs() {
			sentences = append(sentences, fateDifference(m))
		}
	}
	columns := slices.DeleteFunc(p.columns(), func(c column) bool { return !c.Differs() })
	for _, c := range columns[:min(len(columns), mostColumns)] {
		sentences = append(sentences, c.difference())
	}
	if rest := len(columns) - mostColumns; rest > 0 {
		const sentence = "There is also a gap in %s. That is usual, since one wrong rule changes many numbers."
		sentences = append(sentences, fmt.Sprintf(sentence, words.Count(int64(rest), "other column")))
	}
	if len(sentences) == 1 {
		p.Paragraph("What differs.", sentences[0])
		return
	}
	p.Paragraph("What differs.", "These are the clearest gaps.")
	p.List(sentences)
}

// fateDifference words a difference in how runs end.
func fateDifference(m compare.Measure) string {
	yours, theirs := amounts(m)
	switch m.Name {
	case "survival":
		return fmt.Sprintf("Your populations survive %s often: %s of them, against %s in the reference.", way(m, "less", "more"), yours, theirs)
	case "lifetime":
		return fmt.Sprintf("Your runs %s: %s on average, against %s in the reference.", way(m, "end sooner", "last longer"), yours, theirs)
	}
	return fmt.Sprintf("Your runs are %s %s often: %s of them, against %s in the reference.", m.Name, way(m, "less", "more"), yours, theirs)
}

func (c column) difference() string {
	c.Unit = cmp.Or(c.Unit, c.metric.Unit)
	yours, theirs := amounts(c.Measure)
	subject := explain.Capital(c.title()) + ": your " + c.counted()
	ranksHigher := c.delta > 0
	averagesHigher := c.Sample > c.Reference
	if ranksHigher != averagesHigher || yours == theirs {
		return fmt.Sprintf("%s are spread differently. They average %s, against %s in the reference.", subject, yours, theirs)
	}
	if !slices.ContainsFunc(c.values.Yours, func(x float64) bool { return x != 0 }) {
		const sentences = "%s all end at 0, against %s on average in the reference. If you do not count this, leave its column out."
		return fmt.Sprintf(sentences, subject, theirs)
	}
	direction := way(c.Measure, "lower", "higher")
	return fmt.Sprintf("%s end %s, at %s on average against %s in the reference.", subject, direction, yours, theirs)
}

// way picks the word for the direction in which the student's runs differ.
func way(m compare.Measure, lower, higher string) string {
	if m.Sample < m.Reference {
		return lower
	}
	return higher
}

func amounts(m compare.Measure) (yours, theirs string) {
	return amount(m.Sample, m.Unit), amount(m.Reference, m.Unit)
}

func amount(x float64, unit string) string {
	const tooLong = 1e12
	if math.Abs(x) >= tooLong {
		return strings.TrimSpace(fmt.Sprintf("%.2g %s", x, unit))
	}
	if unit == "%" {
		return stats.Amount(x) + "%"
	}
	return strings.TrimSpace(stats.Amount(x) + " " + unit)
}

// causes words the diagnosis, if one was made.
func (p page) causes() {
	const mostNamed = 4
	const search = "Check your constants, then how you count the numbers above, and then the rules behind them. " +
		"It helps to follow one creature for a few turns, and work out by hand what should happen to it."
	if p.Diagnosis == nil {
		p.Paragraph("Where to look.", search)
		return
	}
	leaders := p.Diagnosis.Leaders()
	switch {
	case len(leaders) == 0:
		p.Paragraph("No known cause fits.", "Your results were set against those of programs with some common mistakes, and match "+
			"none of them. You may have another mistake, or several at once. "+search)
	case len(leaders) == 1 && leaders[0].Legitimate:
		p.Paragraph("The likely cause.", "Your results look like those of another legitimate reading of the specification, "+
			cited(leaders[0])+". "+advice(leaders[0])+" If you read it that way, say so in your report.")
	case len(leaders) == 1:
		p.Paragraph("The likely cause.", "Your results look most like those of a program with the mistake "+cited(leaders[0])+". "+
			advice(leaders[0])+" This is inferred from your numbers, not from your code, so check it before you change anything.")
	default:
		text := fmt.Sprintf("Your results fit %d causes about equally, and cannot tell them apart. More runs or more columns might.", len(leaders))
		if len(leaders) > mostNamed {
			text += fmt.Sprintf(" Check these %d first:", mostNamed)
		}
		p.Paragraph("Possible causes.", text)
		var items []string
		for _, suspect := range leaders[:min(len(leaders), mostNamed)] {
			text := advice(suspect)
			if suspect.Legitimate {
				text = "This is a legitimate reading, not a mistake. " + text
			}
			items = append(items, cited(suspect)+". "+text)
		}
		p.List(items)
	}
	if p.Diagnosis.IsOnlyAHint() {
		p.Paragraph("", "Your file has few columns, so a mistake that is not named here could look just the same.")
	}
}

func cited(s compare.Suspect) string {
	name := "“" + clipped(s.Name, longestName) + "”"
	if s.Section == "" {
		return name
	}
	return name + " (section " + clipped(s.Section, longestName) + " of the specification)"
}

func advice(s compare.Suspect) string { return clipped(s.Advice, longestMessage) }

// unseen says how large a difference the runs could have missed, and how many would show it.
func (p page) unseen() {
	var gaps []string
	for _, m := range p.Measures {
		if m.Main && m.Unseen > 0 {
			gaps = append(gaps, amount(m.Unseen, strings.Replace(m.Unit, "%", "percentage points", 1))+" in "+m.Name)
		}
	}
	text := "Too little could be tested to say how large a gap might be hidden. Do more runs, each with a new seed."
	if gaps != nil {
		const sentences = "These runs could have missed a real gap of up to %s. About %s, each with a new seed, would show a gap of half that size"
		text = fmt.Sprintf(sentences, words.List(gaps, "or"), words.Count(p.RunsNeeded, "run"))
		if p.RunsNeeded > int64(len(p.Reference.Runs)) {
			text += ", against a reference with as many"
		}
		text += "."
	}
	if p.P < stats.Alpha {
		text += " Your results are close to the line between luck and a real gap, so more runs are well worth doing."
	}
	p.Paragraph("What could have gone unseen.", text)
}

// missingColumns names the columns that are worth adding to the file, the most telling first.
func (p page) missingColumns(columns []string) {
	const mostNamed = 6
	missing := slices.DeleteFunc(slices.Clone(columns), p.isConstant)
	if len(missing) == 0 {
		return
	}
	slices.SortStableFunc(missing, func(a, b string) int { return cmp.Compare(p.class.rank(a), p.class.rank(b)) })
	var items []string
	for _, name := range missing[:min(len(missing), mostNamed)] {
		item := clipped(name, longestName)
		if help := p.class.metric(name).Help; help != "" {
			item += ": " + help
		}
		items = append(items, item)
	}
	text := "Many mistakes hardly change how long a population lasts, but show in other numbers. " +
		"If you can, print a table with a line for each run, and add what follows, as it stands when the run ends. " +
		"Spell each heading exactly as it is here."
	if rest := len(missing) - mostNamed; rest > 0 {
		text += fmt.Sprintf(" Your instructor can name %d more.", rest)
	}
	p.Paragraph("To let more be checked.", text)
	p.List(items)
}

// isConstant reports whether a column of the reference has one value throughout, or none.
func (p page) isConstant(name string) bool {
	at := slices.Index(p.Reference.Columns, name)
	var values []float64
	for _, run := range p.Reference.Runs {
		values = append(values, run.Values[at])
	}
	values = slices.DeleteFunc(values, math.IsNaN)
	return len(values) == 0 || slices.Min(values) == slices.Max(values)
}

// rank orders columns by how much they are worth printing: the headline, then births and deaths, which each stand for one rule.
func (c *Class) rank(column string) int {
	if c.model == nil {
		return 0
	}
	telling := slices.Clone(c.model.Headline[:min(len(c.model.Headline), 1)])
	for _, population := range c.model.Populations {
		telling = append(telling, population.Count, population.Births)
		for _, cause := range population.Deaths {
			telling = append(telling, cause.Metric)
		}
	}
	if at := slices.Index(telling, column); at >= 0 {
		return at
	}
	return math.MaxInt
}
