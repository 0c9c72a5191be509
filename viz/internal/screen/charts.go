package screen

import (
	"image/color"
	"math"
	"slices"
	"sort"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/run"
	"frobworld/viz/internal/widget"
)

// charts draws the model's charts and the histogram, side by side.
func (s *Screen) charts(row paint.Box) {
	const gap, mostCharts = 8, 4
	charts := s.frame.Model.Charts[:min(len(s.frame.Model.Charts), mostCharts)]
	count := float64(len(charts))
	if s.frame.Survey.Counts != nil {
		count++
	}
	width := (row.W - gap*(count-1)) / count
	card := func() paint.Box {
		b := row.CutLeft(width)
		row.CutLeft(gap)
		s.Rounded(b, 6, s.Panel)
		return b.Inset(10, 6)
	}
	for _, chart := range charts {
		s.chart(card(), chart)
	}
	if s.frame.Survey.Counts != nil {
		s.histogram(card())
	}
}

func (s *Screen) chart(b paint.Box, chart engine.Chart) {
	f := s.frame
	title := b.CutTop(20)
	s.Flow(&title, chart.Title, paint.Bold, s.Ink, 10)
	colours := s.lineColours(f.Model, chart)
	s.chartKey(&b, title, chart, colours)

	x, y := s.chartAxes(chart, b)
	plot := s.Axes(b, x, y)
	s.marks(plot)
	// What lies beyond the present day, after a rewind, is drawn dimmer.
	past := sort.Search(len(f.Curves.Days), func(i int) bool { return f.Curves.Days[i] > f.Status.Day })
	for i, name := range chart.Metrics {
		for _, other := range f.Others {
			s.Curve(plot, other.Curves.Days, other.Curves.Values[name], 1.2, paint.Mix(s.Panel, colours[i], 0.4))
		}
		values := f.Curves.Values[name]
		s.Curve(plot, f.Curves.Days[past-1:], values[past-1:], 1.6, paint.Mix(s.Panel, colours[i], 0.62))
	}
	for i, name := range slices.Backward(chart.Metrics) {
		s.Curve(plot, f.Curves.Days[:past], f.Curves.Values[name][:past], 1.8, colours[i])
	}
	s.markNames(plot)
	if past < len(f.Curves.Days) {
		s.Fill(paint.Box{X: plot.At(float64(f.Status.Day), 0).X, Y: plot.Box.Y, W: 1, H: plot.H}, s.Ink)
	}
}

// chartKey names the lines, with their present values if there is room: beside
// the title if they fit there, and otherwise on a line cut from the chart.
func (s *Screen) chartKey(b *paint.Box, title paint.Box, chart engine.Chart, colours []color.RGBA) {
	f := s.frame
	labels := make([]string, len(chart.Metrics))
	values := make([]string, len(chart.Metrics))
	width := 0.0
	for i, name := range chart.Metrics {
		metric := f.Model.Metric(name)
		if value, ok := f.Metrics[metric].Float(); ok {
			values[i] = " " + paint.Short(value)
		}
		labels[i] = f.Model.Metrics[metric].Label
		width += s.Width(labels[i], paint.Small) + 19
	}
	if len(labels) == 1 {
		s.Text(title, values[0], paint.Bold, paint.Right, colours[0])
		return
	}
	const valueWidth = 30
	width += valueWidth * float64(len(labels))
	if width > title.W {
		title = b.CutTop(16)
	}
	if width > title.W {
		clear(values)
	}
	for i := range labels {
		s.Rounded(title.CutLeft(9).Middle(9, 4), 2, colours[i])
		title.CutLeft(3)
		s.Flow(&title, labels[i]+values[i], paint.Small, s.Ink, 7)
	}
}

// lineColours gives a line the colour of the group or category that it is named after.
func (s *Screen) lineColours(model *engine.Model, chart engine.Chart) []color.RGBA {
	colours := make([]color.RGBA, len(chart.Metrics))
	for i, name := range chart.Metrics {
		label := model.Metrics[model.Metric(name)].Label
		colours[i] = s.Series(i)
		for _, group := range model.Groups {
			if group.Count == name || group.Name == label {
				colours[i] = s.Legible(group.Color)
			}
		}
		for _, trait := range model.Traits {
			if level := slices.Index(trait.Levels, label); level >= 0 {
				colours[i] = s.Series(level)
			}
		}
		for spare := 0; slices.Contains(colours[:i], colours[i]) && spare <= i; spare++ {
			colours[i] = s.Series(spare)
		}
	}
	return colours
}

func (s *Screen) chartAxes(chart engine.Chart, b paint.Box) (x, y widget.Axis) {
	low := math.Inf(1)
	high := 0.0
	last := float64(min(s.frame.Model.Days, 100))
	all := []*run.Curves{s.frame.Curves}
	for _, other := range s.frame.Others {
		all = append(all, other.Curves)
	}
	for _, curves := range all {
		last = max(last, float64(curves.Days[len(curves.Days)-1]))
		for _, name := range chart.Metrics {
			for _, value := range curves.Values[name] {
				if value > high {
					high = value
				}
				if value < low {
					low = value
				}
			}
		}
	}
	if low > 0 && (low < high/3 || low >= high) {
		low = 0 // only lines that keep well clear of 0 get an axis that leaves it out
	}
	x = widget.NewAxis("day", 0, last, max(int(b.W/48), 2))
	x.Max = min(x.Max, max(float64(s.frame.Model.Days), last))
	return x, widget.NewAxis(chart.Axis, low, high, steps(b))
}

// steps is how many grid lines a chart has room for.
func steps(b paint.Box) int { return min(max(int((b.H-38)/15), 2), 6) }

func (s *Screen) histogram(b paint.Box) {
	survey := &s.frame.Survey
	s.Text(b.CutTop(20), "Spread of "+survey.Label, paint.Bold, paint.Left, s.Ink)
	x := widget.Axis{Label: survey.Caption(), Min: survey.Min - 0.5, Max: survey.Min - 0.5 + survey.BinWidth*float64(len(survey.Counts))}
	x.Step = max(paint.Step((x.Max-x.Min)/max(b.W/40, 2)), 1)
	if survey.Levels != nil {
		x.Step = math.Inf(1) // each bar has its name instead
	}
	plot := s.Axes(b, x, widget.NewAxis("count", 0, float64(max(slices.Max(survey.Counts), 4)), min(steps(b), 4)))
	for i, count := range survey.Counts {
		start := survey.Min + survey.BinWidth*float64(i)
		from, to := plot.At(start-0.5, float64(count)), plot.At(start-0.5+survey.BinWidth, 0)
		if survey.Levels != nil && len(survey.Levels) == len(survey.Counts) {
			s.Text(paint.Box{X: from.X, Y: to.Y + 3, W: to.X - from.X, H: 13}, survey.Levels[i], paint.Small, paint.Centre, s.Muted)
		}
		if count > 0 {
			from.Y = min(from.Y, to.Y-1)
			bar := paint.Box{X: from.X, Y: from.Y, W: max(to.X-from.X-1, 1), H: to.Y - from.Y}
			s.Fill(bar, survey.Colour(&s.Theme, start+(survey.BinWidth-1)/2))
		}
	}
}
