package report

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/vg/draw"
)

// Lengths are in points, on A4.
const (
	margin    = 62
	textWidth = 595.28 - 2*margin
	pageEnd   = 841.89 - margin
	bodySize  = 10.5
	leading   = 15
)

// A document sets text and figures down the pages.
type document struct {
	*fpdf.Fpdf
	glyphs      *sfnt.Font
	unprintable []rune
	pending     string // a heading that waits to stay with what follows it
}

func newDocument(title string) *document {
	d := &document{Fpdf: fpdf.New("P", "pt", "A4", "")}
	d.glyphs, _ = sfnt.Parse(liberationsansregular.TTF) // it is part of the program
	d.AddUTF8FontFromBytes("sans", "", liberationsansregular.TTF)
	d.AddUTF8FontFromBytes("sans", "B", liberationsansbold.TTF)
	d.AddUTF8FontFromBytes("sans", "I", liberationsansitalic.TTF)
	d.AddUTF8FontFromBytes("mono", "", liberationmonoregular.TTF)
	title = d.printable(title)
	d.SetTitle(title, true)
	d.SetCreator("frob", true)
	d.SetCreationDate(time.Now())
	d.SetMargins(margin, margin, margin)
	d.SetCellMargin(0)
	d.SetAutoPageBreak(true, margin)
	d.SetFooterFunc(func() {
		d.style("", 8.5, 110)
		d.Text(margin, pageEnd+28, d.shortened(title, textWidth-40))
		number := fmt.Sprint(d.PageNo())
		d.Text(margin+textWidth-d.GetStringWidth(number), pageEnd+28, number)
	})
	d.AddPage()
	return d
}

func (d *document) style(style string, size float64, grey int) {
	d.SetFont("sans", style, size)
	d.SetTextColor(grey, grey, grey)
}

// printable replaces what the font lacks, and notes it.
func (d *document) printable(text string) string {
	return strings.Map(func(c rune) rune {
		index, _ := d.glyphs.GlyphIndex(nil, c)
		if c == '\n' || index != 0 && c <= 0xffff {
			return c
		}
		if c == '\t' {
			return ' '
		}
		const mostNoted = 100 // more than a warning shows
		if len(d.unprintable) < mostNoted && !slices.Contains(d.unprintable, c) {
			d.unprintable = append(d.unprintable, c)
		}
		return '?'
	}, text)
}

func (d *document) shortened(text string, width float64) string {
	runes := []rune(text)
	for len(runes) > 1 && d.GetStringWidth(text) > width {
		runes = runes[:len(runes)-1]
		text = string(runes) + "…"
	}
	return text
}

// need starts a page unless this one has room, and then sets any heading that waits.
func (d *document) need(height float64) {
	const headingHeight = 38
	if d.pending != "" {
		height += headingHeight
	}
	if d.GetY()+height > pageEnd {
		d.AddPage()
	}
	if d.pending == "" {
		return
	}
	if d.GetY() > margin {
		d.Ln(12)
	}
	d.style("B", 14, 20)
	d.MultiCell(0, 19, d.pending, "", "L", false)
	d.Ln(6)
	d.pending = ""
}

func (d *document) heading(text string) {
	if d.pending != "" {
		d.need(3 * leading)
	}
	d.pending = d.printable(text)
}

func (d *document) title(title, author, subtitle string) {
	d.style("B", 22, 20)
	d.MultiCell(0, 27, d.printable(title), "", "L", false)
	d.Ln(3)
	if author != "" {
		d.SetAuthor(author, true)
		d.style("", 13, 20)
		d.MultiCell(0, 19, d.printable(author), "", "L", false)
	}
	d.style("", bodySize, 100)
	d.MultiCell(0, leading, d.printable(subtitle), "", "L", false)
	d.Ln(14)
}

// height returns how tall text would be at the present size.
func (d *document) height(text string, width, leading float64) float64 {
	return leading * float64(len(d.SplitText(text, width)))
}

// A span is a stretch of a paragraph that is all in one typeface.
type span struct {
	text string
	face typeface
}

type typeface struct {
	family, style string
	size          float64
}

var (
	regular   = typeface{"sans", "", bodySize}
	bold      = typeface{"sans", "B", bodySize}
	italic    = typeface{"sans", "I", bodySize}
	monospace = typeface{"mono", "", bodySize - 1}
)

// paragraph sets plain text.
func (d *document) paragraph(text string) { d.spans([]span{{text, regular}}) }

// spans sets one paragraph. It writes a word at a time, since the time that
// Write takes grows with the square of its text's length.
func (d *document) spans(spans []span) {
	d.need(2 * leading)
	d.style("", bodySize, 20)
	for _, span := range spans {
		d.SetFont(span.face.family, span.face.style, span.face.size)
		for word := range strings.SplitAfterSeq(d.printable(span.text), " ") {
			if d.GetStringWidth(word) <= textWidth {
				d.Write(leading, word)
				continue
			}
			for _, letter := range word {
				d.Write(leading, string(letter))
			}
		}
	}
	d.Ln(leading + 6)
}

// panel sets an answer in a tinted box.
func (d *document) panel(title, text string) {
	const pad = 11
	text = d.printable(text)
	d.style("", bodySize, 20)
	height := d.height(text, textWidth-2*pad, leading) + leading + 2*pad
	d.need(height)
	top := d.GetY()
	d.SetFillColor(236, 243, 250)
	d.Rect(margin, top, textWidth, height, "F")
	d.SetFillColor(0, 114, 178)
	d.Rect(margin, top, 2.5, height, "F")
	d.style("B", bodySize+0.5, 20)
	d.Text(margin+pad, top+pad+9, d.printable(title))
	d.style("", bodySize, 20)
	d.SetXY(margin+pad, top+pad+leading+1)
	d.MultiCell(textWidth-2*pad, leading, text, "", "L", false)
	d.SetY(top + height + 8)
}

func (d *document) figure(number int, f figure) {
	const size, leading = 9.5, 13
	finding := d.printable(f.finding)
	d.style("", size, 20)
	d.need(float64(f.height) + d.height(finding, textWidth, leading) + leading + 8)
	top := d.GetY()
	f.plot.Draw(draw.NewCanvas(newCanvas(d, margin, top+float64(f.height)), textWidth, f.height))
	d.SetXY(margin, top+float64(f.height)+5)
	d.style("B", size, 20)
	d.MultiCell(0, leading, d.printable(fmt.Sprintf("Figure %d. %s", number, f.title)), "", "L", false)
	d.style("", size, 20)
	d.MultiCell(0, leading, finding, "", "L", false)
	d.Ln(14)
}

// code sets preformatted text. Lines that are short enough go in the given number of columns.
func (d *document) code(text string, columns int) {
	const size, leading, pad, perLine = 8, 10.5, 6, 95
	var lines []string
	for line := range strings.SplitSeq(d.printable(text), "\n") {
		runes := []rune(line)
		for ; len(runes) > perLine; runes = runes[perLine:] {
			lines = append(lines, string(runes[:perLine]))
		}
		lines = append(lines, string(runes))
	}
	d.need(leading*float64(min(len(lines), 4)) + 2*pad)
	for len(lines) > 0 {
		d.need(leading + 2*pad)
		room := int((pageEnd - d.GetY() - 2*pad) / leading)
		taken := min(len(lines), room)
		rows := taken
		if columns > 1 {
			if narrow := countNarrow(lines, perLine/columns-1); narrow > 8 {
				taken = min(narrow, room*columns)
				rows = (taken + columns - 1) / columns
			}
		}
		top := d.GetY()
		d.SetFillColor(245, 245, 245)
		d.Rect(margin, top, textWidth, leading*float64(rows)+2*pad, "F")
		d.SetFont("mono", "", size)
		d.SetTextColor(20, 20, 20)
		for i, line := range lines[:taken] {
			d.Text(margin+pad+textWidth/float64(columns)*float64(i/rows), top+pad+8+leading*float64(i%rows), line)
		}
		d.SetY(top + leading*float64(rows) + 2*pad)
		lines = lines[taken:]
	}
	d.Ln(8)
}

// countNarrow counts the first lines that fit a width, in whole sections.
func countNarrow(lines []string, width int) int {
	narrow := slices.IndexFunc(lines, func(line string) bool { return utf8.RuneCountInString(line) > width })
	if narrow < 0 {
		return len(lines)
	}
	for narrow > 0 && lines[narrow-1] != "" {
		narrow--
	}
	return narrow
}

// table sets rows under a header, which it repeats on each page. A wide table gets smaller type.
func (d *document) table(rows [][]string) {
	const size, gap, widestCell = 9, 10, 170
	widths := make([]float64, len(rows[0]))
	total := 0.0
	d.style("B", size, 20)
	for i := range widths {
		for r, row := range rows {
			for _, part := range cellLines(d.printable(row[i]), r == 0) {
				widths[i] = max(widths[i], min(d.GetStringWidth(part), widestCell))
			}
		}
		total += widths[i] + gap
	}
	shrink := min(textWidth/total, 1)
	line := func(cells []string, header bool) {
		height := 14 * shrink
		d.style("", size*shrink, 20)
		if header {
			d.style("B", size*shrink, 20)
			height = 25 * shrink
		}
		x := float64(margin)
		for i, cell := range cells {
			for n, part := range cellLines(d.printable(cell), header) {
				d.Text(x, d.GetY()+10*shrink*float64(n+1), d.shortened(part, widths[i]*shrink+1))
			}
			x += (widths[i] + gap) * textWidth / total
		}
		d.SetY(d.GetY() + height)
		d.SetDrawColor(205, 205, 205)
		d.SetLineWidth(0.4)
		d.Line(margin, d.GetY(), margin+textWidth, d.GetY())
	}
	for i, row := range rows[1:] {
		if i == 0 || d.GetY()+14 > pageEnd {
			d.need(25 + 14*float64(min(len(rows)-1-i, 4)))
			line(rows[0], true)
		}
		line(row, false)
	}
	d.Ln(12)
}

// cellLines folds a header in two, at the break nearest its middle.
func cellLines(text string, header bool) []string {
	best := 0
	for i, c := range text {
		if (c == ' ' || c == '_' || c == '.') && max(i+1, len(text)-i-1) < max(best, len(text)-best) {
			best = i + 1
		}
	}
	if !header || best == 0 {
		return []string{text}
	}
	return []string{text[:best], text[best:]}
}
