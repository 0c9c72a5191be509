package report

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/engine"
)

// A mark shows an intervention on a chart over time.
type mark = engine.Intervention

// describeInterventions says what was done to the runs and when, and keeps the marks for the charts.
func (r *Report) describeInterventions() (lines []string) {
	for _, intervention := range r.model.Interventions {
		line := fmt.Sprintf("%s %s, %s.", intervention.Name, intervention.Does, intervention.When())
		varied := r.variedFields(intervention.Name)
		if varied != nil {
			intervention, line = r.acrossPoints(intervention, varied)
		}
		lines = append(lines, line)
		r.marks = append(r.marks, intervention)
	}
	return lines
}

func (r *Report) interventionPanel(lines []string) {
	const most = 12
	if extra := len(lines) - most; extra > 0 {
		lines = append(lines[:most], fmt.Sprintf("There are %d more in the preset.", extra))
	}
	if lines != nil {
		r.doc.Panel("What was done to the runs", strings.Join(lines, "\n"))
	}
}

// variedFields returns those of an intervention's fields that the sweep varies.
func (r *Report) variedFields(intervention string) (fields []string) {
	for _, axis := range r.Plan.Axes {
		if field, ok := strings.CutPrefix(axis.Name, "intervention."+intervention+"."); ok {
			fields = append(fields, field)
		}
	}
	return fields
}

// acrossPoints describes an intervention that a sweep varies, as it is at the last
// point. Its mark keeps only what holds at every point at which it happens.
func (r *Report) acrossPoints(first engine.Intervention, varied []string) (mark, string) {
	last := len(r.Plan.Points) - 1
	shown := first
	where := "the first point"
	if model, err := r.Plan.Model(last); err == nil {
		if i := slices.IndexFunc(model.Interventions, func(other mark) bool { return other.Name == first.Name }); i >= 0 {
			shown = model.Interventions[i]
			where = "the last point"
		}
	}
	const form = "The sweep varies \"%s\" of the intervention %s. At %s it %s, %s."
	line := fmt.Sprintf(form, strings.Join(varied, `" and "`), shown.Name, where, shown.Does, shown.When())
	if slices.Contains(varied, "lasts") {
		shown.Lasts = 0
	}
	if slices.Contains(varied, "every") || slices.Contains(varied, "until") {
		shown.Times = min(shown.Times, 1)
	}
	if slices.Contains(varied, "day") {
		shown.Times = 0
	}
	return shown, line
}

// newTimeChart returns a chart against the day, with the interventions marked by name.
func (r *Report) newTimeChart(y string) *chart { return newMarkedChart(y, r.marks) }

func newMarkedChart(y string, marks []mark) *chart {
	c := newChart("day", y)
	c.X.Tick.Marker = plot.TickerFunc(wholeTicks)
	c.marks = marks
	c.addMarks()
	return c
}

// addMarks draws the interventions over all that the chart has so far.
func (c *chart) addMarks() {
	c.Add(layer(func(canvas draw.Canvas, p *plot.Plot) { drawMarks(canvas, p, c.marks) }))
}

func drawMarks(canvas draw.Canvas, p *plot.Plot, marks []mark) {
	toX, _ := p.Transforms(&canvas)
	for _, m := range marks {
		drawnTo := canvas.Min.X - 100
		for day := range m.Days() {
			if float64(day) > p.X.Max {
				break
			}
			x := toX(max(float64(day), p.X.Min))
			if x-drawnTo < 4 {
				continue // lines any closer would hide the data
			}
			drawnTo = x
			band := vg.Rectangle{Min: vg.Point{X: x, Y: canvas.Min.Y}, Max: vg.Point{X: min(toX(float64(day+m.Lasts)), canvas.Max.X), Y: canvas.Max.Y}}
			canvas.SetColor(color.NRGBA{A: 0x10})
			canvas.Fill(band.Path())
			canvas.StrokeLine2(draw.LineStyle{Color: color.Gray{0x90}, Width: 0.6, Dashes: []vg.Length{2, 2}}, x, canvas.Min.Y, x, canvas.Max.Y)
		}
	}
}

// A markLabel names the interventions that begin at one place on a chart.
type markLabel struct {
	x     vg.Length
	names []string
}

// text gives as many of the names as fit a width, and counts the rest.
func (l markLabel) text(style draw.TextStyle, width vg.Length) string {
	if all := strings.Join(l.names, ", "); len(l.names) == 1 || style.Width(all) <= width {
		return folded(all, style, width, 1)
	}
	text := fmt.Sprintf("%d interventions", len(l.names))
	for shown := 1; shown < len(l.names); shown++ {
		longer := fmt.Sprintf("%s and %d more", strings.Join(l.names[:shown], ", "), len(l.names)-shown)
		if style.Width(longer) > width {
			break
		}
		text = longer
	}
	return text
}

// markLabels joins the names of marks that begin within some distance of each other.
func markLabels(area draw.Canvas, p *plot.Plot, marks []mark, within vg.Length) (labels []markLabel) {
	toX, _ := p.Transforms(&area)
	for _, m := range slices.SortedStableFunc(slices.Values(marks), func(a, b mark) int { return cmp.Compare(a.Day, b.Day) }) {
		if m.Times == 0 || float64(m.Day) > p.X.Max {
			continue
		}
		x := toX(max(float64(m.Day), p.X.Min))
		if labels == nil || x-labels[len(labels)-1].x > within {
			labels = append(labels, markLabel{x: x})
		}
		last := &labels[len(labels)-1]
		if !slices.Contains(last.names, m.Name) {
			last.names = append(last.names, m.Name)
		}
	}
	return labels
}

// A markName is a label that has found its place.
type markName struct {
	text           string
	x, left, right vg.Length
	row            int
}

// placeMarks gives each label the first row that has room for it, and returns how many rows that takes.
func placeMarks(labels []markLabel, area draw.Canvas, style draw.TextStyle) (placed []markName, rows int) {
	const gap = 3
	for _, label := range labels {
		name := markName{text: label.text(style, area.Size().X/2), x: label.x}
		width := style.Width(name.text)
		name.left = min(label.x, area.Max.X-width)
		name.right = name.left + width
		overlaps := func(other markName) bool {
			return other.row == name.row && other.left < name.right+gap && name.left < other.right+gap
		}
		for slices.ContainsFunc(placed, overlaps) {
			name.row++
		}
		placed = append(placed, name)
		rows = max(rows, name.row+1)
	}
	return placed, rows
}

// nameMarks names the interventions at the top of a canvas, and returns the rest of it for the chart.
// Where the names would pile up, neighbours share a label.
func nameMarks(canvas draw.Canvas, p *plot.Plot, marks []mark, style draw.TextStyle) draw.Canvas {
	const mostRows, height = 2, 8.5
	area := p.DataCanvas(canvas)
	var placed []markName
	rows := mostRows + 1
	for within := vg.Length(3); rows > mostRows; within *= 1.5 {
		placed, rows = placeMarks(markLabels(area, p, marks, within), area, style)
	}
	style.Color = color.Gray{0x50}
	for _, name := range placed {
		middle := canvas.Max.Y - height*(vg.Length(rows-name.row)-0.7)
		canvas.FillText(style, vg.Point{X: name.left, Y: middle}, name.text)
	}
	return draw.Crop(canvas, 0, 0, 0, -height*vg.Length(rows))
}
