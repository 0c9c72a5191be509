package screen

import (
	"cmp"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player/show"
	"frobworld/viz/internal/widget"
)

// A phasePlot draws the second line of a time chart against the first. Predator and prey go round in loops.
type phasePlot struct{ *timeChart }

// phaseCharts plots each population against its food, and each species against each rival.
// It returns apart those in which the food is a population too.
func (s *Screen) phaseCharts() (predatorAndPrey, others []chart) {
	model := s.frame.Model
	for _, eater := range model.Populations {
		isPrey := func(p engine.Population) bool { return p.Count == eater.Food }
		if slices.ContainsFunc(model.Populations, isPrey) {
			predatorAndPrey = append(predatorAndPrey, s.phaseChart(eater.Food, eater.Count))
		} else if eater.Food != "" && !slices.Contains(model.Lacks, eater.Food) {
			others = append(others, s.phaseChart(eater.Food, eater.Count))
		}
	}
	const mostSpecies = 4 // the pairs of any more would swamp the menu
	species := model.Species[:min(len(model.Species), mostSpecies)]
	for i, first := range species {
		for _, second := range species[i+1:] {
			others = append(others, s.phaseChart(first, second))
		}
	}
	return predatorAndPrey, others
}

func (s *Screen) phaseChart(x, y string) chart {
	labels := []string{s.standaloneLabel(x), s.standaloneLabel(y)}
	return chart{title: explain.Capital(labels[1]) + " against " + labels[0], figure: func() figure {
		t := &timeChart{Chart: show.MetricChart(s.frame, &s.Theme, "", []string{x, y})}
		for i, label := range labels {
			t.Lines[i].Label = label
		}
		return phasePlot{t}
	}}
}

// standaloneLabel names a metric briefly, where no chart's title helps.
func (s *Screen) standaloneLabel(name string) string {
	model := s.frame.Model
	for _, population := range model.Populations {
		if population.Count == name {
			return population.Name
		}
	}
	return cmp.Or(model.Metrics[model.Metric(name)].Label, name)
}

func (p phasePlot) axis(i, steps int) widget.Axis {
	var series [][]float64
	for _, r := range p.Runs() {
		series = append(series, r.Values[i])
	}
	axis := valueAxis(p.Lines[i].Label, series, steps)
	axis.Colour = p.Lines[i].Colour
	return axis
}

// placeOf returns where a sample is drawn, if it has both values.
func placeOf(plot widget.Plot, r show.Samples, i int) (paint.Point, bool) {
	at := plot.At(r.Values[0][i], r.Values[1][i])
	return at, !math.IsNaN(at.X + at.Y)
}

// drawPath joins the samples of a run in their order. Steps too short to see are drawn as one.
func drawPath(s *Screen, plot widget.Plot, r show.Samples, from, to int, stroke func(i int) widget.Stroke) {
	var last paint.Point
	started := false
	for i := from; i < to; i++ {
		at, ok := placeOf(plot, r, i)
		if ok && started {
			if i < to-1 && math.Abs(at.X-last.X)+math.Abs(at.Y-last.Y) < 2 {
				continue
			}
			s.Segment(last, at, stroke(i))
		}
		last = at
		started = ok
	}
}

func (p phasePlot) draw(s *Screen, c card) {
	plot := s.Axes(c.body, p.axis(0, min(max(int(c.body.W/56), 2), 8)), p.axis(1, gridSteps(c.body)))
	for _, other := range p.Others {
		stroke := widget.Stroke{Width: 1, Colour: s.faint(s.Muted, other.Dashed), Dashed: other.Dashed}
		drawPath(s, plot, other, 0, len(other.Days), func(int) widget.Stroke { return stroke })
	}
	past := p.Own.UpTo(s.frame.Status.Day)
	faded := paint.Mix(s.Panel, s.Accent, 0.45)
	drawPath(s, plot, p.Own, max(past-1, 0), len(p.Own.Days), func(int) widget.Stroke { return widget.Stroke{Width: 1, Colour: s.Rule} })
	// The path grows stronger toward the present, which shows the way that it turns.
	drawPath(s, plot, p.Own, 0, past, func(i int) widget.Stroke {
		recency := math.Pow(float64(i+1)/float64(past), 3)
		return widget.Stroke{Width: 1.1 + 0.7*recency, Colour: paint.Mix(faded, s.Accent, recency)}
	})
	if past > 0 {
		if at, ok := placeOf(plot, p.Own, past-1); ok {
			s.Shape(engine.Disc, at, 3.5, s.Ink)
		}
	}
	const hint = "the dot is today"
	if s.Width(hint, paint.Small) < c.header.W {
		s.Text(c.header, hint, paint.Small, paint.Right, s.Muted)
	}
	p.point(s, c.name, plot)
}

// point reads out the sample that is nearest to the pointer, and goes to its day on a click.
func (p phasePlot) point(s *Screen, name string, plot widget.Plot) {
	s.Places[name] = plot.Box
	if !s.Hovers(plot.Box) {
		return
	}
	nearest := -1
	least := math.Inf(1)
	for i := range p.Own.Days {
		at, ok := placeOf(plot, p.Own, i)
		if distance := math.Hypot(at.X-s.Pointer.X, at.Y-s.Pointer.Y); ok && distance < least {
			nearest = i
			least = distance
		}
	}
	if nearest < 0 {
		return
	}
	at, _ := placeOf(plot, p.Own, nearest)
	s.Ring(at, 4.5, 1.5, s.Ink)
	day := p.Own.Days[nearest]
	s.TipBeside(paint.Box{X: s.Pointer.X, Y: s.Pointer.Y}.Middle(16, 16), p.readout(day)+"\n"+clickToGo)
	if s.Clicked(name, plot.Box) {
		s.goTo(day)
	}
}
