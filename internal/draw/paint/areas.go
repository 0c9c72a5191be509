package paint

import (
	"slices"

	"frobworld/engine"
)

// areas draws the border of each named area of a scene, and then the names, so that no border crosses one.
func (c *Canvas) areas(s *Scene) {
	for i, sheet := range s.Sheets {
		for _, area := range sheet.Areas {
			// Each layer lies a little inside the last, so that a border that they share shows both.
			inset := min(2*float64(i), s.Camera.Cell()/4)
			border := c.pixels(s.Camera.boxOf(area.Cells).Inset(inset, inset))
			c.sides(border, round(2*c.Scale), 0, c.Legible(sheet.Color))
		}
	}
	var names []Box
	for _, sheet := range s.Sheets {
		for _, area := range sheet.Areas {
			place, ok := c.placeName(area, s.Camera, names)
			if ok {
				names = append(names, place)
				c.Rounded(place, 3, c.Legible(sheet.Color))
				c.Text(place, area.Name, Small, Centre, c.Backdrop)
			}
		}
	}
}

// NameHeight is that of an area's name. A camera with such a Margin has room for names above the grid.
const NameHeight = 15

// placeName finds room for an area's name along its top border, after the names that are there already. It stands above
// the grid if it can, and above an area that it would hide. Otherwise it lies on the border, between two rows of things.
func (c *Canvas) placeName(area engine.Area, camera Camera, taken []Box) (Box, bool) {
	view := camera.Box
	cells := camera.boxOf(area.Cells)
	if !cells.Overlaps(view) {
		return Box{}, false
	}
	width := c.Width(area.Name, Small) + 8
	left := min(max(cells.X, view.X), view.Right()-width)
	top := cells.Y - NameHeight/2
	if area.Cells.Min.Y == 0 || cells.H < 2*NameHeight {
		top = cells.Y - NameHeight
	}
	place := Box{left, max(top, view.Y), width, NameHeight}
	for {
		i := slices.IndexFunc(taken, place.Overlaps)
		if i < 0 {
			break
		}
		place.X = taken[i].Right() + 1
		if place.Right() > view.Right() {
			place.X = left
			place.Y += NameHeight + 1
		}
	}
	const mostBelow = 2 * NameHeight // any further from its area, and a name would mislead
	return place, place.Y < cells.Bottom()+mostBelow && place.Bottom() <= view.Bottom()
}
