package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/internal/analysis/summary"
	"frobworld/internal/draw/paint"
)

// The scale runs from blue to red, which readers with any colour vision tell apart.
var (
	worseColour     = color.RGBA{0x21, 0x66, 0xac, 0xff}
	neutralColour   = color.RGBA{0xf7, 0xf7, 0xf7, 0xff}
	betterColour    = color.RGBA{0xb2, 0x18, 0x2b, 0xff}
	noNeutralColour = color.RGBA{0xd0, 0xcc, 0xc0, 0xff}
)

// diverging returns the colour of a place on the scale, from -1 to 1.
func diverging(place float64) color.Color {
	if place < 0 {
		return paint.Mix(neutralColour, worseColour, -place)
	}
	return paint.Mix(neutralColour, betterColour, place)
}

// reachOf returns the advantage at either end of a scale that suits all the plots, in whole tens of points.
func reachOf(plots []*summary.Invasibility) float64 {
	const least = 0.2 // so that a little noise does not look strong
	reach := least
	for _, v := range plots {
		for _, cell := range slices.Concat(v.Cells...) {
			if cell.IsCompared() {
				reach = max(reach, math.Abs(cell.Advantage()))
			}
		}
	}
	return math.Ceil(10*reach-1e-9) / 10
}

// An invasibilityPlot draws its own axes, since its cells must be square on a canvas of any shape.
type invasibilityPlot struct {
	*summary.Invasibility
	reach        float64
	small, label draw.TextStyle
}

func invasibilityFigure(v *summary.Invasibility, reach float64) figure {
	c := newChart("", "")
	picture := &invasibilityPlot{Invasibility: v, reach: reach, small: c.X.Tick.Label, label: c.X.Label.TextStyle}
	c.X.Min, c.X.Max = 0, 1
	c.Y.Min, c.Y.Max = 0, 1
	c.HideAxes()
	c.Add(picture)

	title := fmt.Sprintf("Pairwise invasibility%s: how much more often the invader, %s, persists than a neutral one.", v.At(), v.Invader.Species)
	key := "Where there is room, a cell gives the percentage of runs in which the invader persists. The diagonal is neutral, " +
		"and + or − marks an invader that is shown to do better or worse."
	cells := slices.Concat(v.Cells...)
	if slices.ContainsFunc(cells, func(c summary.Cell) bool { return c.Persists.N == 0 }) {
		key += " A crossed cell has no runs that reached the arrival."
	}
	if slices.ContainsFunc(cells, func(c summary.Cell) bool { return c.Persists.N > 0 && !c.IsCompared() }) {
		key += " A grey cell has no neutral one to be compared with."
	}
	f := c.figure("invasibility", title, strings.Join(append(v.Finding(), key, v.Method()), " "))
	const widthOfCells, heightOfRest = 175, 36
	rows := vg.Length(len(v.Invader.Values))
	f.height = heightOfRest + max(widthOfCells*min(rows/vg.Length(len(v.Cells)), 1.5), 150)
	f.keepsShape = true
	return f
}

// Plot lays out the cells, with the axes to their left and below them, and the scale to their right.
func (p *invasibilityPlot) Plot(canvas draw.Canvas, _ *plot.Plot) {
	const line, scaleWidth, widestName, leastForName = labelSize + 2, 40, 60, 26
	const leastHalfScale = 40
	columns := vg.Length(len(p.Resident.Values))
	rows := vg.Length(len(p.Invader.Values))
	up, upSize := p.foldAll(p.Invader.Values, widestName)
	left := 2*line + upSize.X + 5
	side := (canvas.Size().X - left - scaleWidth) / columns
	across, acrossSize := p.foldAll(p.Resident.Values, max(side-3, leastForName))
	below := 2*line + acrossSize.Y + 5
	side = min(side, (canvas.Size().Y-below)/rows)

	size := vg.Point{X: side * columns, Y: side * rows}
	spare := canvas.Size().Sub(size).Sub(vg.Point{X: left + scaleWidth, Y: below})
	corner := canvas.Min.Add(vg.Point{X: left, Y: below}).Add(spare.Scale(0.5))
	area := vg.Rectangle{Min: corner, Max: corner.Add(size)}
	centre := area.Min.Add(size.Scale(0.5))
	p.drawCells(canvas, area, side)
	p.drawScale(canvas, area.Max.X+7, min(area.Min.Y, centre.Y-leastHalfScale), max(area.Max.Y, centre.Y+leastHalfScale))

	for x := 0; x < len(across); x += strideFor(acrossSize.X+3, side) {
		at := vg.Point{X: area.Min.X + side*(vg.Length(x)+0.5), Y: area.Min.Y - 2}
		canvas.FillText(alignedAs(p.small, draw.XCenter, draw.YTop), at, across[x])
	}
	for y := 0; y < len(up); y += strideFor(upSize.Y, side) {
		at := vg.Point{X: area.Min.X - 3, Y: area.Min.Y + side*(vg.Length(y)+0.5)}
		canvas.FillText(alignedAs(p.small, draw.XRight, draw.YCenter), at, up[y])
	}
	name, style := p.axisName("resident", p.Resident, 2*min(centre.X-canvas.Min.X, canvas.Max.X-centre.X))
	canvas.FillText(alignedAs(style, draw.XCenter, draw.YBottom), vg.Point{X: centre.X, Y: area.Min.Y - below}, name)
	name, style = p.axisName("invader", p.Invader, 2*(canvas.Max.Y-centre.Y))
	style.Rotation = math.Pi / 2
	canvas.FillText(alignedAs(style, draw.XCenter, draw.YTop), vg.Point{X: area.Min.X - left, Y: centre.Y}, name)
}

// axisName returns two lines, in smaller type if they would not fit a width.
func (p *invasibilityPlot) axisName(part string, role summary.Role, width vg.Length) (string, draw.TextStyle) {
	style := p.label
	if style.Width(role.Setting) > width {
		style = p.small
	}
	return part + lineBreak + folded(role.Setting, style, width, 1), style
}

// foldAll folds some labels to a width, and returns the size that holds any of them.
func (p *invasibilityPlot) foldAll(values []string, width vg.Length) (labels []string, size vg.Point) {
	for _, value := range values {
		label := folded(value, p.small, width, 3)
		labels = append(labels, label)
		size.X = max(size.X, p.small.Width(label))
		size.Y = max(size.Y, p.small.Height(label))
	}
	return labels, size
}

// strideFor returns how many cells apart labels of some extent must be.
func strideFor(extent, side vg.Length) int { return max(int(math.Ceil(float64(extent/side))), 1) }

func alignedAs(style draw.TextStyle, x draw.XAlignment, y draw.YAlignment) draw.TextStyle {
	style.XAlign = x
	style.YAlign = y
	return style
}

func (p *invasibilityPlot) drawCells(canvas draw.Canvas, area vg.Rectangle, side vg.Length) {
	var diagonal []vg.Rectangle
	for x, column := range p.Cells {
		for y, cell := range column {
			corner := area.Min.Add(vg.Point{X: side * vg.Length(x), Y: side * vg.Length(y)})
			box := vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: side, Y: side})}
			p.drawCell(canvas, box, cell)
			if cell.IsNeutral {
				diagonal = append(diagonal, box)
			}
		}
	}
	outline(canvas, area, draw.LineStyle{Color: color.Gray{0x70}, Width: 0.5})
	for _, box := range diagonal { // last, so that no neighbour covers them
		outline(canvas, box, draw.LineStyle{Color: color.Black, Width: min(side/12, 0.9)})
	}
}

func outline(canvas draw.Canvas, box vg.Rectangle, style draw.LineStyle) {
	canvas.SetLineStyle(style)
	canvas.Stroke(box.Path())
}

func (p *invasibilityPlot) drawCell(canvas draw.Canvas, box vg.Rectangle, cell summary.Cell) {
	const leastForNumber = 16
	side := box.Size().X
	if cell.Persists.N == 0 {
		cross := draw.LineStyle{Color: color.Gray{0xa0}, Width: min(side/20, 0.4)}
		canvas.StrokeLine2(cross, box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
		canvas.StrokeLine2(cross, box.Min.X, box.Max.Y, box.Max.X, box.Min.Y)
		return
	}
	var ink color.Color = color.Black
	canvas.SetColor(noNeutralColour)
	if cell.IsCompared() {
		place := cell.Advantage() / p.reach
		canvas.SetColor(diverging(place))
		if math.Abs(place) > 0.65 {
			ink = color.White
		}
	}
	canvas.Fill(box.Path())

	centre := box.Min.Add(box.Size().Scale(0.5))
	arm := min(side/4, 2.2)
	if side >= leastForNumber {
		style := alignedAs(p.small, draw.XCenter, draw.YCenter)
		style.Color = ink
		at := centre
		if cell.Verdict != summary.NotShown {
			at.Y += 3
			centre.Y -= 4.5
		}
		canvas.FillText(style, at, fmt.Sprintf("%.0f", 100*cell.Persists.Share()))
	}
	pen := draw.LineStyle{Color: ink, Width: arm / 2.5}
	if cell.Verdict != summary.NotShown {
		canvas.StrokeLine2(pen, centre.X-arm, centre.Y, centre.X+arm, centre.Y)
	}
	if cell.Verdict == summary.Better {
		canvas.StrokeLine2(pen, centre.X, centre.Y-arm, centre.X, centre.Y+arm)
	}
}

// drawScale draws the bar of colours, with its labels to its right.
func (p *invasibilityPlot) drawScale(canvas draw.Canvas, left, bottom, top vg.Length) {
	const steps, width, inset = 41, 6, 5
	bar := vg.Rectangle{Min: vg.Point{X: left, Y: bottom + inset}, Max: vg.Point{X: left + width, Y: top - inset}}
	height := bar.Size().Y
	for i := range steps {
		rest := bar // each step covers all that is above it, so that no seam shows
		rest.Min.Y += height * vg.Length(i) / steps
		canvas.SetColor(diverging(2*float64(i)/(steps-1) - 1))
		canvas.Fill(rest.Path())
	}
	outline(canvas, bar, draw.LineStyle{Color: color.Gray{0x70}, Width: 0.4})
	points := 100 * p.reach
	for i, label := range []string{fmt.Sprintf("−%.0f", points), "0", fmt.Sprintf("+%.0f", points)} {
		at := vg.Point{X: bar.Max.X + 2, Y: bar.Min.Y + height*vg.Length(i)/2}
		canvas.FillText(alignedAs(p.small, draw.XLeft, draw.YCenter), at, label)
	}
	style := alignedAs(p.small, draw.XCenter, draw.YTop)
	style.Rotation = math.Pi / 2
	canvas.FillText(style, vg.Point{X: bar.Max.X + 13, Y: bar.Min.Y + height/2}, "points from neutral")
}
