package screen

import (
	"fmt"
	"path/filepath"
	"slices"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player/show"
)

// actionButton draws the button of the named action, under the given label.
func (s *Screen) actionButton(b paint.Box, name, label string, on bool) {
	a := actionNamed(name)
	if s.Button(b, label, a.tip(), on) {
		a.do(s)
	}
}

// toolbar has the few buttons that a newcomer needs, and menus for the rest.
func (s *Screen) toolbar(bar paint.Box) {
	f := s.frame
	button := func(name string, gap float64) {
		s.actionButton(bar.CutLeft(max(s.Width(name, paint.Body)+20, 28)), name, name, false)
		bar.CutLeft(gap)
	}
	label := "Pause"
	if f.Paused && !f.Searching && !s.showsJump() {
		label = "Play"
	}
	s.actionButton(bar.CutLeft(64), "Pause", label, label == "Play")
	bar.CutLeft(4)
	button("Step", 16)
	button("−", 0)
	s.Text(bar.CutLeft(92), show.Speed(f.Speed), paint.Body, paint.Centre, s.Ink)
	button("+", 16)
	button("Again", 4)
	button("Next", 4)
	for _, name := range slices.Backward(menuNames()) {
		choices := s.menuChoices(name)
		if len(choices) == 0 {
			continue
		}
		b := bar.CutRight(s.Width(name, paint.Body) + 34)
		if s.MenuButton(b, menuPlace(name), name, paint.Body) {
			s.dropDown(b, choices)
		}
	}
}

func menuNames() []string {
	return []string{fileMenu, runMenu, viewMenu, changeMenu, compareMenu, helpMenu}
}

// menuPlace is the name in Places of the button that opens one of the toolbar's menus.
func menuPlace(name string) string { return name + " menu" }

// menuChoices lists the actions of one of the toolbar's menus.
func (s *Screen) menuChoices(name string) []choice {
	var choices []choice
	for _, group := range actionGroups() {
		before := len(choices)
		for _, a := range group {
			if a.menu != name {
				continue
			}
			choices = append(choices, choice{
				label: a.name, note: a.shown, tip: a.help, do: func() { a.do(s) },
				on: a.isOn(s), disabled: !a.isAvailable(s), startsGroup: before > 0 && len(choices) == before,
			})
		}
	}
	return choices
}

func (s *Screen) statusLine(line paint.Box) {
	f := s.frame
	preset := s.frame.Model.Preset
	questions := s.questions()
	width := s.Text(line, questions, paint.Body, paint.Right, s.Ink)
	s.tipTerms(line.CutRight(width+12), questions)

	origin := "built in"
	if !preset.Builtin {
		origin = "watching the file"
	}
	if len(preset.Files) == 0 && !preset.Builtin {
		origin = "stored"
	}
	if len(preset.Overrides) > 0 || f.ByHand > 0 {
		origin += ", changed"
	}
	name := filepath.Base(preset.Name)
	progress := fmt.Sprintf("seed %d    day %s of %s", f.Seed, paint.Commas(f.Status.Day), paint.Commas(f.Model.Days))
	if f.Altered {
		progress += "    not repeatable"
	}
	s.Tip(line, preset.Source())
	room := line.W - s.Width(progress, paint.Body) - 20
	named := line.CutLeft(max(min(s.Width(name, paint.Bold)+s.Width(origin, paint.Small)+8, room), 60))
	s.Flow(&named, name, paint.Bold, s.Ink, 7)
	s.Flow(&named, origin, paint.Small, s.Muted, 0)
	line.CutLeft(16)
	s.Flow(&line, progress, paint.Body, s.Ink, 0)
}
