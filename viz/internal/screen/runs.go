package screen

import (
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/viz/internal/widget"
)

// runs lists the finished runs, newest first. A click replays one.
func (s *Screen) runs(b paint.Box) {
	f := s.frame
	if len(f.History) == 0 {
		const text = "No run has ended under these rules yet. Each one that does is listed here; click it to see it again."
		s.Paragraph(&b, text, paint.Body, s.Muted)
		return
	}
	if f.Model.Futile == "" {
		s.termParagraph(&b, "Q1: "+f.Tally.Q1(), "Q1")
		for _, line := range f.Tally.Ends() {
			s.Paragraph(&b, line, paint.Small, s.Muted)
		}
		b.CutTop(6)
	}
	cells := func(row paint.Box) (seed, result, headline paint.Box) {
		row = row.Inset(6, 0)
		seed = row.CutLeft(84)
		result = row.CutLeft(row.W - 36)
		return seed, result, row
	}
	seed, result, _ := cells(b.CutTop(20))
	s.Text(seed, "Seed", paint.Small, paint.Left, s.Muted)
	s.Text(result, "Outcome", paint.Small, paint.Left, s.Muted)
	if len(f.Model.Headline) > 0 {
		result.W += 30
		metric := f.Model.Metrics[f.Model.Metric(f.Model.Headline[0])]
		s.Text(result, explain.Capital(metric.Label), paint.Small, paint.Right, s.Muted)
	}
	s.Scroll(b, &s.scrolls[runsTab], func(list *paint.Box) {
		for _, record := range slices.Backward(f.History) {
			row := list.CutTop(22)
			if !widget.Visible(row, b) {
				continue
			}
			if s.Row(row, fmt.Sprint("seed ", record.Seed), record.Seed == f.Seed) {
				s.remote.Do(func(p *player.Player) { p.Replay(record.Index, record.Seed) })
			}
			ink := s.Muted
			if record.Survived {
				ink = s.Accent
			}
			seed, result, headline := cells(row)
			s.Text(seed, fmt.Sprint(record.Seed), paint.Code, paint.Left, s.Ink)
			s.Text(result, outcome(record.Survived, record.End, record.Days), paint.Body, paint.Left, ink)
			if values := record.Headline(f.Model); len(values) > 0 {
				s.Text(headline, paint.Short(values[0]), paint.Body, paint.Right, ink)
			}
		}
	})
}

// questions gives Q1 and Q2 over the runs so far, in a few words.
func (s *Screen) questions() string {
	t := &s.frame.Tally
	model := s.frame.Model
	switch {
	case model.Futile != "":
		return ""
	case t.Runs == 0 && t.Remarks() != "":
		return "Q1, Q2: " + t.Remarks()
	case t.Runs == 0:
		return "Q1, Q2: no run has ended yet"
	}
	q1 := fmt.Sprintf("Q1: %d of %d survived (%s)", t.Survivors, t.Runs, stats.Percent(float64(t.Survivors)/float64(t.Runs)))
	if remarks := t.Remarks(); remarks != "" {
		q1 += "; " + remarks
	}
	if len(t.Headline) == 0 {
		return q1
	}
	metric := model.Metrics[model.Metric(model.Headline[0])]
	m := t.Headline[0]
	q2 := strings.TrimSpace(metric.Label + " " + stats.Figure(m.Mean) + " " + metric.Unit)
	if m.N == 0 {
		q2 = "no survivor yet"
	} else if m.N > 1 {
		q2 += ", sd " + stats.Figure(m.SD())
	}
	return q1 + "    Q2: " + q2
}

// termParagraph draws small text, whose tip explains a term.
func (s *Screen) termParagraph(b *paint.Box, text, term string) {
	used := *b
	s.Paragraph(b, text, paint.Small, s.Muted)
	used.H = b.Y - used.Y
	s.tipTerms(used, term)
}
