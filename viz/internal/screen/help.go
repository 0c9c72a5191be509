package screen

import (
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/viz/internal/widget"
)

// help lists the keys. Any key closes it.
type help struct{}

func (help) press(s *Screen, _ widget.Key) { s.dialog = nil }

func (help) draw(s *Screen) {
	const rowHeight = 24
	var rows [][2]string
	for _, a := range actions() {
		rows = append(rows, [2]string{a.shown, a.help})
	}
	rows = append(rows, [2]string{"F11", "Full screen"}, [2]string{"Ctrl+Q", "Close the window"},
		[2]string{"Click", "Follow a thing in the inspector"}, [2]string{"Drag", "Pan the map, or move the timeline"},
		[2]string{"Wheel", "Zoom the map, or scroll a list"})
	perColumn := (len(rows) + 1) / 2
	b := s.dialogBox("Keys and mouse", 700, rowHeight*float64(perColumn))
	for i, row := range rows {
		line := paint.Box{X: b.X + b.W/2*float64(i/perColumn), Y: b.Y + rowHeight*float64(i%perColumn), W: b.W / 2, H: rowHeight}
		s.Text(line.CutLeft(64), row[0], paint.Bold, paint.Left, s.Accent)
		s.Text(line, row[1], paint.Body, paint.Left, s.Ink)
	}
}

// explaining is what the screen keeps about introductions and endings.
type explaining struct{}

func explainActions() []action {
	return []action{
		{
			name: "Help", menu: helpMenu, shown: "H or ?", keys: []widget.Key{'h', 'H', '?'}, help: "Show these keys",
			do: func(s *Screen) { s.dialog = help{} },
		},
	}
}

// tipTerms explains, while the pointer is over a box, the world's terms that a label uses, such as Q1 or period.
func (s *Screen) tipTerms(b paint.Box, label string) {
	if !s.Hovers(b) {
		return
	}
	if meanings := explain.Meanings(s.frame.Model, label); meanings != "" {
		s.Tip(b, meanings)
	}
}
