package screen

import (
	"time"

	"frobworld/internal/player"
	"frobworld/viz/internal/widget"
)

// intervening is what the screen keeps about changes and brushes.
type intervening struct {
	brushes    brushes
	values     valueList
	scrubbedAt float64   // the pointer's x when the timeline last sent the run to a day
	jumpBegan  time.Time // when the frames began to show a jump; zero if they do not
}

func interveneActions() []action {
	type keys = []widget.Key
	return []action{
		{
			name: "Show brushes", menu: changeMenu, shown: "B", keys: keys{'b', 'B'}, help: "Paint, erase, cull, freeze and drop",
			do: (*Screen).toggleBrushes,
			on: func(s *Screen) bool { return s.brushes.open },
		},
		{
			name: "Change a value", menu: changeMenu, help: "Show the parameters, to change one from today on",
			do: (*Screen).showValuesOfToday,
		},
		{
			name: "Undo a change", menu: changeMenu, shown: "Z", keys: keys{'z', 'Z'}, help: "Take back your last change",
			do:        command((*player.Player).Undo),
			available: func(s *Screen) bool { return s.frame.ToUndo != "" },
		},
		{
			name: "Redo a change", menu: changeMenu, shown: "Y", keys: keys{'y', 'Y'}, help: "Make the change that you took back again",
			do:        command((*player.Player).Redo),
			available: func(s *Screen) bool { return s.frame.ToRedo != "" },
		},
		{
			name: "Undo all changes", menu: changeMenu, help: "Go back to the preset as it was opened",
			do:        command((*player.Player).Revert),
			available: func(s *Screen) bool { return s.frame.ByHand > 0 || len(s.frame.Rules.Overrides) > 0 },
		},
		{
			name: "Edit a copy", menu: changeMenu, shown: "E", keys: keys{'e', 'E'}, help: "Copy the preset to a file, and watch it",
			do: command((*player.Player).EditCopy),
		},
		{name: "Save as preset…", menu: fileMenu, help: saveAsHelp, do: (*Screen).askFileName},
	}
}

// try has the player carry out a command, and say why if it refuses.
func (s *Screen) try(command func(*player.Player) error) {
	s.remote.Do(func(p *player.Player) { p.Report(command(p)) })
}

// refuse tells the viewer why something cannot be done.
func (s *Screen) refuse(err error) { s.remote.Do(func(p *player.Player) { p.Report(err) }) }
