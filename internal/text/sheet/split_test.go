package sheet

import (
	"slices"
	"strings"
	"testing"
)

func FuzzRow(f *testing.F) {
	for _, text := range []string{`a; "b;""c" ;`, "1\t\t2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkRow(t, strings.NewReplacer("\n", "", "\r", "").Replace(text))
	})
}

// checkRow writes a row's cells again, in quotes and with each delimiter.
func checkRow(t *testing.T, row string) {
	cells := SplitRow(row)
	quoted := make([]string, len(cells))
	for i, cell := range cells {
		quoted[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	for _, delimiter := range []string{",", ";", "\t"} {
		if again := SplitRow(strings.Join(quoted, delimiter)); len(cells) > 1 && !slices.Equal(again, cells) {
			t.Fatalf("with %q, %q comes back as %q", delimiter, cells, again)
		}
	}
}
