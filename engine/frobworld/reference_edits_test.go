package frobworld_test

import (
	"image"
	"slices"
	"strings"
)

// An intervention of the reference model has one of set, add, remove and drawing.
type intervention struct {
	day, every, until int
	lasts             int // negative for good
	set               func(*constants)

	area        image.Rectangle // before it is clipped
	add, remove string
	count       int // negative to fill the area
	genome      []byte
	copyLiving  bool
	percent     int
	drawing     string
}

// latestStart returns the last day up to today on which it happened, or -1.
func (i *intervention) latestStart(today int) int {
	switch {
	case today < i.day:
		return -1
	case i.every == 0:
		return i.day
	}
	return i.day + (min(today, i.until)-i.day)/i.every*i.every
}

// intervene works out the values in force afresh each day, and then does the day's edits.
func (r *reference) intervene(preset *constants) {
	if preset.interventions == nil {
		return
	}
	r.constants = *preset
	byStart := slices.Clone(r.interventions)
	slices.SortStableFunc(byStart, func(a, b *intervention) int { return a.latestStart(r.today) - b.latestStart(r.today) })
	for _, i := range byStart {
		if start := i.latestStart(r.today); i.set != nil && start >= 0 && (i.lasts < 0 || r.today < start+i.lasts) {
			i.set(&r.constants)
		}
	}
	for _, f := range r.livingFrobs() {
		f.period = r.updatePeriod(f.dna)
	}
	for _, i := range r.interventions {
		switch {
		case i.latestStart(r.today) != r.today:
		case i.add != "":
			r.addThings(i)
		case i.remove != "":
			r.removeThings(i)
		case i.drawing != "":
			r.drawThings(i)
		}
	}
}

func (c *constants) inside() image.Rectangle {
	if c.wraps {
		return image.Rect(0, 0, c.width, c.height)
	}
	return image.Rect(1, 1, c.width-1, c.height-1)
}

func (r *reference) freeCell(area image.Rectangle) (x, y int) {
	for {
		x = area.Min.X + r.rand.Below(area.Dx())
		y = area.Min.Y + r.rand.Below(area.Dy())
		if r.grid[y][x] == nil {
			return x, y
		}
	}
}

// cellsIn lists the cells of an area that are filled, or those that are not, row by row.
func (r *reference) cellsIn(area image.Rectangle, filled bool) (cells []image.Point) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if (r.grid[y][x] != nil) == filled {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

func (r *reference) thingsIn(area image.Rectangle) []image.Point { return r.cellsIn(area, true) }

func (r *reference) livingFrobs() (frobs []*thing) {
	for _, at := range r.thingsIn(r.inside()) {
		if t := r.grid[at.Y][at.X]; t.kind == 'F' {
			frobs = append(frobs, t)
		}
	}
	return frobs
}

// meaning returns the glyph and the species that a name stands for.
func meaning(name string) (kind byte, species string) {
	if slices.Contains(sights, name) {
		return strings.ToUpper(name)[0], ""
	}
	return 'F', name
}

func (r *reference) addThings(i *intervention) {
	area := i.area.Intersect(r.inside())
	kind, species := meaning(i.add)
	living := r.livingFrobs()
	for n, at := range r.cellsIn(area, false) {
		if n == i.count {
			return
		}
		if i.count > 0 {
			at.X, at.Y = r.freeCell(area)
		}
		switch {
		case i.copyLiving && living != nil:
			r.newFounder(at.X, at.Y, living[r.rand.Below(len(living))].dna, species)
		case i.genome != nil:
			r.randomDNA()
			r.newFounder(at.X, at.Y, i.genome, species)
		default:
			r.create(kind, at.X, at.Y, species)
		}
	}
}

func (r *reference) removeThings(i *intervention) {
	kind, species := meaning(i.remove)
	for _, at := range r.thingsIn(i.area.Intersect(r.inside())) {
		t := r.grid[at.Y][at.X]
		matches := i.remove == "all" || t.kind == kind && (species == "" || t.species == species)
		if matches && (i.percent == 100 || r.rand.Below(100) < i.percent) {
			r.clear(at)
		}
	}
}

func (r *reference) clear(at image.Point) {
	if t := r.grid[at.Y][at.X]; t != nil && t.kind != 'R' {
		r.kill(t, &r.removed)
	}
	r.grid[at.Y][at.X] = nil
}

func (r *reference) drawThings(i *intervention) {
	for y, row := range strings.Split(i.drawing, "\n") {
		for x, glyph := range []byte(row) {
			if at := i.area.Min.Add(image.Pt(x, y)); glyph != ' ' && at.In(i.area) && at.In(r.inside()) {
				r.clear(at)
				r.create(glyph, at.X, at.Y, "")
			}
		}
	}
}
