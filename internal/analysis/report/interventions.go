package report

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/engine"
	"frobworld/internal/text/problem"
)

// A mark shows an intervention on a chart over time.
type mark = engine.Intervention

// interventions says what was done to the runs and when, and keeps the marks for the charts.
func (r *Report) interventions() {
	const most = 12
	var lines []string
	for _, intervention := range r.model.Interventions {
		line := fmt.Sprintf("%s %s, %s.", intervention.Name, intervention.Does, intervention.When())
		varied := r.variedFields(intervention.Name)
		if varied != nil {
			intervention, line = r.acrossPoints(intervention, varied)
		}
		lines = append(lines, line)
		r.marks = append(r.marks, intervention)
	}
	if extra := len(lines) - most; extra > 0 {
		lines = append(lines[:most], fmt.Sprintf("There are %d more in the preset below.", extra))
	}
	if lines != nil {
		r.doc.panel("What was done to the runs", strings.Join(lines, "\n"))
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
func (r *Report) newTimeChart(y string) *chart {
	c := newChart("day", y)
	c.X.Tick.Marker = plot.TickerFunc(wholeTicks)
	c.Add(layer(func(canvas draw.Canvas, p *plot.Plot) { drawMarks(canvas, p, r.marks) }))
	return c
}

func drawMarks(canvas draw.Canvas, p *plot.Plot, marks []mark) {
	toX, _ := p.Transforms(&canvas)
	labels := markLabels{canvas: canvas, style: p.X.Tick.Label}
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
			if day == m.Day {
				labels.draw(x, problem.Excerpt(m.Name))
			}
			drawnTo = x
			band := vg.Rectangle{Min: vg.Point{X: x, Y: canvas.Min.Y}, Max: vg.Point{X: min(toX(float64(day+m.Lasts)), canvas.Max.X), Y: canvas.Max.Y}}
			canvas.SetColor(color.NRGBA{A: 0x10})
			canvas.Fill(band.Path())
			canvas.StrokeLine2(draw.LineStyle{Color: color.Gray{0x90}, Width: 0.6, Dashes: []vg.Length{2, 2}}, x, canvas.Min.Y, x, canvas.Max.Y)
		}
	}
}

// markLabels puts each name in the highest of a few rows that has room for it.
type markLabels struct {
	canvas draw.Canvas
	style  draw.TextStyle
	taken  []vg.Rectangle
}

func (l *markLabels) draw(x vg.Length, name string) {
	const rows, height = 5, 9
	style := l.style
	style.Font.Size = 7.5
	style.Color = color.Gray{0x50}
	style.XAlign = draw.XLeft
	style.YAlign = draw.YTop
	width := style.Width(name) + 2
	left := x + 2
	if left+width > l.canvas.Max.X {
		left = x - width
	}
	for row := range rows {
		top := l.canvas.Max.Y - vg.Length(row)*height
		place := vg.Rectangle{Min: vg.Point{X: left, Y: top - height}, Max: vg.Point{X: left + width, Y: top}}
		overlaps := func(other vg.Rectangle) bool {
			return other.Max.Y == top && other.Min.X < place.Max.X && left < other.Max.X
		}
		if !slices.ContainsFunc(l.taken, overlaps) {
			l.taken = append(l.taken, place)
			l.canvas.FillText(style, vg.Point{X: left, Y: top}, name)
			return
		}
	}
}
