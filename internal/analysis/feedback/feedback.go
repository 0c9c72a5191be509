// Package feedback words the result of a comparison for the student whose file it was, on one page.
// A page names no other file, and shows the reference only by its means and by coarse charts.
package feedback

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/compare"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/report"
	"frobworld/internal/text/read"
	"frobworld/internal/text/words"
)

// A Class is what all the pages share.
type Class struct {
	model    *engine.Model    // which explains the reference's columns; nil if none does
	mentions []*regexp.Regexp // each finds the name of one file in a message, the longest first
}

// NewClass takes the samples, the reference first. If that is a bare file, its
// columns are explained by whichever of the models has most of them.
func NewClass(samples []*compare.Sample, models []*engine.Model) *Class {
	class := &Class{model: cmp.Or(samples[0].Model, likeliest(models, samples[0].Columns))}
	var names []string
	for _, s := range samples {
		names = append(names, s.Name)
	}
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) })
	for _, name := range names {
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(name, "\uFFFD"))
		class.mentions = append(class.mentions, regexp.MustCompile(`\b(in|of) `+quoted+`([;,.:]|$)`))
	}
	return class
}

func likeliest(models []*engine.Model, columns []string) (best *engine.Model) {
	most := 0
	for _, model := range models {
		known := slices.DeleteFunc(slices.Clone(columns), func(column string) bool { return model.Metric(column) < 0 })
		if len(known) > most {
			best = model
			most = len(known)
		}
	}
	return best
}

// metric returns what is known of a column.
func (c *Class) metric(column string) engine.Metric {
	if c.model == nil || c.model.Metric(column) < 0 {
		return engine.Metric{Name: column}
	}
	return c.model.Metrics[c.model.Metric(column)]
}

// A page is one student's feedback on its way to being a handout.
type page struct {
	*report.Handout
	*compare.Comparison
	class *Class
}

// Page returns the feedback on one comparison.
func (c *Class) Page(comparison *compare.Comparison) *report.Handout {
	p := page{report.NewHandout("Feedback on your results", comparison.Sample.Name), comparison, c}
	if p.Verdict == compare.Unreadable {
		p.unreadable()
		return p.Handout
	}
	p.verdict()
	p.reading()
	if p.Verdict == compare.Differs {
		p.differences()
		p.causes()
	} else {
		p.unseen()
	}
	p.charts()
	p.missingColumns(p.Missing)
	return p.Handout
}

func (p page) verdict() {
	const reference = "the reference, a set of runs that your instructor trusts"
	leaders := p.Diagnosis.Leaders()
	mayBeMistake := slices.ContainsFunc(leaders, func(s compare.Suspect) bool { return !s.Legitimate })
	switch {
	case len(leaders) > 0 && !mayBeMistake:
		p.Panel("Your results differ from the reference, probably in a way that is allowed",
			"Your runs were compared with "+reference+". The gap is larger than luck explains. But the specification can be "+
				"read in more than one way, and your results match another reading than the reference's. That is not a mistake.")
	case p.Verdict == compare.Differs:
		p.Panel("Your results differ from the reference",
			"Your runs were compared with "+reference+". The gap is larger than luck explains, so your program probably "+
				"follows a different rule or uses a different constant somewhere. The fault may be as small as one line. "+
				"Using other seeds or another random number generator is allowed for, although rarely a correct program "+
				"gets this verdict by chance.")
	case p.Verdict == compare.Consistent:
		p.Panel("Your results are consistent with the reference",
			"Your runs were compared with "+reference+". No gap is large enough to rule out luck. That does not prove "+
				"your program right: only the numbers that frob could read were checked, and a mistake with a small effect could hide in them.")
	default:
		const text = "Your runs were compared with %s. With only %s to go on, even a serious mistake could pass for luck. " +
			"So this says neither that your program is right nor that it is wrong."
		p.Panel("There are too few runs for a verdict", fmt.Sprintf(text, reference, words.Count(p.Judged, "usable run")))
	}
}

func (p page) reading() {
	const mostNotes = 4
	r := p.Sample.Reading
	survivors := slices.DeleteFunc(slices.Clone(p.Sample.Runs), func(run compare.Run) bool { return !run.Survived })
	text := fmt.Sprintf("Your file gave %s, of which %d survived to day %d. The first has seed %s and lasted %s.",
		words.Count(int64(r.Runs), "run"), len(survivors), p.Sample.Limit, clipped(r.First.Seed, longestName), words.Count(r.First.Days, "day"))
	if r.Skipped > 0 {
		text += fmt.Sprintf(" No run was found in %s of the file.", words.Count(int64(r.Skipped), "line"))
	}
	text += " If that is not what you printed, tell your instructor, since the verdict rests on it."
	if p.Sample.Limit != p.Reference.Limit {
		const sentences = " Your day limit is %d and the reference's is %d, so both are judged up to day %d, " +
			"and the survivors' final numbers cannot be compared."
		text += fmt.Sprintf(sentences, p.Sample.Limit, p.Reference.Limit, p.Limit)
	}
	p.Paragraph("What was read.", text)
	var notes []string
	for _, note := range p.Sample.Warnings[:min(len(p.Sample.Warnings), mostNotes)] {
		notes = append(notes, p.retold(note))
	}
	p.List(notes)
}

func (p page) unreadable() {
	p.Panel("Your file could not be read",
		"No runs were taken from it, so nothing was compared. This says nothing about whether your simulation is right.")
	if errors.Is(p.Sample.Err, read.ErrZip) {
		p.Paragraph("What to do.", "Your file is a zip archive. Unpack it, and hand in the folder or the file of results that comes out.")
		return
	}
	p.Paragraph("Why.", p.retold(p.Sample.Err.Error()))
	p.Paragraph("What to do.", "Open the file, and check that your program ran to its end and that its results are there. "+
		"Then print a line of headings and one line for each run, with commas between the values, and nothing else. "+
		"Give the run's seed and the number of days that it lasted. "+
		fmt.Sprintf("For a population that survives, that is the day limit, which is %d in the reference. ", p.Reference.Limit)+
		"With made-up numbers, it looks like this:")
	p.Code(fmt.Sprintf("seed,days\n1,%d\n2,%d\n3,%[1]d", p.Reference.Limit, p.Reference.Limit*2/5))
	p.Paragraph("", "In Java and in C, the line for a run is printed by:")
	p.Code(`System.out.println(seed + "," + days);` + "\n" + `printf("%ld,%d\n", seed, days);`)
	p.Paragraph("", "Every line needs the same number of values. Leave a value empty where a run has none, and keep its comma. "+
		"Send any other messages to standard error, so that they stay out of the file.")
	p.missingColumns(p.Reference.Columns)
}

// The most letters of a user's name for something, and of a message, that a page shows.
const (
	longestName    = 40
	longestMessage = 400
)

func clipped(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

var (
	lineNumber     = regexp.MustCompile(`^(\d+): `)
	adviceWithFlag = regexp.MustCompile(`; [^;"]*--[a-z][^"]*$`)
)

// retold turns a message for the instructor into a sentence for the student. It
// leaves out the advice about flags, and the name of any file, which may be another student's.
func (p page) retold(message string) string {
	if rest, found := strings.CutPrefix(message, p.Sample.Name+":"); found {
		message = strings.TrimSpace(lineNumber.ReplaceAllString(rest, "at line $1, "))
	}
	message = adviceWithFlag.ReplaceAllString(message, "")
	message = strings.NewReplacer("--limit", "the day limit of", "--pattern", "your instructor's pattern").Replace(message)
	for _, mention := range p.class.mentions {
		message = mention.ReplaceAllString(message, "$1 the assignment$2")
	}
	sentence := explain.Capital(clipped(strings.TrimSuffix(message, "."), longestMessage))
	if strings.HasSuffix(sentence, "?") {
		return sentence
	}
	return sentence + "."
}
