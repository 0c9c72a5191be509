package screen

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/player/show"
	"frobworld/viz/internal/widget"
)

// A timeChart is lines against the day.
type timeChart struct {
	show.Chart

	stacked bool // the lines are shares of a whole, and are drawn as bands, one on top of another

	read func(sample int) []string // if not nil, it reads a sample out in place of the lines' labels
}

// timeCharts are the slots' charts for some of those that a frame offers.
func (s *Screen) timeCharts(offers []show.Offer) []chart {
	var charts []chart
	for _, offer := range offers {
		charts = append(charts, chart{title: offer.Title, figure: func() figure { return &timeChart{Chart: offer.Chart(&s.Theme)} }})
	}
	return charts
}

// gridSteps is how many grid lines a chart has room for.
func gridSteps(b paint.Box) int { return min(max(int((b.H-38)/17), 2), 6) }

// valueAxis covers some series of values. If they are all whole, so are its ticks.
func valueAxis(label string, series [][]float64, steps int) widget.Axis {
	low := math.Inf(1)
	high := 0.0
	whole := true
	for _, values := range series {
		for _, value := range values {
			if value > high {
				high = value
			}
			if value < low {
				low = value
			}
			if value > math.Floor(value) {
				whole = false
			}
		}
	}
	if low > 0 && (low < high/3 || low >= high) {
		low = 0 // only lines that keep well clear of 0 get an axis that leaves it out
	}
	if whole {
		return widget.NewWholeAxis(label, low, high, steps)
	}
	return widget.NewAxis(label, low, high, steps)
}

// scale returns the axis of the lines at one side. If there are two scales, each names its lines.
func (t *timeChart) scale(right bool, steps int) widget.Axis {
	var series [][]float64
	var lines []show.Line
	for i, l := range t.Lines {
		if l.Right == right {
			lines = append(lines, l)
			for _, r := range t.Runs() {
				series = append(series, r.Values[i])
			}
		}
	}
	axis := valueAxis(t.Axis, series, steps)
	if len(lines) == 1 && len(t.Lines) > 1 {
		axis.Label = lines[0].Label
		axis.Colour = lines[0].Colour
	}
	return axis
}

// plots draws the axes, and returns the plot on which each line is drawn.
func (t *timeChart) plots(s *Screen, b paint.Box) (main widget.Plot, byLine []widget.Plot) {
	days := s.frame.Model.Days
	first := t.FirstDay()
	last := max(t.LastDay(), min(days, first+100))
	tickWidth := 52.0
	if first > last/2 { // only all their digits tell such days apart
		tickWidth = max(tickWidth, 1.5*s.Width(paint.Commas(last), paint.Small))
		b.CutRight(tickWidth / 8) // for the last of them
	}
	x := widget.NewWholeAxis("day", float64(first), float64(last), min(max(int(b.W/tickWidth), 2), 10))
	x.Max = min(x.Max, float64(max(days, last)))
	var second widget.Plot
	switch {
	case t.stacked:
		main = s.Axes(b, x, valueAxis(t.Axis, stack(t.Own), gridSteps(b)))
	case slices.ContainsFunc(t.Lines, func(l show.Line) bool { return l.Right }):
		main, second = s.TwinAxes(b, x, t.scale(false, gridSteps(b)), t.scale(true, gridSteps(b)))
	default:
		main = s.Axes(b, x, t.scale(false, gridSteps(b)))
	}
	for _, l := range t.Lines {
		if l.Right {
			byLine = append(byLine, second)
		} else {
			byLine = append(byLine, main)
		}
	}
	return main, byLine
}

// stack returns the edges of the bands, from the floor upward.
func stack(r show.Samples) [][]float64 {
	edges := [][]float64{make([]float64, len(r.Days))}
	for i, values := range r.Values {
		edge := slices.Clone(edges[i])
		for j, value := range values {
			edge[j] = math.Round((edge[j]+value)*1e9) / 1e9 // so that shares add up to the whole, and no more
		}
		edges = append(edges, edge)
	}
	return edges
}

func (t *timeChart) draw(s *Screen, c card) {
	t.drawKey(s, &c, t.Own.UpTo(s.frame.Status.Day)-1)
	t.drawPlot(s, c)
}

func (t *timeChart) drawPlot(s *Screen, c card) {
	today := s.frame.Status.Day
	past := t.Own.UpTo(today)
	plot, plots := t.plots(s, c.body)
	if t.stacked {
		edges := stack(t.Own)
		for i, l := range t.Lines {
			s.Area(plot, t.Own.Days, edges[i], edges[i+1], l.Colour)
		}
	} else {
		s.marks(plot)
		const roomForNames = 120 // in a row of small charts, the first speaks for all
		if plot.H >= roomForNames || c.name == slotName(0) {
			t.nameOthers(s, plots)
		}
		t.drawLines(s, plots, past)
	}
	if past < len(t.Own.Days) {
		s.Fill(paint.Box{X: plot.At(float64(today), 0).X, Y: plot.Box.Y, W: s.Hairline(), H: plot.H}, s.Ink)
	}
	t.point(s, c.name, plot, plots)
	s.markNames(plot)
}

// faint is the colour of a line in another run.
func (s *Screen) faint(colour color.RGBA, dashed bool) color.RGBA {
	if dashed {
		return paint.Mix(s.Panel, colour, 0.7)
	}
	return paint.Mix(s.Panel, colour, 0.4)
}

// drawLines draws what lies beyond the present day, after a rewind, dimmer than the past.
func (t *timeChart) drawLines(s *Screen, plots []widget.Plot, past int) {
	now := max(past-1, 0)
	for i, l := range t.Lines {
		for _, other := range t.Others {
			stroke := widget.Stroke{Width: 1.2, Colour: s.faint(l.Colour, other.Dashed), Dashed: other.Dashed}
			s.Curve(plots[i], other.Days, other.Values[i], stroke)
		}
		s.Curve(plots[i], t.Own.Days[now:], t.Own.Values[i][now:], widget.Stroke{Width: 1.6, Colour: paint.Mix(s.Panel, l.Colour, 0.62)})
	}
	for i, l := range slices.Backward(t.Lines) {
		s.Curve(plots[i], t.Own.Days[:past], t.Own.Values[i][:past], widget.Stroke{Width: 1.8, Colour: l.Colour})
	}
}

// nameOthers writes each other run's label by the end of its first line, or as near to that as there is room.
func (t *timeChart) nameOthers(s *Screen, plots []widget.Plot) {
	const height = 13
	if len(plots) == 0 {
		return
	}
	plot := plots[0]
	var taken []paint.Box
	for _, other := range t.Others {
		end := len(other.Days) - 1
		for end >= 0 && math.IsNaN(other.Values[0][end]) {
			end--
		}
		if end < 0 {
			continue
		}
		at := plot.At(float64(other.Days[end]), other.Values[0][end])
		place := paint.Box{W: min(s.Width(other.Label, paint.Small)+4, plot.W), H: height}
		place.X = min(at.X+2, plot.Right()-place.W)
		wanted := max(at.Y-height-2, plot.Box.Y)
		for _, rows := range []float64{0, -1, 1, -2, 2} {
			place.Y = wanted + rows*height
			if place.Y >= plot.Box.Y && place.Bottom() <= plot.Bottom() && !slices.ContainsFunc(taken, place.Overlaps) {
				taken = append(taken, place)
				s.Text(place, other.Label, paint.Small, paint.Centre, s.Muted)
				break
			}
		}
	}
}

// point reads out the values under the pointer, and goes to their day on a click.
func (t *timeChart) point(s *Screen, name string, plot widget.Plot, plots []widget.Plot) {
	s.Places[name] = plot.Box
	if !s.Hovers(plot.Box) {
		return
	}
	day := min(int64(math.Round(plot.XAt(s.Pointer))), t.LastDay())
	own := t.Own.Nearest(day)
	if own >= 0 {
		day = t.Own.Days[own]
	}
	s.Fill(paint.Box{X: plot.At(float64(day), 0).X, Y: plot.Box.Y, W: s.Hairline(), H: plot.H}, s.Muted)
	for i, l := range t.Lines {
		if own >= 0 && !t.stacked && !math.IsNaN(t.Own.Values[i][own]) {
			s.Shape(engine.Disc, plots[i].At(float64(day), t.Own.Values[i][own]), 3, l.Colour)
		}
	}
	s.TipBeside(paint.Box{X: s.Pointer.X - 1, Y: plot.Box.Y, W: 2, H: plot.H}, t.readout(day)+"\n"+clickToGo)
	if s.Clicked(name, plot.Box) {
		s.goTo(day)
	}
}

const clickToGo = "Click to go to this day."

func (s *Screen) goTo(day int64) { s.remote.Do(func(p *player.Player) { p.GoTo(day) }) }

// readout gives a line for each of the run's values on a day, and then one for each other run.
func (t *timeChart) readout(day int64) string {
	rows := []string{"Day " + paint.Commas(day)}
	if t.Window > 1 {
		rows[0] += fmt.Sprintf(" (%s, over the last %s days)", t.Axis, paint.Commas(t.Window))
	}
	rows = append(rows, t.readings(t.Own, day)...)
	for _, other := range t.Others {
		if readings := t.readings(other, day); readings != nil {
			rows = append(rows, explain.Capital(other.Label)+": "+strings.Join(readings, ", "))
		}
	}
	return strings.Join(rows, "\n")
}

func (t *timeChart) readings(r show.Samples, day int64) []string {
	var readings []string
	sample := r.Nearest(day)
	if sample >= 0 && t.read != nil {
		return t.read(sample)
	}
	for i, l := range t.Lines {
		if sample >= 0 && !math.IsNaN(r.Values[i][sample]) {
			readings = append(readings, l.Label+" "+reading(r.Values[i][sample]))
		}
	}
	return readings
}

// reading writes a value more exactly than an axis can show it.
func reading(x float64) string {
	if x == math.Floor(x) || math.Abs(x) >= 1000 {
		return paint.Commas(int64(math.Round(x)))
	}
	if math.Abs(x) < 1 {
		return cell(math.Round(x*1e4) / 1e4)
	}
	return cell(math.Round(x*100) / 100)
}

// ownRun labels the rows of the run itself in a CSV file.
const ownRun = "this run"

func (t *timeChart) table() [][]string {
	headings := []string{"run", "day"}
	for _, l := range t.Lines {
		headings = append(headings, l.Column)
	}
	if t.Window > 0 {
		headings = append(headings, "mean_over_days")
	}
	rows := [][]string{headings}
	runs := t.Runs()
	runs[0].Label = ownRun
	for _, r := range runs {
		for sample, day := range r.Days {
			row := []string{r.Label, fmt.Sprint(day)}
			for _, values := range r.Values {
				row = append(row, cell(values[sample]))
			}
			if t.Window > 0 {
				row = append(row, fmt.Sprint(t.Window))
			}
			rows = append(rows, row)
		}
	}
	return rows
}
