package screen

import (
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// TellLayout says where the controls are, unless the screen has yet to show what the last input did.
func (s *Screen) TellLayout(tell func(player.Layout)) {
	if s.frame == nil || s.redraws > 0 {
		return
	}
	inPixels := func(b paint.Box) paint.Box {
		return paint.Box{X: b.X * s.Scale, Y: b.Y * s.Scale, W: b.W * s.Scale, H: b.H * s.Scale}
	}
	grid := s.frame.Model.Grid
	from := s.camera.ToScreen(paint.Point{})
	to := s.camera.ToScreen(paint.Point{X: float64(grid.Width), Y: float64(grid.Height)})
	layout := player.Layout{
		Places:  map[string]paint.Box{},
		World:   inPixels(paint.Box{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}),
		Pointer: paint.Point{X: s.Pointer.X * s.Scale, Y: s.Pointer.Y * s.Scale},
		Down:    s.Down,
	}
	for name, b := range s.Places {
		layout.Places[name] = inPixels(b)
	}
	tell(layout)
}
