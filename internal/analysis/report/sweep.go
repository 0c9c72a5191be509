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

	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
)

func (r *Report) sweepFindings() {
	measures := append(r.measures(), r.invasionMeasures()...)
	r.answers = r.testSweep(measures)
	q1 := r.finding(measures[0], r.allAxes(), r.Plan.Describe)
	r.doc.Panel(r.asked("Q1", "How many populations survive?"), strings.Join(append([]string{q1}, r.summary.Whole.Ends()...), "\n"))
	for _, m := range measures[1:] {
		if !m.isShare {
			r.doc.Panel(r.questionAbout(m), r.finding(m, r.allAxes(), r.Plan.Describe))
		}
	}
	r.invasibility()
	r.doc.Heading("Across the sweep")
	for _, m := range measures {
		if !slices.ContainsFunc(r.estimates(m, r.allAxes()), estimate.isKnown) || r.isConstant(m) {
			continue
		}
		if len(r.Plan.Axes) > 1 {
			r.heatMap(m)
		}
		for axis := range r.Plan.Axes {
			r.curve(m, axis)
		}
	}
	r.survivalLines(r.sweepBundle())
	for _, m := range measures {
		if !m.isShare {
			r.distribution(m, ", at all points together")
		}
	}

	r.doc.Heading("The points")
	if len(r.Plan.Points) > mostRows {
		const text = "These are at most %d of the %d points. With -o FILE.csv, frob report writes them all."
		r.doc.Paragraph(fmt.Sprintf(text, mostRows, len(r.Plan.Points)))
	}
	r.doc.Table(r.pointRows())
	if twins := r.summary.Twins(); twins != "" {
		r.doc.Paragraph(twins)
	}
	r.invasionTable(r.summary, "")
}

const mostRows = 300 // of points in a PDF

// pointRows returns the table of points, or as much of it as a PDF should have.
func (r *Report) pointRows() [][]string {
	rows := r.summary.Table()
	return rows[:min(len(rows), mostRows+1)]
}

const pooledNote = " The other settings are pooled; since they share seeds, each seed counts once."

// curve draws a measure along one axis. Of two axes, each value of the other gets a line, if they are few.
func (r *Report) curve(m measure, index int) {
	axis := r.Plan.Axes[index]
	c := m.newChart(axis.Name)
	axes := []int{index}
	var keys []string // of the lines, if there are several
	describe := func(i int) string { return axis.Name + "=" + axis.Labels[i] }
	title := fmt.Sprintf("%s against %s, with 95%% intervals.", explain.Capital(m.label), axis.Name)
	if len(r.Plan.Axes) == 2 {
		other := r.Plan.Axes[1-index]
		const mostLines = 6
		count := len(other.Labels)
		if count > mostLines || count > len(axis.Labels) || count == len(axis.Labels) && index == 1 {
			return // the heat map and the other curve show it better
		}
		axes = []int{1 - index, index}
		describe = func(i int) string {
			return fmt.Sprintf("%s=%s %s=%s", axis.Name, axis.Labels[i%len(axis.Labels)], other.Name, other.Labels[i/len(axis.Labels)])
		}
		c.legend = legend{setting: other.Name, keys: other.Labels}
		for _, label := range other.Labels {
			keys = append(keys, other.Name+"="+label)
		}
	} else if len(r.Plan.Axes) > 2 {
		title += pooledNote
	}
	estimates := r.estimates(m, axes)
	lines := slices.Collect(slices.Chunk(estimates, len(axis.Labels)))
	note := c.curves(axis, lines)
	finding := r.finding(m, axes, describe)
	if keys != nil { // the heat map has that finding already
		finding = m.describeLines(lines, keys, axis.Labels)
	}
	r.show(c.figure(m.name+"-by-"+axis.Name, title, finding+m.unknowns(estimates, describe)+note))
}

// describeLines says where each line of a chart begins and ends. The labels are those of the places along it.
func (m measure) describeLines(lines [][]estimate, keys, labels []string) (text string) {
	for i, line := range lines {
		var known []string
		for place, e := range line {
			if e.isKnown() {
				known = append(known, m.format(e.value)+" at "+labels[place])
			}
		}
		if len(known) == 1 {
			text += fmt.Sprintf("With %s it is %s. ", keys[i], known[0])
		} else if len(known) > 1 {
			text += fmt.Sprintf("With %s it goes from %s to %s. ", keys[i], known[0], known[len(known)-1])
		}
	}
	return text + "Single lines are not tested."
}

// heatMap draws a measure over the first two axes.
func (r *Report) heatMap(m measure) {
	across, up := r.Plan.Axes[0], r.Plan.Axes[1]
	c := newChart(across.Name, up.Name)
	axes := []int{0, 1}
	estimates := r.estimates(m, axes)
	low, high := math.Inf(1), math.Inf(-1)
	for _, e := range estimates {
		if e.isKnown() {
			low, high = min(low, e.value), max(high, e.value)
		}
	}
	c.Add(layer(func(canvas draw.Canvas, p *plot.Plot) {
		toX, toY := p.Transforms(&canvas)
		for i, e := range estimates {
			x, y := float64(i/len(up.Labels)), float64(i%len(up.Labels))
			cell := vg.Rectangle{Min: vg.Point{X: toX(x - 0.5), Y: toY(y - 0.5)}, Max: vg.Point{X: toX(x + 0.5), Y: toY(y + 0.5)}}
			drawCell(canvas, cell, p.X.Tick.Label, e.value, (e.value-low)/max(high-low, 1e-12))
		}
	}))
	c.legend = legend{setting: m.axis}
	for _, heat := range []float64{0, 0.5, 1} {
		if heat == 0 || high > low {
			c.keys = append(c.keys, paint.Short(low+heat*(high-low)))
			c.colours = append(c.colours, heatColour(heat))
		}
	}
	title := fmt.Sprintf("%s by %s and %s, from %s (palest) to %s (darkest).",
		explain.Capital(m.label), across.Name, up.Name, m.format(low), m.format(high))
	if len(r.Plan.Axes) > 2 {
		title += " The other settings are pooled."
	}
	describe := func(i int) string {
		return fmt.Sprintf("%s=%s %s=%s", across.Name, across.Labels[i/len(up.Labels)], up.Name, up.Labels[i%len(up.Labels)])
	}
	f := c.figure(m.name+"-map", title, r.finding(m, axes, describe)+m.unknowns(estimates, describe))
	nameTicks(&c.X, across.Labels)
	nameTicks(&c.Y, up.Labels)
	r.show(f)
}

func heatColour(heat float64) color.Color {
	return paint.Mix(color.RGBA{0xe8, 0xf1, 0xfa, 0xff}, color.RGBA{0x06, 0x3d, 0x75, 0xff}, heat)
}

// drawCell shades a cell of a heat map by its heat, from 0 to 1, and writes its value there if that fits.
func drawCell(canvas draw.Canvas, cell vg.Rectangle, style draw.TextStyle, value, heat float64) {
	text := paint.Short(value)
	canvas.SetColor(heatColour(heat))
	if math.IsNaN(value) {
		canvas.SetColor(color.White)
		text = "–"
	} else if heat > 0.5 {
		style.Color = color.White
	}
	canvas.Fill(cell.Path())
	if cell.Size().X > style.Width(text)+2 && cell.Size().Y > style.Font.Size+1 {
		style.YAlign = draw.YCenter
		canvas.FillText(style, cell.Min.Add(cell.Size().Scale(0.5)), text)
	}
}
