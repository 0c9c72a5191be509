package report

import (
	"bytes"
	"slices"
	"testing"

	"frobworld/internal/lab/folder"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
)

// The web page lacks most of gonum/plot's fonts, and has Liberation Sans in their place. Its reports must still be the same.
func TestChartsNeedOnlyOneFont(t *testing.T) {
	batch := trial{preset: "course", seeds: "1:3", days: 60, every: 20}.run(t)
	write := func() []byte {
		r, err := New(t.Context(), []*folder.Folder{batch}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		if _, err := r.doc.WriteOnePage(&out, ""); err != nil { // which has no date
			t.Fatal(err)
		}
		return out.Bytes()
	}
	want := write()
	fonts := slices.Clone(liberation.Collection())
	for i := range fonts {
		fonts[i].Face = font.DefaultCache.Lookup(sans(1), 1).Face
	}
	font.DefaultCache.Add(fonts)
	defer font.DefaultCache.Add(liberation.Collection())
	if !bytes.Equal(write(), want) {
		t.Error("a chart is set or measured in a font other than Liberation Sans")
	}
}
