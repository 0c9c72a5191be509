package screen

import (
	"slices"

	"frobworld/internal/draw/paint"
)

// A tab is one page of the side panel. Each has a row in [pages].
type tab int

const (
	inspectorTab tab = iota
	runsTab
	parametersTab
	tablesTab
	compareTab
	tabs
)

// A page is what a tab shows.
type page struct {
	name  string
	draw  func(*Screen, paint.Box)
	shown func(*Screen) bool // if not nil, whether the tab is there now
}

func pages() [tabs]page {
	return [tabs]page{
		inspectorTab:  {name: "Inspector", draw: (*Screen).inspectorPage},
		runsTab:       {name: "Runs", draw: (*Screen).runs},
		compareTab:    {name: "Compare", draw: scrolling(compareTab, (*Screen).comparison), shown: (*Screen).compares},
		parametersTab: {name: "Parameters", draw: (*Screen).parameters},
		tablesTab: {
			name: "Tables", draw: scrolling(tablesTab, (*Screen).tables),
			shown: func(s *Screen) bool { return s.frame.HasTables },
		},
	}
}

// scrolling makes a page of content that may be taller than the panel.
func scrolling(t tab, content func(*Screen, *paint.Box)) func(*Screen, paint.Box) {
	return func(s *Screen, b paint.Box) {
		s.Scroll(b, &s.scrolls[t], func(rest *paint.Box) { content(s, rest) })
	}
}

func (s *Screen) tabsShown() []tab {
	var shown []tab
	for t, page := range pages() {
		if page.shown == nil || page.shown(s) {
			shown = append(shown, tab(t))
		}
	}
	return shown
}

func (s *Screen) hasTwoPanels() bool   { return s.secondTab != inspectorTab }
func (s *Screen) showsInspector() bool { return s.tab == inspectorTab || s.hasTwoPanels() }

func (s *Screen) nextTab() {
	shown := s.tabsShown()
	if s.hasTwoPanels() {
		shown = shown[1:]
	}
	s.tab = shown[(slices.Index(shown, s.tab)+1)%len(shown)]
}

func (s *Screen) sidePanel(b paint.Box, shown []tab, current tab) {
	s.Rounded(b, 6, s.Panel)
	b = b.Inset(12, 4)
	s.tabBar(b.CutTop(30), shown, current)
	pages()[current].draw(s, b.Inset(0, 6))
}

// tabBar shares the room that the names leave over equally between them.
func (s *Screen) tabBar(bar paint.Box, shown []tab, current tab) {
	all := pages()
	s.Fill(paint.Box{X: bar.X, Y: bar.Bottom() - 1, W: bar.W, H: 1}, s.Rule)
	spareIn := func(style paint.Style) float64 {
		spare := bar.W
		for _, t := range shown {
			spare -= s.Width(all[t].name, style)
		}
		return spare / float64(len(shown))
	}
	style := paint.Bold
	if spareIn(style) < 10 {
		style = paint.Small
	}
	spare := spareIn(style)
	for _, t := range shown {
		name := all[t].name
		head := bar.CutLeft(s.Width(name, style) + spare)
		if s.Clicked(name, head) {
			s.tab = t
		}
		ink := s.Muted
		if current == t || s.Hovers(head) {
			ink = s.Ink
		}
		s.Text(head, name, style, paint.Centre, ink)
		if current == t {
			s.Fill(head.CutBottom(2), s.Accent)
		}
	}
}
