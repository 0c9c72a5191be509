package labelled

import (
	"fmt"
	"slices"
	"testing"

	"frobworld/internal/text/texttest"
)

// FuzzLabelled requires a text to be refused at one of its lines, or to give runs that read the same when written plainly.
func FuzzLabelled(f *testing.F) {
	for _, text := range []string{
		"=== Trial 1, seed 7 ===\nRan out after 25,000 days.\n Oldest: 307 days\nseed=-8 days=9.0", "9 of 25 days (seed 0x1F)\nDay 1: 5",
		"World 1 (seed) lasted 9 774 days\nWorld 2 (seed) lived", "Seed: 1 Frobs: 5 Days: 7 Grass: 9", "seed 0 day 0\nseed 00 day 1",
	} {
		f.Add(text)
	}
	labels := NewLabels([]string{"seed"}, []string{"days", "day", "days_survived"})
	pattern, err := Compile(`(?i)seed\W*?(?P<seed>-?\d+)(?:\D+(?P<days>[\d,. ]+))?`)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := pattern.Read("f", text, labels); err != nil {
			texttest.Placed(t, err, "f", text)
		}
		results, err := Scan("f", text, labels).Read()
		if err != nil {
			texttest.Placed(t, err, "f", text)
			return
		}
		plain := ""
		for _, record := range results.Records {
			texttest.HasLine(t, text, record.Line)
			plain += fmt.Sprintf("seed=%s days=%s\n", record.Cells[0], record.Cells[1])
		}
		again, err := Scan("f", plain, labels).Read()
		isSame := func(a, b Record) bool { return slices.Equal(a.Cells, b.Cells) }
		if err != nil || !slices.EqualFunc(results.Records, again.Records, isSame) {
			t.Fatalf("%v comes back as %v, %v", results.Records, again, err)
		}
	})
}
