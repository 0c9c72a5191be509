package screen

import (
	"fmt"
	"slices"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/viz/internal/widget"
)

// A tab is one page of the side panel.
type tab int

const (
	inspectorTab tab = iota
	runsTab
	parametersTab
	tablesTab // only for a world that has tables
	tabs
)

var tabNames = [tabs]string{inspectorTab: "Inspector", runsTab: "Runs", parametersTab: "Parameters", tablesTab: "Tables"}

func (s *Screen) tabsShown() tab {
	if s.frame.HasTables {
		return tabs
	}
	return tablesTab
}

func (s *Screen) sidePanel(b paint.Box) {
	s.Rounded(b, 6, paint.Panel)
	b = b.Inset(12, 4)
	bar := b.CutTop(30)
	s.Fill(paint.Box{X: bar.X, Y: bar.Bottom() - 1, W: bar.W, H: 1}, paint.Rule)
	for t, name := range tabNames[:s.tabsShown()] {
		head := bar.CutLeft(b.W / float64(s.tabsShown()))
		ink := paint.Muted
		if s.Clicked(name, head) {
			s.tab = tab(t)
		}
		if s.tab == tab(t) || s.Hovers(head) {
			ink = paint.Ink
		}
		s.Text(head, name, paint.Bold, paint.Centre, ink)
		if s.tab == tab(t) {
			s.Fill(head.CutBottom(2), paint.Accent)
		}
	}
	b = b.Inset(0, 6)
	switch s.tab {
	case runsTab:
		s.runs(b)
	case parametersTab:
		s.parameters(b)
	case tablesTab:
		s.Scroll(b, &s.scrolls[tablesTab], s.tables)
	default:
		s.Scroll(b, &s.scrolls[inspectorTab], s.inspector)
	}
}

// runs lists the finished runs, newest first. A click replays one.
func (s *Screen) runs(b paint.Box) {
	f := s.frame
	if len(f.History) == 0 {
		const text = "No run has ended under these rules yet. Each one that does is listed here; click it to see it again."
		s.Paragraph(&b, text, paint.Body, paint.Muted)
		return
	}
	if f.Model.Futile == "" {
		s.Paragraph(&b, f.Tally.Q1(), paint.Small, paint.Muted)
		for _, line := range f.Tally.Ends() {
			s.Paragraph(&b, line, paint.Small, paint.Muted)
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
	s.Text(seed, "Seed", paint.Small, paint.Left, paint.Muted)
	s.Text(result, "Outcome", paint.Small, paint.Left, paint.Muted)
	if len(f.Model.Headline) > 0 {
		result.W += 30
		metric := f.Model.Metrics[f.Model.Metric(f.Model.Headline[0])]
		s.Text(result, capital(metric.Label), paint.Small, paint.Right, paint.Muted)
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
			ink := paint.Muted
			if record.Survived {
				ink = paint.Accent
			}
			seed, result, headline := cells(row)
			s.Text(seed, fmt.Sprint(record.Seed), paint.Code, paint.Left, paint.Ink)
			s.Text(result, outcome(record.Survived, record.End, record.Days), paint.Body, paint.Left, ink)
			if len(record.Headline) > 0 {
				s.Text(headline, paint.Short(record.Headline[0]), paint.Body, paint.Right, ink)
			}
		}
	})
}
