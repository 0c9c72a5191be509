package screen

import (
	"image"
	"image/color"
	"math"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// A gesture is a press on the map with a tool. Nothing happens to the run until it is let go.
type gesture struct {
	from   image.Point
	stroke *player.Stroke // nil unless the tool is freehand
}

// useBrush follows the pointer over the map, shows what the tool would do, and does that on release.
func (s *Screen) useBrush(scene *paint.Scene) {
	b := &s.brushes
	cell := s.cellAt(s.Pointer)
	pressed := s.Pressed
	if !s.Dragged("map", s.camera.Box) {
		s.endGesture()
		if s.Hovers(s.camera.Box) && cell.In(s.frame.Model.Grid.Bounds()) {
			s.preview(b.begin(cell), cell)
		}
		return
	}
	if pressed {
		b.gesture = b.begin(cell)
		s.remote.Do(func(p *player.Player) { p.Painting = true })
	}
	if b.gesture == nil { // Esc has given it up
		return
	}
	if b.gesture.stroke != nil {
		b.gesture.stroke.MoveTo(cell)
	}
	s.preview(b.gesture, cell)
	if !s.Down {
		s.apply(b.gesture, cell, scene)
		s.endGesture()
	}
}

func (b *brushes) begin(cell image.Point) *gesture {
	g := &gesture{from: cell}
	if b.isFreehand() {
		g.stroke = player.NewStroke(cell, b.size, b.palette.Area)
	}
	return g
}

// endGesture lets the run, which stands still under a brush, go on.
func (s *Screen) endGesture() {
	if s.brushes.gesture != nil {
		s.brushes.gesture = nil
		s.remote.Do(func(p *player.Player) { p.Painting = false })
	}
}

// area returns the box of a gesture that has reached a cell. A drop takes a square with room to spare.
func (b *brushes) area(g *gesture, to image.Point) image.Rectangle {
	box := image.Rectangle{Min: g.from, Max: to}.Canon()
	if b.tool == dropTool {
		box = image.Rectangle{Min: to, Max: to}.Inset(-int(math.Ceil(math.Sqrt(float64(b.copies)) * 0.7)))
	}
	box.Max = box.Max.Add(image.Pt(1, 1))
	return box.Intersect(b.palette.Area)
}

func (s *Screen) apply(g *gesture, to image.Point, scene *paint.Scene) {
	b := s.brushes // a copy, for the player's goroutine
	area := b.area(g, to)
	switch {
	case b.tool == freezeTool:
		id := scene.Pick(s.Pointer)
		s.try(func(p *player.Player) error { return p.Freeze(id) })
	case b.tool == dropTool && !s.frame.CanFreeze:
		s.refuse(player.ErrNoGenes)
	case b.tool == dropTool && b.frozen == nil:
		s.openFreezer()
	case g.stroke != nil:
		s.try(func(p *player.Player) error { return p.Paint(b.kinds[b.tool], g.stroke) })
	case area.Empty():
	case b.tool == dropTool:
		s.try(func(p *player.Player) error { return p.Drop(b.frozen, b.copies, area) })
	case b.tool == paintTool:
		s.try(func(p *player.Player) error { return p.Fill(b.kinds[paintTool], area) })
	case b.tool == eraseTool:
		s.try(func(p *player.Player) error { return p.Cull(b.kinds[eraseTool], 100, area) })
	default:
		s.try(func(p *player.Player) error { return p.Cull(b.kinds[cullTool], b.percent, area) })
	}
}

func (s *Screen) preview(g *gesture, to image.Point) {
	b := &s.brushes
	colour := s.Alarm
	if b.tool == paintTool || b.tool == dropTool {
		colour = s.Accent
	}
	s.Within(s.camera.Box, func() {
		switch {
		case b.tool == freezeTool:
			s.Ring(s.Pointer, 11, 2, s.Accent)
		case g.stroke != nil:
			for cell := range g.stroke.Cells() {
				box := s.onScreen(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
				s.Fill(box.Middle(max(box.W, 1), max(box.H, 1)), colour)
			}
		case !b.area(g, to).Empty():
			s.outlineBox(s.onScreen(b.area(g, to)), colour)
		}
	})
}

func (s *Screen) onScreen(area image.Rectangle) paint.Box {
	corner := s.camera.ToScreen(paint.Point{X: float64(area.Min.X), Y: float64(area.Min.Y)})
	return paint.Box{X: corner.X, Y: corner.Y, W: float64(area.Dx()) * s.camera.Cell(), H: float64(area.Dy()) * s.camera.Cell()}
}

func (s *Screen) outlineBox(b paint.Box, colour color.RGBA) {
	const width = 2
	b = b.Inset(-1, -1)
	s.Fill(b.CutTop(width), colour)
	s.Fill(b.CutBottom(width), colour)
	s.Fill(b.CutLeft(width), colour)
	s.Fill(b.CutRight(width), colour)
}

// cellAt returns the cell under a point of the screen, or the nearest that is at most one off the grid.
func (s *Screen) cellAt(at paint.Point) image.Point {
	grid := s.frame.Model.Grid
	place := s.camera.ToGrid(at)
	x := min(max(math.Floor(place.X), -1), float64(grid.Width))
	y := min(max(math.Floor(place.Y), -1), float64(grid.Height))
	return image.Pt(int(x), int(y))
}
