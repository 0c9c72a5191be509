package screen

import (
	"path/filepath"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/params"
	"frobworld/viz/internal/widget"
)

// explaining is what the screen keeps about introductions, endings and the inspector.
type explaining struct {
	introducing bool           // whether the inspector shows the introduction in place of the metrics
	introduced  *params.Preset // the last whose introduction was opened

	closedProblem string          // the mistake in the preset file that the viewer has put away
	explained     *explain.Ending // the last that the inspector was scrolled back for

	inspected     engine.ID // what the inspector last showed
	inspectorView paint.Box
}

func explainActions() []action {
	open := func(page helpPage) func(*Screen) {
		return func(s *Screen) { s.dialog = &help{page: page} }
	}
	return []action{
		{name: "About this world", menu: helpMenu, help: "Read about the world and the preset", do: open(aboutPage)},
		{name: "Words explained", menu: helpMenu, help: "Read what Q1, Q2 and the world's own words mean", do: open(wordsPage)},
		{
			name: "Keys and mouse", menu: helpMenu, shown: "H or ?", keys: []widget.Key{'h', 'H', '?'}, help: "Show the keys, and other help",
			do: open(keysPage),
		},
	}
}

// keepExplanationsCurrent opens the introduction when there is a new one to read, and forgets a mistake once it is mended.
func (s *Screen) keepExplanationsCurrent() {
	preset := s.frame.Model.Preset
	old := s.introduced
	if old == nil || old.Schema != preset.Schema || preset.Introduction != "" && preset.Introduction != old.Introduction {
		s.introduced = preset
		s.introducing = s.frame.Model.Introduction != "" || preset.Introduction != ""
		s.scrolls[inspectorTab] = widget.Scroll{}
	}
	if ending := s.frame.Ending; ending != nil && ending != s.explained && s.selected == 0 {
		s.explained = ending
		s.scrolls[inspectorTab] = widget.Scroll{}
	}
	if s.frame.Problem == "" {
		s.closedProblem = ""
	}
}

// closeExplanations puts away a file's mistake, and an introduction that is showing.
func (s *Screen) closeExplanations() {
	s.closedProblem = s.frame.Problem
	if s.showsInspector() && s.inspected == 0 && s.frame.Ending == nil {
		s.introducing = false
	}
}

// introduction stands in the inspector, where it covers nothing. A tall inspector has the metrics under it.
func (s *Screen) introduction(b *paint.Box) {
	const tall = 520
	s.Places["introduction"] = s.inspectorView
	isTall := s.inspectorView.H >= tall
	label := "Show the numbers"
	if isTall {
		label = "Put away"
	}
	model := s.frame.Model
	world, preset := explain.Introduction(model)
	if row, shows := s.inspectorRow(b, 24); shows {
		const tip = "Put this away, and list the run's numbers (Esc). It stays under Help."
		if s.Button(row.CutRight(s.Width(label, paint.Body)+20), label, tip, false) {
			s.introducing = false
			s.scrolls[inspectorTab] = widget.Scroll{}
		}
		s.Text(row, "This world", paint.Bold, paint.Left, s.Accent)
	}
	b.CutTop(4)
	s.inspectorText(b, world, paint.Body, s.Ink)
	if preset != "" {
		b.CutTop(8)
		s.inspectorText(b, presetHeading(model), paint.Bold, s.Accent)
		s.inspectorText(b, preset, paint.Body, s.Ink)
	}
	b.CutTop(8)
	s.inspectorText(b, "Click anything on the map to follow it.", paint.Body, s.Muted)
	if isTall {
		s.metrics(b)
	}
}

func presetHeading(model *engine.Model) string {
	heading := "The preset " + filepath.Base(model.Preset.Name)
	if len(model.Preset.Overrides) > 0 {
		heading += ", before your changes"
	}
	return heading
}

// tipTerms explains, while the pointer is over a box, the world's terms that a label uses, such as Q1 or period.
func (s *Screen) tipTerms(b paint.Box, label string) {
	if meanings := s.withTerms(b, "", label); meanings != "" {
		s.Tip(b, meanings)
	}
}

// withTerms adds to the tip of a box the meanings of the terms in its label.
func (s *Screen) withTerms(b paint.Box, tip, label string) string {
	if !s.Hovers(b) {
		return tip
	}
	return strings.TrimSpace(tip + "\n" + explain.Meanings(s.frame.Model, label))
}
