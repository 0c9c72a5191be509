package screen

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// An answer is what one side of a trial says to one question.
type answer struct {
	text, detail string
	value        float64
	interval     stats.Interval
	hasInterval  bool
}

// answers draws Q1 and Q2, with a column for each side.
func (s *Screen) answers(b *paint.Box, t *player.Trial) {
	model := t.Sides[len(t.Sides)-1].Model
	if len(t.Sides) > 1 {
		line := b.CutTop(18)
		s.Text(line.CutLeft(line.W/2), "Baseline", paint.Bold, paint.Left, s.Ink)
		s.Text(line, "Changed", paint.Bold, paint.Left, s.Accent)
	}
	each := func(ask func(side *player.Side) answer) (all []answer) {
		for i := range t.Sides {
			all = append(all, ask(&t.Sides[i]))
		}
		return all
	}
	q1 := "Q1: survived " + paint.Commas(model.Days) + " days"
	if t.Sides[0].Model.Days != model.Days {
		q1 = fmt.Sprintf("Q1: survived %s and %s days", paint.Commas(t.Sides[0].Model.Days), paint.Commas(model.Days))
	}
	s.question(b, q1, each(survival), stats.Interval{High: 1})
	for _, name := range model.Headline {
		metric := model.Metrics[model.Metric(name)]
		label := "Q2: " + explain.Label(metric)
		if metric.Unit != "" {
			label += " (" + metric.Unit + ")"
		}
		means := each(func(side *player.Side) answer { return meanOf(side, name) })
		s.question(b, label, means, spanOf(means))
	}
	for i := range t.Sides {
		s.remarks(b, t, i)
	}
}

func survival(side *player.Side) answer {
	t := &side.Tally
	switch {
	case side.Model.Futile != "":
		return answer{text: "none can"}
	case t.Runs == 0:
		return answer{text: "not known"}
	}
	interval := stats.Wilson(t.Survivors, t.Runs)
	return answer{
		text:   fmt.Sprintf("%d of %d", t.Survivors, t.Runs),
		detail: fmt.Sprintf("%.0f%% to %.0f%%", 100*interval.Low, 100*interval.High),
		value:  float64(t.Survivors) / float64(t.Runs), interval: interval, hasInterval: true,
	}
}

func meanOf(side *player.Side, metric string) answer {
	at := slices.Index(side.Model.Headline, metric)
	if at < 0 || side.Tally.Runs == 0 {
		return answer{text: "not known"}
	}
	m := side.Tally.Headline[at]
	switch m.N {
	case 0:
		return answer{text: "no survivor"}
	case 1:
		return answer{text: stats.Figure(m.Mean), detail: "from one survivor"}
	}
	a := answer{text: fmt.Sprintf("%s, sd %s", stats.Figure(m.Mean), stats.Figure(m.SD())), value: m.Mean}
	a.interval, a.hasInterval = m.Interval()
	a.detail = stats.Figure(a.interval.Low) + " to " + stats.Figure(a.interval.High)
	if !a.hasInterval {
		a.detail = "no sound interval"
	}
	return a
}

// spanOf returns a scale that holds the intervals of some answers.
func spanOf(answers []answer) stats.Interval {
	span := stats.Interval{Low: math.Inf(1), High: math.Inf(-1)}
	for _, a := range answers {
		if a.hasInterval {
			span = stats.Interval{Low: min(span.Low, a.interval.Low), High: max(span.High, a.interval.High)}
		}
	}
	return span
}

// question draws the answers side by side. Below them, their intervals lie on one scale, so that an overlap shows.
func (s *Screen) question(b *paint.Box, label string, answers []answer, scale stats.Interval) {
	b.CutTop(4)
	head := b.CutTop(17)
	s.tipTerms(head, label)
	s.Text(head, label, paint.Small, paint.Left, s.Muted)
	cells := b.CutTop(32)
	width := cells.W / float64(len(answers))
	inks := []color.RGBA{s.Ink, s.Accent}
	for i, a := range answers {
		cell := cells.CutLeft(width)
		s.Text(cell.CutTop(17), a.text, paint.Bold, paint.Left, inks[i])
		s.Text(cell, a.detail, paint.Small, paint.Left, s.Ink)
	}
	if len(answers) < 2 || !answers[0].hasInterval || !answers[1].hasInterval || scale.Low >= scale.High {
		return
	}
	b.CutTop(2)
	for i, ink := range inks {
		track := b.CutTop(7).Inset(4, 0)
		at := func(x float64) paint.Point {
			return paint.Point{X: track.X + track.W*(x-scale.Low)/(scale.High-scale.Low), Y: track.Centre().Y}
		}
		a := answers[i]
		s.Line(at(scale.Low), at(scale.High), 1, s.Rule)
		s.Line(at(a.interval.Low), at(a.interval.High), 2.5, ink)
		s.Shape(engine.Disc, at(a.value), 3.5, ink)
	}
}

// remarks says what else there is to know of a side's runs.
func (s *Screen) remarks(b *paint.Box, t *player.Trial, side int) {
	prefix := ""
	if len(t.Sides) > 1 {
		prefix = []string{"Baseline: ", "Changed: "}[side]
	}
	for _, line := range remarksOn(&t.Sides[side].Tally) {
		b.CutTop(4)
		s.Paragraph(b, prefix+line, paint.Small, s.Muted)
	}
}

func remarksOn(t *summary.Tally) []string {
	lines := t.Ends()
	if t.Runs > t.Survivors {
		lines = append(lines, fmt.Sprintf("A run lasted %s days on average.", paint.Commas(int64(math.Round(t.Days.Mean)))))
	}
	if contest := t.Contest(); contest != "" {
		lines = append(lines, contest)
	}
	return lines
}
