package pdf

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/internal/testkit"
)

func TestFiguresOfAnyShapeFillThePages(t *testing.T) {
	drafts := testkit.Size(2, 30)
	chance := rand.New(rand.NewPCG(1, 2))
	prose := func(most int) string { return strings.Repeat("Some words. ", 1+chance.IntN(most)) }
	noLegend := func(vg.Length) vg.Length { return 0 }
	for range drafts {
		var d Draft
		for range 3 {
			d.Heading("Figures")
			d.Panel("A question", prose(60))
			for range 1 + chance.IntN(4) {
				f := Figure{Title: "A title.", Finding: prose(30), LegendHeight: noLegend, Draw: func(draw.Canvas) {}}
				f.Height = []vg.Length{ChartHeight, ChartHeight, ChartHeight, 100, 260, 420}[chance.IntN(6)]
				f.KeepsShape = f.Height != ChartHeight && chance.IntN(3) == 0
				d.Figure(f)
			}
			d.Heading("Text")
			d.Paragraph(prose(150))
		}
		pages, err := d.Typeset("")
		if err != nil || slices.Min(pages.Filled) <= 2.0/3 {
			t.Errorf("the pages are filled to %.2f, and the error is %v", pages.Filled, err)
		}
	}
}

func TestAShortTableStaysOnOnePage(t *testing.T) {
	d := newDocument("")
	d.SetY(pageEnd - 100) // which leaves room for the header and five rows
	d.table(slices.Repeat([][]string{{"cell"}}, 7))
	if d.PageNo() != 2 || d.GetY() < margin+100 {
		t.Errorf("the table ends at %.0f on page %d", d.GetY(), d.PageNo())
	}
}
