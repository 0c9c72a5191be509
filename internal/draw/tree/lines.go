package tree

import (
	"fmt"
	"image/color"
	"slices"

	"frobworld/internal/draw/paint"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A tree of more than mostLines living would be a blot. It is drawn pale, under the descent of a sample of them.
const mostLines, sampleSize = 300, 120

// A lineTree is a tree of level lines for lives, joined by upright ones for births.
type lineTree struct {
	*Figure
	order
	scale        *scale
	days         dayAxis
	rows         int
	strong, pale layer
}

// A layer is some of the lines.
type layer struct {
	lives  *grid
	births *grid // turned on its side, so that its rows are the columns of lives
}

// A line is a creature's place in the tree.
type line struct {
	slot   float64
	strong bool
}

func newLineTree(f *Figure, s *scale, days dayAxis) *lineTree {
	t := &lineTree{Figure: f, order: f.arrange(), scale: s, days: days, rows: gridRows}
	if t.slots < gridRows && !t.isSampled() {
		t.rows -= gridRows % t.slots // so that the slots are evenly spaced
	}
	faded := *s
	for i, colour := range s.colours {
		faded.colours[i] = paint.Mix(colour, color.RGBA{0xff, 0xff, 0xff, 0xff}, 0.68)
	}
	t.strong = layer{lives: newGrid(s, gridColumns, t.rows), births: newGrid(s, t.rows, gridColumns)}
	t.pale = layer{lives: newGrid(&faded, gridColumns, t.rows), births: newGrid(&faded, t.rows, gridColumns)}
	if f.WholeLives {
		t.layOutLives()
	} else {
		t.layOutDescent()
	}
	return t
}

func (t *lineTree) isSampled() bool { return !t.WholeLives && t.slots > mostLines }

// lineOf returns the line of a creature that has a slot. The sample has the first slot of each of its equal parts.
func (t *lineTree) lineOf(creature int) line {
	slot := t.slot[creature]
	return line{slot: float64(slot), strong: !t.isSampled() || slot*sampleSize%t.slots < sampleSize}
}

func (t *lineTree) row(slot float64) int {
	return int((slot + 0.5) * float64(t.rows) / float64(t.slots))
}

func (t *lineTree) layerOf(l line) layer {
	if l.strong {
		return t.strong
	}
	return t.pale
}

func (t *lineTree) addLife(creature int, l line, from, to int64) {
	t.layerOf(l).lives.addRun(t.days.column(from), t.days.column(to), t.row(l.slot), t.scale.of[creature])
}

// addBirth joins a creature's line to another slot.
func (t *lineTree) addBirth(creature int, l line, day int64, other float64) {
	top := t.row(min(l.slot, other))
	bottom := t.row(max(l.slot, other))
	if top != bottom {
		t.layerOf(l).births.addRun(top, bottom, t.days.column(day), t.scale.of[creature])
	}
}

// layOutLives gives each creature a straight line, from which its children branch off.
func (t *lineTree) layOutLives() {
	for i, c := range t.Creatures {
		start := c.Born
		if c.Parent >= 0 {
			// A child that was born after its parent's death branches off at that death.
			start = min(c.Born, t.Creatures[c.Parent].End)
			t.addBirth(i, t.lineOf(i), start, float64(t.slot[c.Parent]))
		}
		t.addLife(i, t.lineOf(i), start, c.End)
	}
}

// layOutDescent goes back in time from the living. Where two lines meet, they go on as one from half way between them.
// A pale line joins a strong one without bending it.
func (t *lineTree) layOutDescent() {
	type progress struct {
		line
		begun bool
		day   int64 // back to which it is drawn
	}
	lines := make([]progress, len(t.Creatures))
	for i, c := range t.Creatures {
		if c.Alive {
			lines[i] = progress{line: t.lineOf(i), begun: true, day: t.Day}
		}
	}
	for i, c := range slices.Backward(t.Creatures) {
		own := lines[i]
		t.addLife(i, own.line, c.Born, own.day)
		if c.Parent < 0 {
			continue
		}
		joined := own.line
		if parent := lines[c.Parent]; parent.begun {
			joined = join(own.line, parent.line)
			t.addLife(c.Parent, parent.line, c.Born, parent.day)
			t.addBirth(c.Parent, parent.line, c.Born, joined.slot)
			t.addBirth(i, own.line, c.Born, joined.slot)
		}
		lines[c.Parent] = progress{line: joined, begun: true, day: c.Born}
	}
}

func join(a, b line) line {
	switch {
	case a.strong == b.strong:
		return line{slot: (a.slot + b.slot) / 2, strong: a.strong}
	case a.strong:
		return a
	}
	return b
}

func (t *lineTree) axis() (label string, most float64) { return "", 0 }

func (t *lineTree) livingHeight() float64 { return 1 }

func (t *lineTree) explanation() string {
	if t.isSampled() {
		return fmt.Sprintf("The descent of %d of the living is in full colour, and the rest is pale.", sampleSize)
	}
	return ""
}

// mostStretches is where an image becomes smaller than lines, by far.
const mostStretches = 20_000

func (t *lineTree) draw(c draw.Canvas) {
	width := min(max(0.6*t.spacing(c), 0.55), 1.3)
	lives := t.pale.lives.stretches()
	births := t.pale.births.stretches()
	if len(lives)+len(births) > mostStretches {
		c.DrawImage(c.Rectangle, t.pale.flatten(births).newImage())
	} else {
		t.drawLines(c, lives, births, t.pale.lives.colours[:], width)
	}
	if t.isSampled() {
		width = 0.8
	}
	t.drawLines(c, t.strong.lives.stretches(), t.strong.births.stretches(), t.scale.colours[:], width)
	t.markLiving(c)
}

// flatten puts the births in the grid of lives, wherever that is empty.
func (l layer) flatten(births []stretch) *grid {
	for _, birth := range births {
		for row := birth.from; row <= birth.to; row++ {
			if l.lives.at(birth.row, row) == blank {
				l.lives.add(birth.row, row, birth.shade)
			}
		}
	}
	return l.lives
}

func (t *lineTree) drawLines(c draw.Canvas, lives, births []stretch, colours []color.RGBA, width vg.Length) {
	var upright, level [shades]vg.Path
	for _, birth := range births {
		upright[birth.shade].Move(t.point(c, float64(birth.row), birth.from, 0.5))
		upright[birth.shade].Line(t.point(c, float64(birth.row), birth.to, -0.5))
	}
	for _, life := range lives {
		level[life.shade].Move(t.point(c, float64(life.from)-0.5, life.row, 0))
		level[life.shade].Line(t.point(c, float64(life.to)+0.5, life.row, 0))
	}
	strokeAll(c, upright[:], colours, max(0.6*width, 0.45))
	strokeAll(c, level[:], colours, width)
}

func strokeAll(c draw.Canvas, paths []vg.Path, colours []color.RGBA, width vg.Length) {
	c.SetLineWidth(width)
	for i, path := range paths {
		if path != nil {
			c.SetColor(colours[i])
			c.Stroke(path)
		}
	}
}

func (t *lineTree) spacing(c draw.Canvas) vg.Length { return c.Size().Y / vg.Length(t.slots) }

// point returns the middle of a cell, raised by some share of its height.
func (t *lineTree) point(c draw.Canvas, column float64, row int, raised float64) vg.Point {
	return vg.Point{X: c.X((column + 0.5) / gridColumns), Y: c.Y(1 - (float64(row)+0.5-raised)/float64(t.rows))}
}

// markLiving puts a dot beyond the end of each living line, or a bar where the dots would run together.
func (t *lineTree) markLiving(c draw.Canvas) {
	marks := newGrid(t.scale, t.rows, 1)
	for i, creature := range t.Creatures {
		if creature.Alive {
			marks.add(t.row(float64(t.slot[i])), 0, t.scale.of[i])
		}
	}
	radius := min(0.45*t.spacing(c), 2)
	for row := range marks.columns {
		s := marks.at(row, 0)
		if s == blank {
			continue
		}
		y := t.point(c, 0, row, 0).Y
		if radius < 1 {
			height := max(t.spacing(c), c.Size().Y/gridRows)
			markBar(c, y-height/2, y+height/2, marks.colours[s])
		} else {
			dot := draw.GlyphStyle{Color: marks.colours[s], Radius: radius, Shape: draw.CircleGlyph{}}
			c.DrawGlyphNoClip(dot, vg.Point{X: c.Max.X + markGap + markWidth/2, Y: y})
		}
	}
}
