package screen

import (
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player/show"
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
	s.camera.Margin = 0
	if slices.ContainsFunc(f.Model.Layers, func(layer engine.Layer) bool { return len(layer.Areas) > 0 }) {
		s.camera.Margin = paint.NameHeight
	}
	s.camera = s.camera.Clamped()
	scene := &paint.Scene{Model: f.Model, Camera: s.camera, Things: f.Things, Survey: &f.Survey, Sheets: s.sheets()}
	if show.Glides(f) {
		scene.Motion = &s.motion
	}
	s.Scene(scene)
	if f.Selected == s.selected {
		s.Within(b, func() { s.markSelected(scene) })
	}
	s.messages(b)
	s.jumpProgress(b)
	s.navigate(scene)
}

// markSelected marks the selected thing and its trail, and moves the camera after it.
func (s *Screen) markSelected(scene *paint.Scene) {
	show.Trail(&s.Canvas, s.camera, s.frame)
	place, ok := show.Selected(&s.Canvas, scene, s.frame)
	if ok && s.follow {
		s.camera = s.camera.Following(place)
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
