package screen

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/viz/internal/widget"
)

// A timeChart is lines against the day.
type timeChart struct {
	axis   string
	lines  []line
	own    samples
	others []samples // of other runs, which are drawn faintly

	stacked bool  // the lines are shares of a whole, and are drawn as bands, one on top of another
	window  int64 // if not 0, each value is a mean over so many days before it

	read func(sample int) []string // if not nil, it reads a sample out in place of the lines' labels
}

// A line is one thing that a time chart follows.
type line struct {
	label  string
	column string // its heading in a CSV file
	colour color.RGBA
	right  bool // it is so much larger or smaller than the first that it has a scale of its own
}

// samples are the values of a chart's lines in one run.
type samples struct {
	label  string // of another run
	dashed bool
	days   []int64
	values [][]float64 // by line, and then as days; NaN where there is none
}

// upTo returns how many of the samples are of a day or before it.
func (r *samples) upTo(day int64) int {
	n, _ := slices.BinarySearch(r.days, day+1)
	return n
}

// nearest returns the sample that is nearest to a day, or -1 if that is outside the run.
func (r *samples) nearest(day int64) int {
	n := r.upTo(day)
	if n == 0 || day > r.days[len(r.days)-1] {
		return -1
	}
	if n < len(r.days) && r.days[n]-day < day-r.days[n-1] {
		return n
	}
	return n - 1
}

func (t *timeChart) runs() []samples { return append([]samples{t.own}, t.others...) }

func (t *timeChart) lastDay() int64 {
	var last int64
	for _, r := range t.runs() {
		if len(r.days) > 0 {
			last = max(last, r.days[len(r.days)-1])
		}
	}
	return last
}

// steps is how many grid lines a chart has room for.
func steps(b paint.Box) int { return min(max(int((b.H-38)/17), 2), 6) }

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
	var lines []line
	for i, l := range t.lines {
		if l.right == right {
			lines = append(lines, l)
			for _, r := range t.runs() {
				series = append(series, r.values[i])
			}
		}
	}
	axis := valueAxis(t.axis, series, steps)
	if len(lines) == 1 && len(t.lines) > 1 {
		axis.Label = lines[0].label
		axis.Colour = lines[0].colour
	}
	return axis
}

// plots draws the axes, and returns the plot on which each line is drawn.
func (t *timeChart) plots(s *Screen, b paint.Box) (main widget.Plot, byLine []widget.Plot) {
	days := s.frame.Model.Days
	last := max(t.lastDay(), min(days, 100))
	x := widget.NewWholeAxis("day", 0, float64(last), min(max(int(b.W/52), 2), 10))
	x.Max = min(x.Max, float64(max(days, last)))
	var second widget.Plot
	switch {
	case t.stacked:
		main = s.Axes(b, x, valueAxis(t.axis, t.own.stack(), steps(b)))
	case slices.ContainsFunc(t.lines, func(l line) bool { return l.right }):
		main, second = s.TwinAxes(b, x, t.scale(false, steps(b)), t.scale(true, steps(b)))
	default:
		main = s.Axes(b, x, t.scale(false, steps(b)))
	}
	for _, l := range t.lines {
		if l.right {
			byLine = append(byLine, second)
		} else {
			byLine = append(byLine, main)
		}
	}
	return main, byLine
}

// stack returns the edges of the bands, from the floor upward.
func (r *samples) stack() [][]float64 {
	edges := [][]float64{make([]float64, len(r.days))}
	for i, values := range r.values {
		edge := slices.Clone(edges[i])
		for j, value := range values {
			edge[j] = math.Round((edge[j]+value)*1e9) / 1e9 // so that shares add up to the whole, and no more
		}
		edges = append(edges, edge)
	}
	return edges
}

func (t *timeChart) draw(s *Screen, c card) {
	t.drawKey(s, &c, t.own.upTo(s.frame.Status.Day)-1)
	t.drawPlot(s, c)
}

func (t *timeChart) drawPlot(s *Screen, c card) {
	today := s.frame.Status.Day
	past := t.own.upTo(today)
	plot, plots := t.plots(s, c.body)
	if t.stacked {
		edges := t.own.stack()
		for i, l := range t.lines {
			s.Area(plot, t.own.days, edges[i], edges[i+1], l.colour)
		}
	} else {
		s.marks(plot)
		const roomForNames = 120 // in a row of small charts, the first speaks for all
		if plot.H >= roomForNames || c.name == slotName(0) {
			t.nameOthers(s, plots)
		}
		t.drawLines(s, plots, past)
	}
	if past < len(t.own.days) {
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
	for i, l := range t.lines {
		for _, other := range t.others {
			s.Curve(plots[i], other.days, other.values[i], widget.Stroke{Width: 1.2, Colour: s.faint(l.colour, other.dashed), Dashed: other.dashed})
		}
		s.Curve(plots[i], t.own.days[now:], t.own.values[i][now:], widget.Stroke{Width: 1.6, Colour: paint.Mix(s.Panel, l.colour, 0.62)})
	}
	for i, l := range slices.Backward(t.lines) {
		s.Curve(plots[i], t.own.days[:past], t.own.values[i][:past], widget.Stroke{Width: 1.8, Colour: l.colour})
	}
}

// nameOthers writes each other run's label by the end of its first line, or as near to that as there is room.
func (t *timeChart) nameOthers(s *Screen, plots []widget.Plot) {
	const height = 13
	var taken []paint.Box
	for _, other := range t.others {
		if len(plots) == 0 {
			return
		}
		plot := plots[0]
		end := len(other.days) - 1
		for end >= 0 && math.IsNaN(other.values[0][end]) {
			end--
		}
		if end < 0 {
			continue
		}
		at := plot.At(float64(other.days[end]), other.values[0][end])
		place := paint.Box{W: min(s.Width(other.label, paint.Small)+4, plot.W), H: height}
		place.X = min(at.X+2, plot.Right()-place.W)
		wanted := max(at.Y-height-2, plot.Box.Y)
		for _, rows := range []float64{0, -1, 1, -2, 2} {
			place.Y = wanted + rows*height
			if place.Y >= plot.Box.Y && place.Bottom() <= plot.Bottom() && !slices.ContainsFunc(taken, place.Overlaps) {
				taken = append(taken, place)
				s.Text(place, other.label, paint.Small, paint.Centre, s.Muted)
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
	day := min(int64(math.Round(plot.XAt(s.Pointer))), t.lastDay())
	own := t.own.nearest(day)
	if own >= 0 {
		day = t.own.days[own]
	}
	s.Fill(paint.Box{X: plot.At(float64(day), 0).X, Y: plot.Box.Y, W: s.Hairline(), H: plot.H}, s.Muted)
	for i, l := range t.lines {
		if own >= 0 && !t.stacked && !math.IsNaN(t.own.values[i][own]) {
			s.Shape(engine.Disc, plots[i].At(float64(day), t.own.values[i][own]), 3, l.colour)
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
	if t.window > 1 {
		rows[0] += fmt.Sprintf(" (%s, over the last %s days)", t.axis, paint.Commas(t.window))
	}
	rows = append(rows, t.readings(t.own, day)...)
	for _, other := range t.others {
		if readings := t.readings(other, day); readings != nil {
			rows = append(rows, capital(other.label)+": "+strings.Join(readings, ", "))
		}
	}
	return strings.Join(rows, "\n")
}

func (t *timeChart) readings(r samples, day int64) []string {
	var readings []string
	sample := r.nearest(day)
	if sample >= 0 && t.read != nil {
		return t.read(sample)
	}
	for i, l := range t.lines {
		if sample >= 0 && !math.IsNaN(r.values[i][sample]) {
			readings = append(readings, l.label+" "+reading(r.values[i][sample]))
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
	for _, l := range t.lines {
		headings = append(headings, l.column)
	}
	if t.window > 0 {
		headings = append(headings, "mean_over_days")
	}
	rows := [][]string{headings}
	runs := t.runs()
	runs[0].label = ownRun
	for _, r := range runs {
		for sample, day := range r.days {
			row := []string{r.label, fmt.Sprint(day)}
			for _, values := range r.values {
				row = append(row, cell(values[sample]))
			}
			if t.window > 0 {
				row = append(row, fmt.Sprint(t.window))
			}
			rows = append(rows, row)
		}
	}
	return rows
}
