package pdf

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/text/read"
)

func TestNotesJoinAnAccentToItsLetter(t *testing.T) {
	d := newDocument("Notes")
	d.notes("e\u0301")
	joined := newDocument("Notes")
	joined.notes("é")
	if !slices.Equal(page(t, d), page(t, joined)) {
		t.Error("the two spellings of é are set differently")
	}
}

// page returns the drawing commands of a document's first page.
func page(t *testing.T, d *document) []byte {
	var pdf bytes.Buffer
	d.SetCompression(false)
	if err := d.Output(&pdf); err != nil {
		t.Fatal(err)
	}
	commands, _, _ := bytes.Cut(pdf.Bytes(), []byte("endstream"))
	return commands
}

func FuzzNotes(f *testing.F) {
	for _, text := range []string{"# Title\n\n**Bold** and *so* `on`, 2*x*y.\n- a\n1. “b” − 𝄞\n", "```go\n\tcode\n```\n## \n", "```\n" + strings.Repeat("w", 200)} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, saved string) {
		text, err := read.All("notes", strings.NewReader(saved), read.MaxFile, nil)
		if err != nil {
			t.Skip(err)
		}
		d := newDocument("Notes")
		d.notes(text)
		if left, _, _, _ := d.GetMargins(); left != margin || d.pending != "" {
			t.Fatalf("what follows would have a margin of %v, and the heading %q", left, d.pending)
		}
		var pdf bytes.Buffer
		if err := d.Output(&pdf); err != nil || !bytes.HasPrefix(pdf.Bytes(), []byte("%PDF-")) {
			t.Fatalf("no PDF: %v", err)
		}
	})
}
