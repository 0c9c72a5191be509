package pdf

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A row is one figure across the page, or two side by side at the size of a journal's column.
type row struct {
	blocks          []block
	first, page     int
	width           float64 // of each figure with its caption
	height          float64 // of the figures
	lowest, tallest float64
}

func (l layout) rowAt(first int) row {
	const tallestInPair, tallestChart, tallestAlone = 225, 260, 330
	r := row{blocks: l.blocks[first : first+1], first: first, width: textWidth}
	if l.startsPair(first) {
		r.blocks = l.blocks[first : first+2]
		r.width = ColumnWidth
	}
	isRigid := true
	for _, b := range r.blocks {
		r.height = max(r.height, float64(b.figure.size(vg.Length(r.width))))
		isRigid = isRigid && b.figure.KeepsShape
	}
	r.lowest = max(min(0.85*r.height, tallestChart), 0.65*r.height)
	r.tallest = max(tallestChart, 1.25*r.height)
	if len(r.blocks) == 2 {
		r.tallest = max(tallestInPair, 1.25*r.height)
	}
	switch {
	case len(r.blocks) == 1 && isRigid:
		r.tallest = min(r.height*textWidth/ColumnWidth, tallestAlone)
		r.height = max(r.height, min(1.25*r.height*l.stretch, r.tallest))
	case slices.ContainsFunc(r.blocks, func(b block) bool { return b.figure.KeepsShape }):
		r.tallest = r.height
	default:
		r.height *= l.stretch
	}
	return r
}

// startsPair reports whether a figure goes beside the next. Of an odd number in a row, the first that can widen stands alone.
func (l layout) startsPair(first int) bool {
	const mostUneven = 1.5
	var remaining, following int
	for _, b := range l.blocks[first:] {
		if b.figure != nil {
			remaining++
		}
	}
	for _, b := range l.blocks[first:] {
		if b.figure == nil {
			break
		}
		following++
	}
	left := l.blocks[first].figure
	if remaining <= l.alone || following == 1 || following%2 == 1 && !left.KeepsShape {
		return false
	}
	right := l.blocks[first+1].figure
	return max(left.Height, right.Height) <= mostUneven*min(left.Height, right.Height)
}

const (
	captionSize    = 9
	captionLeading = 12
)

func (b block) caption(d *document) (title, finding string) {
	return d.printable(fmt.Sprintf("Figure %d. %s", b.number, b.figure.Title)), d.printable(b.figure.Finding)
}

// set draws the row at the given height, or at its own if that is 0. It shrinks a little to stay on a page.
func (r *row) set(d *document, height float64) {
	const above, below = 5, 14 // the caption
	var captions float64
	for _, b := range r.blocks {
		title, finding := b.caption(d)
		d.style("B", captionSize, 20)
		lines := d.height(title, r.width, captionLeading)
		d.style("", captionSize, 20)
		captions = max(captions, above+lines+d.height(finding, r.width, captionLeading)+1)
	}
	r.lowest = max(min(r.lowest, d.end-margin-headingHeight-captions), ChartHeight/2)
	d.need(r.lowest + captions)
	r.page = len(d.filled)
	r.height = max(min(max(height, r.height), d.end-d.GetY()-captions), r.lowest)

	top := d.GetY()
	for i := 0; i < len(r.blocks) && !d.isTrial; i++ {
		b := r.blocks[i]
		left := margin + float64(i)*(textWidth-r.width)
		r.draw(d, b.figure, left, top)
		title, finding := b.caption(d)
		d.SetXY(left, top+r.height+above)
		d.style("B", captionSize, 20)
		d.MultiCell(r.width, captionLeading, title, "", "L", false)
		d.SetX(left)
		d.style("", captionSize, 20)
		d.MultiCell(r.width, captionLeading, finding, "", "L", false)
	}
	d.SetY(top + r.height + captions + below)
}

func (r *row) draw(d *document, f *Figure, left, top float64) {
	width, height := r.width, r.height
	if f.KeepsShape {
		shape := float64(f.size(ColumnWidth)) / ColumnWidth
		width = min(width, height/shape)
		height = width * shape
	}
	page := newCanvas(d, left+(r.width-width)/2, top+r.height)
	f.Draw(draw.NewCanvas(page, vg.Length(width), vg.Length(height)))
}
