package feedback

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	long := strings.Repeat("é", 150)
	for _, want := range []map[string]string{
		{"alice/out.txt": "alice-out.pdf", "bob/out.txt": "bob-out.pdf", "carol/": "carol.pdf"},
		{"a.txt": "a-txt.pdf", "a.csv": "a-csv.pdf", "b.txt": "b.pdf"},
		{"a.txt": "a-txt-2.pdf", "a.csv": "a-csv.pdf", "a-txt.dat": "a-txt.pdf"},
		{"Al.txt": "Al-txt.pdf", "al.txt": "al-txt-2.pdf", "al-txt-3.csv": "al-txt-3.pdf"},
		{"a/b.txt": "a-b-txt-2.pdf", "a-b.txt": "a-b-txt.pdf"},
		{"zoe\u0308": "zoe\u0308.pdf", "zo\u00eb": "zo\u00eb-2.pdf"},
		{"../../up.txt": "up.pdf", "/top/-x:y\n.txt": "top-x-y.pdf", ".": "page.pdf"},
		{"a" + long: long[:200] + ".pdf", "b" + long: long[:200] + "-2.pdf"},
	} {
		if got := Names(slices.Collect(maps.Keys(want))); !maps.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
