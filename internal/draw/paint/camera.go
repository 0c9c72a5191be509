package paint

import (
	"image"
	"math"

	"frobworld/engine"
)

// A Camera says which part of a grid shows in a box.
type Camera struct {
	Box    Box
	Grid   engine.Grid
	Margin float64 // the least room above and below a grid that is fitted
	Zoom   float64 // 1 fits the whole grid
	Target Point   // the place on the grid, in cells, that is at the centre of the box
}

const largestCell = 96 // layout units

// Fit returns a camera that shows a whole grid.
func Fit(box Box, grid engine.Grid) Camera { return Camera{Box: box, Grid: grid}.Clamped() }

func (c Camera) fittedCell() float64 {
	across := c.Box.W / float64(c.Grid.Width)
	down := (c.Box.H - 2*c.Margin) / float64(c.Grid.Height)
	return max(min(across, down, 2*largestCell), 1e-3)
}

// Cell returns the side of a cell in layout units.
func (c Camera) Cell() float64 { return c.fittedCell() * c.Zoom }

// Clamped returns the nearest camera that shows as much grid as it can.
func (c Camera) Clamped() Camera {
	c.Zoom = max(min(c.Zoom, largestCell/c.fittedCell()), 1)
	clamp := func(at, span float64, cells int) float64 {
		half := min(span/c.Cell(), float64(cells)) / 2
		return min(max(at, half), float64(cells)-half)
	}
	c.Target = Point{clamp(c.Target.X, c.Box.W, c.Grid.Width), clamp(c.Target.Y, c.Box.H, c.Grid.Height)}
	return c
}

// ToScreen returns where a place on the grid shows.
func (c Camera) ToScreen(p Point) Point {
	centre := c.Box.Centre()
	cell := c.Cell()
	return Point{centre.X + (p.X-c.Target.X)*cell, centre.Y + (p.Y-c.Target.Y)*cell}
}

// boxOf returns where an area of the grid shows.
func (c Camera) boxOf(area image.Rectangle) Box {
	corner := c.ToScreen(Point{float64(area.Min.X), float64(area.Min.Y)})
	return Box{corner.X, corner.Y, float64(area.Dx()) * c.Cell(), float64(area.Dy()) * c.Cell()}
}

// ToGrid is the inverse of ToScreen.
func (c Camera) ToGrid(p Point) Point {
	centre := c.Box.Centre()
	cell := c.Cell()
	return Point{c.Target.X + (p.X-centre.X)/cell, c.Target.Y + (p.Y-centre.Y)/cell}
}

// Zoomed returns the camera moved in by a factor, with one point of the screen held still.
func (c Camera) Zoomed(factor float64, about Point) Camera {
	held := c.ToGrid(about)
	c.Zoom *= factor
	c = c.Clamped()
	moved := c.ToGrid(about)
	c.Target = Point{c.Target.X + held.X - moved.X, c.Target.Y + held.Y - moved.Y}
	return c.Clamped()
}

// Following returns the camera moved after a place on the grid, which may roam the middle of the view before it moves.
func (c Camera) Following(p Point) Camera {
	slackX := c.Box.W / c.Cell() / 5
	slackY := c.Box.H / c.Cell() / 5
	c.Target.X = min(max(c.Target.X, p.X-slackX), p.X+slackX)
	c.Target.Y = min(max(c.Target.Y, p.Y-slackY), p.Y+slackY)
	return c.Clamped()
}

// Sight returns what must be fetched to fill the box at a canvas scale.
func (c Camera) Sight(scale float64, trait int) engine.Sight {
	from, to := c.ToGrid(Point{c.Box.X, c.Box.Y}), c.ToGrid(Point{c.Box.Right(), c.Box.Bottom()})
	area := image.Rect(int(math.Floor(from.X)), int(math.Floor(from.Y)), int(math.Ceil(to.X)), int(math.Ceil(to.Y)))
	area = area.Inset(-1).Intersect(c.Grid.Bounds())
	step := max(int(math.Ceil(1/(c.Cell()*scale)-0.01)), 1)
	area.Min = area.Min.Div(step).Mul(step) // so that panning keeps to the same cells
	return engine.Sight{Area: area, Trait: trait, Step: step}
}
