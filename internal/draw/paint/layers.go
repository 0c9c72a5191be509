package paint

import (
	"image"
	"image/color"

	"frobworld/engine"
)

// A Sheet is one layer as it stands, within a sight.
type Sheet struct {
	*engine.Layer
	sight  engine.Sight
	tints  []uint8        // for each cell in sight, row by row; nil if none has any
	joined []engine.Patch // those that are part of a shape
}

// A LayerSet has a bit for each of a model's layers that is switched on.
type LayerSet uint64

// Has reports whether the layer with an index is on.
func (s LayerSet) Has(layer int) bool { return s>>layer&1 == 1 }

// ShownLayers returns the layers that are on at first.
func ShownLayers(model *engine.Model) (set LayerSet) {
	for i, layer := range model.Layers {
		if layer.Shown {
			set |= 1 << i
		}
	}
	return set
}

// Sheets looks at those of a world's layers that are on.
func Sheets(model *engine.Model, world engine.World, sight engine.Sight, on LayerSet) []Sheet {
	sight.Step = max(sight.Step, 1)
	var sheets []Sheet
	for i := range model.Layers {
		if !on.Has(i) {
			continue
		}
		sheet := Sheet{Layer: &model.Layers[i], sight: sight}
		if layered, ok := engine.As[engine.Layered](world); ok {
			sheet.gather(layered, i)
		}
		sheets = append(sheets, sheet)
	}
	return sheets
}

// size returns how many columns and rows are in sight.
func (s *Sheet) size() image.Point {
	step := s.sight.Step
	return s.sight.Area.Size().Add(image.Pt(step-1, step-1)).Div(step)
}

// gather asks for a row at a time, since a tint for each of a million cells is far smaller than a patch for each.
func (s *Sheet) gather(world engine.Layered, layer int) {
	size := s.size()
	left := int32(s.sight.Area.Min.X)
	step := int32(s.sight.Step)
	var patches []engine.Patch
	for row := range size.Y {
		line := s.sight
		line.Area.Min.Y += row * line.Step
		line.Area.Max.Y = line.Area.Min.Y + 1
		patches = world.Patches(layer, line, patches[:0])
		for _, patch := range patches {
			if patch.Joins != 0 {
				s.joined = append(s.joined, patch)
			}
			if patch.Tint == 0 {
				continue
			}
			if s.tints == nil {
				s.tints = make([]uint8, size.X*size.Y)
			}
			s.tints[row*size.X+int((patch.X-left)/step)] = patch.Tint
		}
	}
}

// A ruler has the pixel at which each column and row of the grid begins, kept within the clip.
type ruler struct{ xs, ys []int }

func (c *Canvas) ruler(grid engine.Grid, origin Point, cell float64) ruler {
	edges := func(origin float64, cells, low, high int) []int {
		at := make([]int, cells+1)
		for i := range at {
			at[i] = min(max(round(origin+float64(i)*cell), low), high)
		}
		return at
	}
	return ruler{edges(origin.X, grid.Width, c.clip.Min.X, c.clip.Max.X), edges(origin.Y, grid.Height, c.clip.Min.Y, c.clip.Max.Y)}
}

// tint lays a sheet's colour over the ground, which shows through even at its strongest.
func (c *Canvas) tint(s *Sheet, r ruler) {
	if s.tints == nil {
		return
	}
	const strongest = 110 // of 256
	colour := pack(c.Solid(s.Color))
	size := s.size()
	step := s.sight.Step
	corner := s.sight.Area.Min
	for row := range size.Y {
		tints := s.tints[row*size.X:][:size.X]
		y := corner.Y + row*step
		for pixelY := r.ys[y]; pixelY < r.ys[min(y+step, len(r.ys)-1)]; pixelY++ {
			pixels := c.row(pixelY, 0, c.clip.Max.X)
			for column, tint := range tints {
				if tint == 0 {
					continue
				}
				x := corner.X + column*step
				alpha := uint8(int(tint) * strongest >> 8)
				for pixelX := r.xs[x]; pixelX < r.xs[min(x+step, len(r.xs)-1)]; pixelX++ {
					blend(pixels[4*pixelX:], colour, alpha)
				}
			}
		}
	}
}

// The bits of a patch's Joins.
const (
	north = 1 << iota
	northEast
	east
	southEast
	south
	southWest
	west
	northWest
)

// outline draws a line along each side of a shape, and a link where two of its cells touch only at a corner.
func (c *Canvas) outline(s *Sheet, origin Point, cell float64) {
	colour := c.Solid(s.Color)
	width := max(round(cell/14), 1)
	for _, patch := range s.joined {
		x := origin.X + float64(patch.X)*cell
		y := origin.Y + float64(patch.Y)*cell
		r := image.Rect(round(x), round(y), round(x+cell), round(y+cell))
		if patch.Joins&north == 0 {
			c.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+width), colour)
		}
		if patch.Joins&south == 0 {
			c.fill(image.Rect(r.Min.X, r.Max.Y-width, r.Max.X, r.Max.Y), colour)
		}
		if patch.Joins&west == 0 {
			c.fill(image.Rect(r.Min.X, r.Min.Y, r.Min.X+width, r.Max.Y), colour)
		}
		if patch.Joins&east == 0 {
			c.fill(image.Rect(r.Max.X-width, r.Min.Y, r.Max.X, r.Max.Y), colour)
		}
		if patch.Joins&(south|southEast|east) == southEast {
			c.stamp(engine.Disc, r.Max, cell/5, false, colour)
		}
		if patch.Joins&(south|southWest|west) == southWest {
			c.stamp(engine.Disc, image.Pt(r.Min.X, r.Max.Y), cell/5, false, colour)
		}
	}
}

// areas draws the border of each named area of a scene, and then the names, so that no border crosses one.
func (c *Canvas) areas(s *Scene) {
	for i, sheet := range s.Sheets {
		for _, area := range sheet.Areas {
			// Each layer lies a little inside the last, so that a border that they share shows both.
			inset := min(2*float64(i), s.Camera.Cell()/4)
			c.border(s.Camera.boxOf(area.Cells).Inset(inset, inset), c.Legible(sheet.Color))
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

func (c *Canvas) border(b Box, colour color.RGBA) {
	const width = 1.5
	c.Fill(Box{b.X, b.Y, b.W, width}, colour)
	c.Fill(Box{b.X, b.Bottom() - width, b.W, width}, colour)
	c.Fill(Box{b.X, b.Y, width, b.H}, colour)
	c.Fill(Box{b.Right() - width, b.Y, width, b.H}, colour)
}

// placeName finds room for an area's name: at the top left of what is in view of it, or below the names already there.
// The name of an area that it would hide stands above that.
func (c *Canvas) placeName(name string, area, view Box, taken []Box) (Box, bool) {
	const height = 15
	if !overlap(area, view) {
		return Box{}, false
	}
	place := Box{max(area.X, view.X), max(area.Y, view.Y), c.Width(name, Small) + 8, height}
	if area.H < 3*height && area.Y-height >= view.Y {
		place.Y -= height
	}
	place.X = min(place.X, view.Right()-place.W)
	for i := 0; i < len(taken); i++ {
		if overlap(place, taken[i]) {
			place.Y = taken[i].Bottom() + 1
			i = -1 // the new place may be taken too
		}
	}
	const mostBelow = 2 * height // any further from its area, and a name would mislead
	return place, place.Y < area.Bottom()+mostBelow && place.Bottom() <= view.Bottom()
}

func overlap(a, b Box) bool {
	return a.X < b.Right() && b.X < a.Right() && a.Y < b.Bottom() && b.Y < a.Bottom()
}
