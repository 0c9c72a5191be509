package paint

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
			place, ok := c.placeName(area.Name, s.Camera.boxOf(area.Cells), s.Camera.Box, names)
			if ok {
				names = append(names, place)
				c.Rounded(place, 3, c.Legible(sheet.Color))
				c.Text(place, area.Name, Small, Centre, c.Backdrop)
			}
		}
	}
}

// placeName finds room for an area's name: at the top left of what is in view of it, or below the names already there.
// The name of an area that it would hide stands above that.
func (c *Canvas) placeName(name string, area, view Box, taken []Box) (Box, bool) {
	const height = 15
	if !area.Overlaps(view) {
		return Box{}, false
	}
	place := Box{max(area.X, view.X), max(area.Y, view.Y), c.Width(name, Small) + 8, height}
	if area.H < 3*height && area.Y-height >= view.Y {
		place.Y -= height
	}
	place.X = min(place.X, view.Right()-place.W)
	for i := 0; i < len(taken); i++ {
		if place.Overlaps(taken[i]) {
			place.Y = taken[i].Bottom() + 1
			i = -1 // the new place may be taken too
		}
	}
	const mostBelow = 2 * height // any further from its area, and a name would mislead
	return place, place.Y < area.Bottom()+mostBelow && place.Bottom() <= view.Bottom()
}
