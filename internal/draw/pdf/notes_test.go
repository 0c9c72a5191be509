package pdf

import (
	"bytes"
	"runtime"
	"strings"
	"testing"

	"github.com/yuin/goldmark/text"
)

func TestEmphasisInNotes(t *testing.T) {
	tags := map[typeface]string{bold: "b", italic: "i", monospace: "c"}
	for typed, want := range map[string]string{
		"2*x*y, then **bold**":        "2*x*y, then b[bold]",
		"(a+b)*x*(c) and x**2 + y**2": "(a+b)*x*(c) and x**2 + y**2",
		`"**quoted**" and *so*`:       `"b[quoted]" and i[so]`,
		"see\u00a0**this**\u00a0now":  "see\u00a0b[this]\u00a0now",
		"`a*b*\\_` \\* INIT_FROBS_2":  "c[a*b*\\_] * INIT_FROBS_2",
		"a <b> [c](d)\ne":             "a <b> [c](d) e",
	} {
		source := []byte(typed)
		paragraph := markdown.Parse(text.NewReader(source)).FirstChild()
		got := ""
		for _, span := range appendSpans(nil, paragraph, source, regular) {
			if span.face == regular {
				got += span.text
			} else {
				got += tags[span.face] + "[" + span.text + "]"
			}
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheReportsOwnTextIsNotMarkdown(t *testing.T) {
	d := newDocument("Rules")
	d.paragraph("a *b* c")
	if !bytes.Contains(page(t, d), []byte("\x00*\x00b\x00*")) { // a PDF holds text as UTF-16
		t.Error("the stars are gone")
	}
}

// The memory that is allocated stands for the work, since it does not depend on the machine.
func TestLongNotesTakeWorkInProportion(t *testing.T) {
	for _, unit := range []string{"w", "word ", "2*x*", "**b** ", "a\u00a0"} {
		allocated := func(size int) uint64 {
			d := newDocument("Notes")
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			d.notes(strings.Repeat(unit, size/len(unit)))
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(10_000), allocated(100_000); large > 20*small {
			t.Errorf("%q: ten times the text takes %d times the memory", unit, large/small)
		}
	}
}

func TestALongWordLosesNoLetter(t *testing.T) {
	d := newDocument("Notes")
	d.notes(strings.Repeat("z", 1000))
	if got := bytes.Count(page(t, d), []byte("\x00z")); got != 1000 {
		t.Errorf("got %d letters", got)
	}
}
