package tree

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/internal/draw/family"
	"frobworld/internal/draw/paint"
)

var (
	paper = color.White
	ink   = color.Gray{0x14}
	muted = color.Gray{0x50}
)

const (
	margin      = 8
	legendWidth = 88
	lineHeight  = 10.5

	// The living are marked in a strip to the right of the last day.
	markGap, markWidth = 2, 5
)

// A body is one way to lay a tree out.
type body interface {
	draw(c draw.Canvas)
	axis() (label string, most float64) // what its height counts, if anything
	livingHeight() float64              // the share of the height, from the foot, over which the living are marked
	explanation() string
}

func (f *Figure) drawPage(page draw.Canvas) {
	fill(page, page.Rectangle, paper)
	s := newScale(f)
	days := newDayAxis(f)
	var b body
	if f.WholeLives && len(f.Creatures) > gridRows {
		b = newBand(f, s, days)
	} else {
		b = newLineTree(f, s, days)
	}
	c := draw.Crop(page, margin, -margin, margin, -margin)
	writeLines(&c, f.Title, style(10.5, ink), 3)
	writeLines(&c, f.Caption+" "+b.explanation()+" "+days.explanation(), style(7.5, muted), 6)
	c.Max.Y -= 8
	legend := draw.Crop(c, c.Size().X-legendWidth, 0, 0, 0)
	area := draw.Crop(c, 8, -legendWidth-26, 25, 0)
	if label, most := b.axis(); label != "" {
		area.Min.X += 36
		drawCountAxis(area, label, most)
	}
	b.draw(area)
	days.draw(area)
	if slices.ContainsFunc(f.Creatures, func(c family.Member) bool { return c.Alive }) {
		const halfLabel = 40
		beside := vg.Point{X: area.Max.X + markGap + markWidth + 7, Y: max(area.Y(b.livingHeight()/2), area.Min.Y+halfLabel)}
		writeUpright(area, beside, "alive on day "+paint.Commas(f.Day))
	}
	f.drawLegend(legend, s)
}

func style(size vg.Length, colour color.Color) text.Style {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	return text.Style{Color: colour, Font: face, Handler: plot.DefaultTextHandler, YAlign: text.YCenter}
}

func fill(c draw.Canvas, box vg.Rectangle, colour color.Color) {
	c.SetColor(colour)
	c.Fill(box.Path())
}

func box(left, bottom, right, top vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
}

// overlap keeps a seam from showing between two boxes that touch.
const overlap = 0.2

func markBar(c draw.Canvas, bottom, top vg.Length, colour color.Color) {
	fill(c, box(c.Max.X+markGap, bottom-overlap, c.Max.X+markGap+markWidth, top), colour)
}

// writeLines wraps text at the top of a canvas, and cuts that off the canvas. What does not fit ends in an ellipsis.
func writeLines(c *draw.Canvas, words string, s text.Style, mostLines int) {
	var lines []string
	isGap := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }
	for word := range strings.FieldsFuncSeq(strings.ToValidUTF8(words, "?"), isGap) {
		last := len(lines) - 1
		if last >= 0 && (len(lines) == mostLines || s.Width(lines[last]+" "+word) <= c.Size().X) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	height := 1.3 * s.Font.Size
	for _, line := range lines {
		c.FillText(s, vg.Point{X: c.Min.X, Y: c.Max.Y - height/2}, shorten(line, s, c.Size().X))
		c.Max.Y -= height
	}
}

func shorten(line string, s text.Style, width vg.Length) string {
	if s.Width(line) <= width {
		return line
	}
	letters := []rune(line)
	fitting := 0
	for fitting < len(letters) && s.Width(string(letters[:fitting+1])+"…") <= width {
		fitting++
	}
	return string(letters[:fitting]) + "…"
}

func writeCentred(c draw.Canvas, at vg.Point, words string) {
	s := style(8, ink)
	s.XAlign = text.XCenter
	c.FillText(s, at, words)
}

func writeUpright(c draw.Canvas, at vg.Point, words string) {
	s := style(8, ink)
	s.XAlign = text.XCenter
	s.Rotation = math.Pi / 2
	c.FillText(s, at, words)
}

var axisLine = draw.LineStyle{Color: ink, Width: 0.5}

// ticks returns some round whole numbers from one value to another.
func ticks(from, to, mostSteps float64) []float64 {
	step := max(paint.Step((to-from)/mostSteps), 1)
	var values []float64
	for value := step * math.Ceil(from/step); value <= to; value += step {
		values = append(values, value)
	}
	return values
}

func drawCountAxis(c draw.Canvas, label string, most float64) {
	x := c.Min.X - 3
	c.StrokeLine2(axisLine, x, c.Min.Y, x, c.Max.Y)
	s := style(8, ink)
	s.XAlign = text.XRight
	for _, count := range ticks(0, most, 7) {
		y := c.Y(count / most)
		c.StrokeLine2(axisLine, x, y, x-3, y)
		c.FillText(s, vg.Point{X: x - 5, Y: y}, paint.Commas(int64(count)))
	}
	writeUpright(c, vg.Point{X: x - 38, Y: c.Center().Y}, label)
}

const swatchWidth = 9

func (f *Figure) drawLegend(c draw.Canvas, s *scale) {
	heading := f.Trait.Label
	if f.Trait.Unit != "" {
		heading += " (" + f.Trait.Unit + ")"
	}
	writeLines(&c, heading, style(8, ink), 3)
	c.Max.Y -= 5
	if s.isRamp {
		f.drawRamp(&c, s)
	}
	for _, level := range s.levels {
		fill(c, box(c.Min.X, c.Max.Y-8, c.Min.X+swatchWidth, c.Max.Y-2), s.colours[level.shade])
		name := draw.Crop(c, swatchWidth+4, 0, 0, 0)
		writeLines(&name, level.name, style(7.5, ink), 2)
		c.Max.Y = name.Max.Y - 3
	}
}

// drawRamp labels both ends, and the round values that keep clear of them.
func (f *Figure) drawRamp(c *draw.Canvas, s *scale) {
	const height = 130
	bar := draw.Crop(*c, 0, swatchWidth-c.Size().X, c.Size().Y-height, 0)
	for i := range rampShades {
		fill(bar, box(bar.Min.X, bar.Y(float64(i)/rampShades), bar.Max.X, bar.Y(float64(i+1)/rampShades)+overlap), s.colours[i])
	}
	heightOf := func(value float64) vg.Length { return bar.Y((value - s.min) / (s.max - s.min)) }
	label := func(value float64, meaning string) {
		number := strconv.FormatFloat(value, 'g', 4, 64)
		if value == math.Trunc(value) {
			number = paint.Commas(int64(value))
		}
		y := heightOf(value)
		bar.StrokeLine2(axisLine, bar.Max.X, y, bar.Max.X+2, y)
		bar.FillText(style(7.5, ink), vg.Point{X: bar.Max.X + 4, Y: y}, strings.TrimSpace(number+" "+meaning))
	}
	label(s.min, f.Trait.Low)
	label(s.max, f.Trait.High)
	for _, value := range ticks(s.min, s.max, 7) {
		if y := heightOf(value); y > bar.Min.Y+lineHeight && y < bar.Max.Y-lineHeight {
			label(value, "")
		}
	}
	c.Max.Y -= height + lineHeight
}
