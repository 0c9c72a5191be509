// Package explain puts a world, a run's end and a creature's life into words for
// a newcomer. It knows a world by its model alone, and knows nothing of a screen.
package explain

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
)

// Terms returns the words that a model explains, with Q1 and Q2 even if it does not.
func Terms(model *engine.Model) []engine.Term {
	usual := []engine.Term{
		{Word: "Q1", Meaning: "How many runs survive to the last day?"},
		{Word: "Q2", Meaning: "What is the " + model.Question + " of the runs that survive?"},
	}
	usual = slices.DeleteFunc(usual, func(term engine.Term) bool {
		return slices.ContainsFunc(model.Terms, func(own engine.Term) bool { return own.Word == term.Word })
	})
	return append(usual, model.Terms...)
}

// Meanings explains each of the model's terms that a label uses, one to a line. It returns "" if there is none.
func Meanings(model *engine.Model, label string) string {
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	spaced := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isBreak), " ") + " "
	}
	// Longer terms go first and use up their words, so that "birth mass" does not also explain "mass".
	terms := Terms(model)
	slices.SortStableFunc(terms, func(a, b engine.Term) int { return strings.Count(b.Word, " ") - strings.Count(a.Word, " ") })
	rest := spaced(label)
	var lines []string
	for _, term := range terms {
		before := rest
		rest = strings.ReplaceAll(rest, spaced(term.Word), " ")
		rest = strings.ReplaceAll(rest, spaced(term.Word+"s"), " ")
		if rest != before {
			lines = append(lines, Capital(term.Word)+": "+small(term.Meaning))
		}
	}
	return strings.Join(lines, "\n")
}

// Label returns what a metric is called where it stands alone.
func Label(metric engine.Metric) string { return cmp.Or(metric.LongLabel, metric.Label, metric.Name) }

// Capital returns text with a capital first letter.
func Capital(text string) string { return withFirst(text, unicode.ToUpper) }

func small(text string) string { return withFirst(text, unicode.ToLower) }

func withFirst(text string, change func(rune) rune) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(change(first)) + text[size:]
}

// Count writes a number with the right form of its noun.
func Count(n int64, one, many string) string {
	switch n {
	case 0:
		return "no " + many
	case 1:
		return "1 " + one
	}
	return paint.Commas(n) + " " + many
}

// Figure writes a value for people: a count in full, and any other number in a few digits.
func Figure(v engine.Value) string {
	x, ok := v.Float()
	switch {
	case v.IsEmpty():
		return "–"
	case !ok:
		return v.String()
	case x == float64(int64(x)):
		return paint.Commas(int64(x))
	}
	return paint.Short(x)
}

// About explains a metric and the terms in its label, and names its column.
func About(model *engine.Model, metric engine.Metric) string {
	lines := []string{metric.Help, Meanings(model, Label(metric)+" "+metric.Unit), "Column: " + metric.Name}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// Introduction returns what a world says about itself, and what its preset does.
func Introduction(model *engine.Model) (world, preset string) {
	world = cmp.Or(model.Introduction, "The world "+model.Preset.Schema.World+" has no introduction.")
	return world, cmp.Or(model.Preset.Introduction, model.Preset.Description)
}
