// Package pdf sets text, tables and figures on A4 pages. It knows nothing of what they say.
//
// The caller adds blocks to a [Draft], in the order of reading. They are set on pages only
// when the draft is whole, so that a layout can be chosen that fills every page.
package pdf

import (
	"io"
	"slices"
	"time"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The usual size of a figure, in points. It is that of a journal's column of 85 mm, and two fit side by side.
const (
	ColumnWidth = 241
	ChartHeight = 160
)

// A Figure is a drawing with a caption. It may be drawn wider than a column, a little shorter, or much taller.
type Figure struct {
	Title, Finding string                          // the caption, whose title is in bold
	Height         vg.Length                       // in a column, without the legend
	LegendHeight   func(width vg.Length) vg.Length // a narrow legend takes more lines
	KeepsShape     bool                            // whether it must not be stretched, as a map must not
	Draw           func(draw.Canvas)
}

// size returns how tall the figure is at some width, with its legend.
func (f *Figure) size(width vg.Length) vg.Length { return f.Height + f.LegendHeight(width) }

// A Draft is what a document says, in order.
type Draft struct {
	blocks  []block
	figures int
}

// A block is a figure, or else some text.
type block struct {
	set       func(*document)
	isHeading bool
	figure    *Figure
	number    int // of the figure
}

func (d *Draft) add(set func(*document)) { d.blocks = append(d.blocks, block{set: set}) }

// Title adds the head of the first page. The author may be empty.
func (d *Draft) Title(title, author, subtitle string) {
	d.add(func(doc *document) { doc.title(title, author, subtitle) })
}

// Heading starts a section. One that stays empty is left out.
func (d *Draft) Heading(text string) {
	d.blocks = append(d.blocks, block{isHeading: true, set: func(doc *document) { doc.pending = doc.printable(text) }})
}

// Paragraph adds plain text.
func (d *Draft) Paragraph(text string) { d.add(func(doc *document) { doc.paragraph(text) }) }

// LeadParagraph adds plain text, after some words in bold if lead is not empty.
func (d *Draft) LeadParagraph(lead, text string) {
	spans := []span{{text, regular}}
	if lead != "" {
		spans = slices.Insert(spans, 0, span{lead + " ", bold})
	}
	d.add(func(doc *document) { doc.spans(spans) })
}

// List adds some items, each after a bullet, close under the paragraph before them.
func (d *Draft) List(items []string) {
	d.add(func(doc *document) {
		const closer = 5
		for _, item := range items {
			doc.SetY(doc.GetY() - closer)
			doc.hang("•", func() { doc.paragraph(item) })
		}
	})
}

// Panel adds text in a tinted box.
func (d *Draft) Panel(title, text string) { d.add(func(doc *document) { doc.panel(title, text) }) }

// Table adds some rows, of which the first is the header.
func (d *Draft) Table(rows [][]string) { d.add(func(doc *document) { doc.table(rows) }) }

// Code adds preformatted text. Lines that are short enough go in the given number of columns.
func (d *Draft) Code(text string, columns int) {
	d.add(func(doc *document) { doc.code(text, columns) })
}

// Notes adds a section that is written in Markdown. Unless it opens with a heading, it is called Discussion.
func (d *Draft) Notes(text string) {
	d.Heading("") // the notes bring their own
	d.add(func(doc *document) { doc.notes(text) })
}

// Figure adds a figure, and gives it the next number.
func (d *Draft) Figure(f Figure) {
	d.figures++
	d.blocks = append(d.blocks, block{figure: &f, number: d.figures})
}

// Introduce adds a paragraph that stays on the same page as what follows it, which needs so many points of height.
func (d *Draft) Introduce(text string, height float64) {
	const paragraphHeight = 6 * leading
	d.add(func(doc *document) { doc.need(paragraphHeight + height) })
	d.Paragraph(text)
}

// Pages are a draft that has been set.
type Pages struct {
	Filled      []float64 // the share of each page that is used
	Unprintable string    // some of the characters that the font lacks, which are printed as ?

	doc *document
}

// Typeset puts the draft on pages, which have the title at their foot.
func (d *Draft) Typeset(title string) (*Pages, error) {
	doc := newDocument(title)
	filled := d.arrange().set(doc).filled
	return &Pages{Filled: filled, Unprintable: string(doc.unprintable), doc: doc}, doc.Error()
}

// Write writes the PDF. It can be called once.
func (p *Pages) Write(w io.Writer) error { return p.doc.Output(w) }

// WriteOnePage writes the draft as a PDF of one page, whose bytes depend on nothing but what it says.
// If that is too much for a page, all of it is set smaller. It returns some of the characters that the font lacks.
func (d *Draft) WriteOnePage(w io.Writer, title string) (unprintable string, err error) {
	trial := newDocument("")
	trial.isTrial = true
	d.setOnOnePage(trial)
	scale := min(100*textHeight/(trial.GetY()-margin), 100)

	doc := newDocument(title)
	undated := time.Unix(0, 0).UTC() // fpdf takes the zero time for the present
	doc.SetCreationDate(undated)
	doc.SetModificationDate(undated)
	doc.SetCatalogSort(true)
	doc.SetFooterFunc(nil)
	doc.TransformBegin()
	doc.TransformScaleXY(scale, margin+textWidth/2, margin)
	d.setOnOnePage(doc)
	doc.TransformEnd()
	return string(doc.unprintable), doc.Output(w)
}

// setOnOnePage puts everything on the document's first page, however far down that reaches.
func (d *Draft) setOnOnePage(doc *document) {
	doc.end = 100 * pageHeight
	doc.SetAutoPageBreak(false, 0)
	layout{blocks: d.blocks, stretch: 1, air: 3}.place(doc)
}
