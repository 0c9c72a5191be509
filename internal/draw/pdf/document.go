package pdf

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
)

// Lengths are in points, on A4.
const (
	margin        = 50 // which leaves room for two figures side by side
	pageHeight    = 841.89
	textWidth     = 595.28 - 2*margin
	pageEnd       = pageHeight - margin - 8
	textHeight    = pageEnd - margin
	bodySize      = 10.5
	leading       = 15
	headingHeight = 38
)

// A document sets text and figures down the pages.
type document struct {
	*fpdf.Fpdf
	glyphs      *sfnt.Font
	unprintable []rune
	pending     string // a heading that waits to stay with what follows it

	end     float64   // of the text on a page
	filled  []float64 // the share of each finished page that is used
	air     float64   // added after each block
	isTrial bool      // whether it only measures a layout, and so need not draw figures
}

func newDocument(title string) *document {
	d := &document{Fpdf: fpdf.New("P", "pt", "A4", ""), end: pageEnd}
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
	d.SetAutoPageBreak(true, pageHeight-pageEnd)
	d.SetFooterFunc(func() {
		d.filled = append(d.filled, d.fill())
		d.style("", 8.5, 110)
		d.Text(margin, pageEnd+28, d.shortened(title, textWidth-40))
		number := fmt.Sprint(d.PageNo())
		d.Text(margin+textWidth-d.GetStringWidth(number), pageEnd+28, number)
	})
	d.AddPage()
	return d
}

// fill returns the share of the present page that is used, without the space that follows its last block.
func (d *document) fill() float64 {
	const usualSpace = 14
	return min((d.GetY()-usualSpace-d.air-margin)/textHeight, 1)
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
	if d.pending != "" {
		height += headingHeight
	}
	if d.GetY()+height > d.end && d.GetY() > margin {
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

// code sets preformatted text. Lines that are short enough go in the given number of columns.
func (d *document) code(text string, columns int) {
	const size, leading, pad, perLine = 8, 10.5, 6, 100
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
		room := int((d.end - d.GetY() - 2*pad) / leading)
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
