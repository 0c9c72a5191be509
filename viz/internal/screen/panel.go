package screen

import (
	"frobworld/internal/draw/paint"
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
