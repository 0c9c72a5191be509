package pdf

import (
	"cmp"
	"math"
	"slices"
)

// A layout is one way to set a draft.
type layout struct {
	blocks  []block
	alone   int             // so many of the last figures do not stand side by side
	stretch float64         // of the height of every figure
	fresh   int             // the block that starts a new page, unless it is 0
	foot    float64         // left free on each page from footed on, so that more is left for the last
	footed  int             // a page, counted from 0
	air     float64         // added after each block
	heights map[int]float64 // of the rows of figures that take up their page's slack, by their first block
	cost    float64         // how much worse it looks than the plain layout, roughly
}

// wellFilled is the share of a page that a layout tries to fill.
const wellFilled = 0.74

// arrange tries layouts, the best-looking first. It returns the first that fills every page well, or else the best.
func (d *Draft) arrange() layout {
	const mostPagesTried = 3000 // which bounds the time that a very long report takes
	scratch := newDocument("")
	scratch.isTrial = true
	var best layout
	bestFill := -1.0
	for _, l := range d.layouts(scratch) {
		l.heights = l.set(scratch).grown(l)
		if fill := slices.Min(l.set(scratch).filled); fill > bestFill {
			best = l
			bestFill = fill
		}
		if bestFill >= wellFilled || scratch.PageNo() > mostPagesTried {
			break
		}
	}
	return best
}

// layouts lists the ways to set the draft, by their cost. In some, text flows past a figure that would leave a gap.
func (d *Draft) layouts(scratch *document) (all []layout) {
	const mostFlows, footedPages = 3, 2
	blocks := d.blocks
	for flows := 0; flows <= mostFlows && blocks != nil; flows++ {
		l := layout{blocks: blocks, stretch: 1, cost: 2 * float64(flows)}
		l.heights = l.set(scratch).grown(l)
		pages := l.set(scratch)
		l.heights = nil
		l.footed = len(pages.filled) - 1 - footedPages
		all = append(all, l.variants()...)
		blocks = flowPast(blocks, pages.firstWaiting())
	}
	slices.SortStableFunc(all, func(a, b layout) int { return cmp.Compare(a.cost, b.cost) })
	return all
}

// variants returns a plain layout with every combination of changes to it.
func (l layout) variants() []layout {
	all := []layout{l}
	vary := func(values []float64, change func(*layout, float64)) {
		for _, base := range all {
			for _, value := range values {
				changed := base
				change(&changed, value)
				all = append(all, changed)
			}
		}
	}
	vary([]float64{1.15, 0.88, 1.35}, func(l *layout, stretch float64) {
		l.stretch = stretch
		l.cost += 3 * math.Abs(stretch-1)
	})
	vary([]float64{2, 5, float64(len(l.blocks))}, func(l *layout, alone float64) {
		l.alone = int(alone)
		l.cost += min(alone, 8) / 3
	})
	vary([]float64{70, 140, 185}, func(l *layout, foot float64) {
		l.foot = foot
		l.cost += foot / 40
	})
	vary([]float64{-4, 14, 30}, func(l *layout, air float64) {
		l.air = air
		l.cost += math.Abs(air) / 8
	})
	var headings []float64
	for i, b := range l.blocks {
		if b.isHeading {
			headings = append(headings, float64(i))
		}
	}
	vary(headings[max(len(headings)-2, 0):], func(l *layout, heading float64) {
		l.fresh = int(heading)
		l.cost += 0.3
	})
	return all
}

// endOf returns where the text of a page ends.
func (l layout) endOf(page int) float64 {
	if page < l.footed {
		return pageEnd
	}
	return pageEnd - l.foot
}

// flowPast moves some text to before a figure: the next of its own section, or else the next
// section that has no figures. It returns nil if there is none.
func flowPast(blocks []block, waiting int) []block {
	if waiting < 0 {
		return nil
	}
	moved := func(to, from, until int) []block {
		return slices.Concat(blocks[:to], blocks[from:until], blocks[to:from], blocks[until:])
	}
	endOf := func(start int) int {
		end := start + 1
		for end < len(blocks) && !blocks[end].isHeading {
			end++
		}
		return end
	}
	for i := waiting; i < endOf(waiting); i++ {
		if blocks[i].figure == nil {
			return moved(waiting, i, i+1)
		}
	}
	opening := waiting
	for opening > 0 && !blocks[opening].isHeading {
		opening--
	}
	for start := endOf(waiting); start < len(blocks) && opening > 0; start = endOf(start) {
		if !slices.ContainsFunc(blocks[start:endOf(start)], func(b block) bool { return b.figure != nil }) {
			return moved(opening, start, endOf(start))
		}
	}
	return nil
}

// An outcome tells how a layout came out.
type outcome struct {
	filled []float64 // the share of each page that is used
	rows   []row
}

// set puts the blocks on new pages of a document.
func (l layout) set(d *document) outcome {
	if d.GetY() > margin {
		d.AddPage()
	}
	d.filled = nil
	d.air = l.air
	setEnd := func() {
		d.end = l.endOf(len(d.filled))
		d.SetAutoPageBreak(true, pageHeight-d.end)
	}
	setEnd()
	d.SetHeaderFunc(setEnd)
	return l.place(d)
}

// place puts the blocks in a document, from where it has come to.
func (l layout) place(d *document) outcome {
	var s outcome
	for i := 0; i < len(l.blocks); {
		if i == l.fresh && d.GetY() > margin {
			d.AddPage()
		}
		if b := l.blocks[i]; b.figure == nil {
			b.set(d)
			i++
		} else {
			r := l.rowAt(i)
			r.set(d, l.heights[i])
			s.rows = append(s.rows, r)
			i += len(r.blocks)
		}
		if d.pending == "" {
			d.SetY(d.GetY() + l.air)
		}
	}
	d.pending = ""
	s.filled = append(slices.Clone(d.filled), d.fill())
	return s
}

// grown returns the heights at which the rows of figures take up what their pages have to spare.
func (s outcome) grown(l layout) map[int]float64 {
	const spare = 30 // so that the page still breaks in the same place
	stretchable := make([]float64, len(s.filled))
	for _, r := range s.rows {
		stretchable[r.page] += max(r.tallest-r.height, 0)
	}
	heights := map[int]float64{}
	for _, r := range s.rows {
		slack := l.endOf(r.page) - margin - s.filled[r.page]*textHeight - l.air - spare
		if slack > 0 && r.tallest > r.height {
			heights[r.first] = r.height + (r.tallest-r.height)*min(slack/stretchable[r.page], 1)
		}
	}
	return heights
}

// firstWaiting returns the block of the first figure that follows a page with a gap, or -1.
func (s outcome) firstWaiting() int {
	for _, r := range s.rows {
		if r.page > 0 && s.filled[r.page-1] < wellFilled {
			return r.first
		}
	}
	return -1
}
