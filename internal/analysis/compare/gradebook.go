package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/table"
)

// Gradebook returns a header, and a row for each comparison.
func Gradebook(all []Comparison, format table.Format) []byte {
	encoder := table.NewEncoder(format, []string{"file", "runs", "verdict", "suspect", "p"})
	rows := encoder.Header()
	for _, c := range all {
		var runs, suspect, p engine.Value
		if c.Verdict != Unreadable {
			runs = engine.Int(int64(len(c.Sample.Runs)))
		}
		if names := c.suspects(); names != nil {
			suspect = engine.Text(strings.Join(names, " or "))
		}
		if c.tested() != nil {
			const least = 1e-300 // a smaller p may be lost to the range of a float
			p = engine.Literal(strconv.FormatFloat(max(c.P, least), 'g', 3, 64))
		}
		rows = encoder.Append(rows, []engine.Value{engine.Text(printable(c.Sample.Name)), runs, engine.Text(string(c.Verdict)), suspect, p})
	}
	return rows
}

// GradebookNotes says what the gradebook has no column for: that a folder was made with another preset, that a file has the
// reference's days on every shared seed and yet other values, as an edited copy has, that its suspect is unreliable,
// or that the chief column was not read from it.
func GradebookNotes(all []Comparison) (notes []string) {
	chief := all[0].Reference.Metric.Name
	var lackChief []string
	for _, c := range all {
		name := printable(c.Sample.Name)
		if slices.Contains(c.Missing, chief) {
			lackChief = append(lackChief, name)
		}
		if sentence := c.presetsInWords(); sentence != "" {
			notes = append(notes, name+": "+printable(sentence))
		}
		if c.Equal == c.Shared && c.Mismatches != nil {
			notes = append(notes, name+": "+strings.Join(c.seedsInWords(), " "))
		}
		if c.Diagnosis.IsOnlyAHint() {
			notes = append(notes, name+": Its suspect is only a hint. "+fewColumns)
		}
	}
	if lackChief != nil {
		const note = "%s was not read from %s, and so not tested; where it is printed in other words, use --column or --pattern"
		notes = append(notes, fmt.Sprintf(note, printable(chief), someOf(lackChief)))
	}
	return notes
}

func (c *Comparison) suspects() (names []string) {
	for _, suspect := range c.Diagnosis.Leaders() {
		names = append(names, suspect.Name)
	}
	return names
}
