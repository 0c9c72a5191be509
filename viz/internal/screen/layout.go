package screen

import (
	"slices"

	"frobworld/internal/draw/paint"
)

// gap is the space between two panels.
const gap = 8

// Fit sizes the screen in pixels. A larger window goes partly to larger
// writing, and partly to more charts and panels, unless large writing is asked for.
func (s *Screen) Fit(width, height int, deviceScale float64) {
	w := float64(width)
	h := float64(height)
	scale := min(w/1280, h/760)
	if !s.largeText {
		const share = 0.4
		scale = deviceScale + share*(scale-deviceScale)
	}
	scale = min(max(scale, deviceScale), w/1000, h/600)
	if s.Image == nil || s.Image.Rect.Dx() != width || s.Image.Rect.Dy() != height || scale != s.Scale {
		s.Resize(width, height, scale)
		s.redraws = 2
	}
}

// layOut draws everything but dialogs and tips.
func (s *Screen) layOut(rest paint.Box) {
	s.toolbar(rest.CutTop(44).Inset(gap, gap))
	s.statusLine(rest.CutBottom(28).Inset(gap+4, 0))
	rest = rest.Inset(gap, 0)
	if !s.mapOnly {
		if len(s.chartList()) > 0 {
			s.charts(rest.CutBottom(min(max(rest.H*0.29, 174), 300)))
			rest.CutBottom(gap)
		}
		s.sidePanels(&rest)
	}
	s.timeline(rest.CutBottom(26))
	if s.enlarged != "" && s.enlargedChart(rest) {
		s.notices(rest.Inset(50, 22))
		return
	}
	s.legend(&rest)
	s.brushBar(&rest)
	s.worldMap(rest)
}

// sidePanels cuts the side panel off a box. If the map is left with room that its shape
// cannot use, the inspector gets a panel of its own, and so stays in sight beside any other tab.
func (s *Screen) sidePanels(rest *paint.Box) {
	const leastWidth, mostWidth = 316, 420
	const leastMapWidth, underMap = 820, 58
	const mapShrinks = 0.85 // the second panel is worth so much
	grid := s.frame.Model.Grid
	mapWidth := max(mapShrinks*(rest.H-underMap)*float64(grid.Width)/float64(grid.Height), leastMapWidth)
	shown := s.tabsShown()
	panel := func(share float64, shown []tab, current tab) {
		s.sidePanel(rest.CutRight(min(max(share*s.Bounds().W, leastWidth), mostWidth)), shown, current)
		rest.CutRight(gap)
	}
	if rest.W-2*(leastWidth+gap) < mapWidth {
		s.secondTab = inspectorTab
		panel(0.26, shown, s.tab)
		return
	}
	if s.tab == inspectorTab {
		s.tab = shown[max(slices.Index(shown, s.secondTab), 1)]
	}
	s.secondTab = s.tab
	panel(0.2, shown[1:], s.tab)
	panel(0.19, shown[:1], inspectorTab)
}
