package screen

import (
	"slices"

	"frobworld/internal/player"
	"frobworld/viz/internal/widget"
)

// An action is something that the viewer can ask for. Buttons, menus, keys and
// the help all come from the one list.
type action struct {
	name  string // its label in a menu, and its name in Places
	menu  string // the toolbar's menu that lists it, if any
	shown string // its keys, for the help
	keys  []widget.Key
	help  string
	do    func(*Screen)

	on        func(*Screen) bool // if not nil, whether its menu shows it as switched on
	available func(*Screen) bool // if not nil, whether it can be done now; if not, its menu greys it out
	repeats   bool               // whether holding its key does it again and again
}

// The toolbar's menus.
const (
	fileMenu    = "File"
	runMenu     = "Run"
	viewMenu    = "View"
	changeMenu  = "Change"
	compareMenu = "Compare"
	helpMenu    = "Help"
)

func (a *action) isOn(s *Screen) bool        { return a.on != nil && a.on(s) }
func (a *action) isAvailable(s *Screen) bool { return a.available == nil || a.available(s) }

// tip explains an action, and gives its keys.
func (a *action) tip() string {
	if a.shown == "" {
		return a.help
	}
	return a.help + " (" + a.shown + ")"
}

// command makes an action of a player's method.
func command(method func(*player.Player)) func(*Screen) {
	return func(s *Screen) { s.remote.Do(method) }
}

// actionGroups lists the actions of each part of the screen. A menu draws a line between two groups.
func actionGroups() [][]action {
	return [][]action{compareActions(), interveneActions(), mapActions(), playActions(), explainActions()}
}

func actions() []action {
	return slices.Concat(playActions(), mapActions(), interveneActions(), compareActions(), explainActions())
}

func playActions() []action {
	type keys = []widget.Key
	return []action{
		{
			name: "Pause", shown: "Space", keys: keys{' '}, help: "Pause, or play on",
			do: command((*player.Player).TogglePause),
		},
		{
			name: "Step", shown: "→", keys: keys{widget.Right, '.'}, help: "Go forward one day",
			do:      command((*player.Player).Step),
			repeats: true,
		},
		{
			name: "Step back", menu: runMenu, shown: "←", keys: keys{widget.Left, ','}, help: "Go back one day",
			do:      command((*player.Player).StepBack),
			repeats: true,
		},
		{
			name: "Rewind to day 0", menu: runMenu, shown: "Home", keys: keys{widget.Home}, help: "Go back to the start of this run",
			do: command(func(p *player.Player) { p.GoTo(0) }),
		},
		{
			name: "+", shown: "+ or ↑", keys: keys{'+', '=', widget.Up}, help: "Faster, up to flat out",
			do: command((*player.Player).Faster), repeats: true,
		},
		{
			name: "−", shown: "− or ↓", keys: keys{'-', widget.Down}, help: "Slower",
			do: command((*player.Player).Slower), repeats: true,
		},
		{
			name: "Again", shown: "R", keys: keys{'r', 'R'}, help: "Run the same seed again",
			do: command((*player.Player).Again),
		},
		{
			name: "Next", shown: "N", keys: keys{'n', 'N'}, help: "Run the next seed",
			do: command((*player.Player).NextSeed),
		},
		{
			name: "Seed…", menu: runMenu, shown: "S", keys: keys{'s', 'S'}, help: "Type a seed",
			do: (*Screen).askSeed,
		},
		{
			name: "Find survivor", menu: runMenu, shown: "F", keys: keys{'f', 'F'}, help: "Try seeds until one survives",
			do: command((*player.Player).ToggleSearch),
			on: func(s *Screen) bool { return s.frame.Searching },
		},
		{
			name: "Pause at end", menu: runMenu, shown: "X", keys: keys{'x', 'X'}, help: "Wait at the end of each run",
			do: command((*player.Player).TogglePauseAtEnd),
			on: func(s *Screen) bool { return s.frame.PauseAtEnd },
		},
		{
			name: "Screenshot", menu: fileMenu, shown: "G", keys: keys{'g', 'G'}, help: "Save a picture of the window",
			do: func(s *Screen) { s.wantsScreenshot = true },
		},
		{
			name: "Save world", menu: fileMenu, shown: "W", keys: keys{'w', 'W'}, help: "Save the world, for --load",
			do: command((*player.Player).SaveWorld),
		},
		{
			name: "Steer", menu: changeMenu, shown: "I", keys: keys{'i', 'I'}, help: "Send keys and the mouse to the world",
			do:        (*Screen).toggleSteering,
			on:        func(s *Screen) bool { return s.frame.Steering },
			available: func(s *Screen) bool { return s.frame.Steerable },
		},
		{
			name: "Zoom in", menu: viewMenu, shown: "]", keys: keys{']'}, help: "Zoom in",
			do:      func(s *Screen) { s.zoom(1.5) },
			repeats: true,
		},
		{
			name: "Zoom out", menu: viewMenu, shown: "[", keys: keys{'['}, help: "Zoom out",
			do:      func(s *Screen) { s.zoom(1 / 1.5) },
			repeats: true,
		},
		{
			name: "Fit", menu: viewMenu, shown: "0", keys: keys{'0'}, help: "Show the whole world",
			do: func(s *Screen) { s.zoom(0) },
		},
		{
			name: "Map only", menu: viewMenu, shown: "M", keys: keys{'m', 'M'}, help: "Hide or show the panels",
			do: func(s *Screen) { s.mapOnly = !s.mapOnly },
			on: func(s *Screen) bool { return s.mapOnly },
		},
		{
			name: "Light theme", menu: viewMenu, shown: "L", keys: keys{'l', 'L'}, help: "Switch to or from colours for a projector",
			do: func(s *Screen) { s.SetLight(!s.IsLight) },
			on: func(s *Screen) bool { return s.IsLight },
		},
		{
			name: "Large text", menu: viewMenu, shown: "T", keys: keys{'t', 'T'}, help: "Use a large window for larger writing",
			do:        func(s *Screen) { s.largeText = !s.largeText },
			on:        func(s *Screen) bool { return s.largeText },
			available: func(s *Screen) bool { return s.largeText || s.Scale > 1 },
		},
		{
			name: "Panel", shown: "Tab", keys: keys{widget.Tab}, help: "Show the next side panel",
			do: (*Screen).nextTab,
		},
		{
			name: "Dismiss", shown: "Esc", keys: keys{widget.Escape}, help: "Stop following; close a message",
			do: (*Screen).dismiss,
		},
	}
}

func (s *Screen) dismiss() {
	if s.enlarged != "" {
		s.enlarged = ""
		return
	}
	s.cancel()
	s.selected = 0
	s.noticeUntil = s.Now
	s.closeExplanations()
}

func actionNamed(name string) action {
	all := actions()
	return all[slices.IndexFunc(all, func(a action) bool { return a.name == name })]
}
