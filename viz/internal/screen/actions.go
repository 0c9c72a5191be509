package screen

import (
	"slices"

	"frobworld/internal/player"
	"frobworld/viz/internal/widget"
)

// An action is something that the viewer can ask for. Buttons, keys and the
// help all come from the one list.
type action struct {
	name  string
	shown string // its keys, for the help
	keys  []widget.Key
	help  string
	do    func(*Screen)
}

// command makes an action of a player's method.
func command(method func(*player.Player)) func(*Screen) {
	return func(s *Screen) { s.remote.Do(method) }
}

func actions() []action {
	return slices.Concat(playActions(), mapActions(), interveneActions(), compareActions(), explainActions())
}

func playActions() []action {
	type keys = []widget.Key
	return []action{
		{"Pause", "Space", keys{' '}, "Pause, or play on", command((*player.Player).TogglePause)},
		{"Step", "→", keys{widget.Right, '.'}, "Go forward one day", command((*player.Player).Step)},
		{"Back", "←", keys{widget.Left, ','}, "Go back one day", command((*player.Player).StepBack)},
		{"Start", "Home", keys{widget.Home}, "Rewind to day 0", command(func(p *player.Player) { p.GoTo(0) })},
		{"+", "+ or ↑", keys{'+', '=', widget.Up}, "Faster, up to flat out", command((*player.Player).Faster)},
		{"−", "− or ↓", keys{'-', widget.Down}, "Slower", command((*player.Player).Slower)},
		{"Again", "R", keys{'r', 'R'}, "Run the same seed again", command((*player.Player).Again)},
		{"Next", "N", keys{'n', 'N'}, "Run the next seed", command((*player.Player).NextSeed)},
		{"Seed…", "S", keys{'s', 'S'}, "Type a seed", (*Screen).askSeed},
		{"Find survivor", "F", keys{'f', 'F'}, "Try seeds until one survives", command((*player.Player).ToggleSearch)},
		{"Pause at end", "X", keys{'x', 'X'}, "Wait at the end of each run", command((*player.Player).TogglePauseAtEnd)},
		{"Screenshot", "G", keys{'g', 'G'}, "Save a picture of the window", func(s *Screen) { s.wantsScreenshot = true }},
		{"Save world", "W", keys{'w', 'W'}, "Save the world, for --load", command((*player.Player).SaveWorld)},
		{"Steer", "I", keys{'i', 'I'}, "Send keys and the mouse to the world", (*Screen).toggleSteering},
		{"Zoom in", "]", keys{']'}, "Zoom in", func(s *Screen) { s.zoom(1.5) }},
		{"Zoom out", "[", keys{'['}, "Zoom out", func(s *Screen) { s.zoom(1 / 1.5) }},
		{"Fit", "0", keys{'0'}, "Show the whole world", func(s *Screen) { s.zoom(0) }},
		{"Map only", "M", keys{'m', 'M'}, "Hide or show the panels", func(s *Screen) { s.mapOnly = !s.mapOnly }},
		{"Panel", "Tab", keys{widget.Tab}, "Show the next side panel", func(s *Screen) { s.tab = (s.tab + 1) % s.tabsShown() }},
		{"Dismiss", "Esc", keys{widget.Escape}, "Stop following; close a message", (*Screen).dismiss},
	}
}

func (s *Screen) dismiss() {
	s.selected = 0
	s.noticeUntil = s.Now
}

func actionNamed(name string) action {
	all := actions()
	return all[slices.IndexFunc(all, func(a action) bool { return a.name == name })]
}
