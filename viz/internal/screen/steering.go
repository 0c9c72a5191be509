package screen

import (
	"image"
	"math"

	"frobworld/engine"
	"frobworld/internal/player"
	"frobworld/viz/internal/widget"
)

// controlCodes are what a world is told of the keys that type nothing.
var controlCodes = map[widget.Key]rune{
	widget.Backspace: 8, widget.Tab: 9, widget.Enter: 13,
	widget.Left: 28, widget.Right: 29, widget.Up: 30, widget.Down: 31, widget.Delete: 127,
}

// steer passes the key that is down, and the mouse while its button is down on the map, to the world.
func (s *Screen) steer() {
	in := engine.Input{Key: rune(s.Held)}
	if s.Held < 0 {
		in.Key = controlCodes[s.Held]
	}
	if s.Held == 0 {
		s.ignoreHeldKey = false
	}
	if s.ignoreHeldKey || s.dialog != nil {
		in.Key = 0
	}
	if s.Hovers(s.camera.Box) && (s.Down || s.Pressed) {
		at := s.camera.ToGrid(s.Pointer)
		in.Pointer = image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y)))
		in.Pointing = in.Pointer.In(s.frame.Model.Grid.Bounds())
	}
	if in != s.steered {
		s.steered = in
		s.remote.Do(func(p *player.Player) { p.Steer(in) })
	}
}

func (s *Screen) toggleSteering() {
	s.steered = engine.Input{}
	s.ignoreHeldKey = true
	s.remote.Do((*player.Player).ToggleSteering)
}
