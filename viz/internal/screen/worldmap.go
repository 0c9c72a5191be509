package screen

import (
	"math"

	"frobworld/internal/draw/paint"
)

// A drag is a press on the map. It pans once it has moved, and is otherwise a click.
type drag struct {
	held, panning bool
	from          paint.Point // the pointer at the press
	target        paint.Point // the camera's, then
}

func (s *Screen) worldMap(b paint.Box) {
	f := s.frame
	s.camera.Box = b
	s.camera = s.camera.Clamped()
	scene := &paint.Scene{Model: f.Model, Camera: s.camera, Things: f.Things, Survey: &f.Survey, Sheets: s.sheets()}
	const fastestGlide = 200 // days a second
	if !f.Searching && !f.Scrubbing && (f.Paused || f.Speed <= fastestGlide) {
		scene.Motion = &s.motion
	}
	s.Scene(scene)
	s.Within(b, func() {
		s.trail()
		s.markSelected(scene)
	})
	s.messages(b)
	s.jumpProgress(b)
	s.navigate(scene)
}

// markSelected rings the selected thing, and moves the camera after it.
func (s *Screen) markSelected(scene *paint.Scene) {
	d := s.frame.Details
	if d == nil || s.frame.Selected != s.selected {
		return
	}
	spot, ok := scene.Find(s.selected)
	if !ok {
		spot = paint.Spot{Centre: paint.Point{X: float64(d.X) + 0.5, Y: float64(d.Y) + 0.5}, Side: 1}
	}
	at := s.camera.ToScreen(spot.Centre)
	radius := 0.65*spot.Side*s.camera.Cell() + 5
	s.Ring(at, radius, 4.5, s.Backdrop)
	s.Ring(at, radius, 2, s.Ink)
	if s.follow {
		// The thing may roam the middle of the view before the camera moves.
		b := s.camera.Box
		target := &s.camera.Target
		slackX, slackY := b.W/s.camera.Cell()/5, b.H/s.camera.Cell()/5
		target.X = min(max(target.X, spot.Centre.X-slackX), spot.Centre.X+slackX)
		target.Y = min(max(target.Y, spot.Centre.Y-slackY), spot.Centre.Y+slackY)
		s.camera = s.camera.Clamped()
	}
}

func (s *Screen) navigate(scene *paint.Scene) {
	if s.Hovers(s.camera.Box) && s.Wheel != 0 {
		s.camera = s.camera.Zoomed(math.Pow(1.25, min(max(s.Wheel, -8), 8)), s.Pointer)
	}
	if s.frame.Steering {
		s.steer()
		return
	}
	if s.brushes.open {
		s.useBrush(scene)
		return
	}
	if !s.Dragged("map", s.camera.Box) {
		s.drag.held = false
		return
	}
	if !s.drag.held {
		s.drag = drag{held: true, from: s.Pointer, target: s.camera.Target}
	}
	dx, dy := s.Pointer.X-s.drag.from.X, s.Pointer.Y-s.drag.from.Y
	if math.Hypot(dx, dy) > 5 {
		s.drag.panning = true
	}
	if s.drag.panning {
		s.camera.Target = paint.Point{X: s.drag.target.X - dx/s.camera.Cell(), Y: s.drag.target.Y - dy/s.camera.Cell()}
		s.camera = s.camera.Clamped()
		s.follow = false
	} else if !s.Down {
		s.selected = scene.Pick(s.Pointer)
		s.follow = true
		if s.selected != 0 {
			s.tab = inspectorTab
		}
	}
	s.drag.held = s.Down
}

func (s *Screen) zoom(factor float64) { s.camera = s.camera.Zoomed(factor, s.camera.Box.Centre()) }
