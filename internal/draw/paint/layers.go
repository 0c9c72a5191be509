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

// IsBlank reports whether the world marked no cell in sight.
func (s *Sheet) IsBlank() bool { return s.tints == nil && s.joined == nil }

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
		for i := range patches {
			patch := &patches[i]
			if patch.Joins != 0 {
				s.joined = append(s.joined, *patch)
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

// wash lays a sheet's colour over the ground of cells that are too small for a frame.
func (c *Canvas) wash(s *Sheet, r ruler) {
	if s.tints == nil {
		return
	}
	colour := pack(c.Solid(s.Color))
	size := s.size()
	step := s.sight.Step
	corner := s.sight.Area.Min
	left, right := span(r.xs, corner.X, size.X*step)
	columns := make([]int32, right-left) // of each pixel
	for column := range size.X {
		from, to := span(r.xs, corner.X+column*step, step)
		for x := from; x < to; x++ {
			columns[x-left] = int32(column)
		}
	}
	for row := range size.Y {
		tints := s.tints[row*size.X:][:size.X]
		top, bottom := span(r.ys, corner.Y+row*step, step)
		for y := top; y < bottom; y++ {
			pixels := c.row(y, left, right)
			for x, column := range columns {
				if tint := tints[column]; tint > 0 {
					blend(pixels[4*x:], colour, tint/2) // the ground shows through even the strongest
				}
			}
		}
	}
}

// span returns the pixels of some columns or rows, by one of a ruler's lists.
func span(edges []int, first, count int) (from, to int) {
	return edges[first], edges[min(first+count, len(edges)-1)]
}

// smallestFrame is the size of a cell, in pixels, from which a tint is a frame, which leaves the ground's own colour to be read.
const smallestFrame = 10

// tint draws a sheet's tints over the ground.
func (c *Canvas) tint(s *Sheet, grid engine.Grid, origin Point, cell float64) {
	if cell < smallestFrame || s.sight.Step > 1 {
		c.wash(s, c.ruler(grid, origin, cell))
		return
	}
	var colours [256]color.RGBA
	for tint := range colours {
		colours[tint] = Mix(c.Soil, c.Solid(s.Color), 0.2+0.8*float64(tint)/255)
	}
	width := max(round(cell/16), 1)
	for i, tint := range s.tints {
		if tint > 0 {
			at := s.sight.Area.Min.Add(image.Pt(i%s.size().X, i/s.size().X))
			r := cellPixels(at, origin, cell)
			r.Max = r.Max.Sub(image.Pt(1, 1)) // the gap between cells
			c.sides(r.Inset(width), width, 0, colours[tint])
		}
	}
}

func cellPixels(at image.Point, origin Point, cell float64) image.Rectangle {
	x := origin.X + float64(at.X)*cell
	y := origin.Y + float64(at.Y)*cell
	return image.Rect(round(x), round(y), round(x+cell), round(y+cell))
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

// sides draws a line inside each side of a rectangle, but for those that are open.
func (c *Canvas) sides(r image.Rectangle, width int, open uint8, colour color.RGBA) {
	if open&north == 0 {
		c.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+width), colour)
	}
	if open&south == 0 {
		c.fill(image.Rect(r.Min.X, r.Max.Y-width, r.Max.X, r.Max.Y), colour)
	}
	if open&west == 0 {
		c.fill(image.Rect(r.Min.X, r.Min.Y, r.Min.X+width, r.Max.Y), colour)
	}
	if open&east == 0 {
		c.fill(image.Rect(r.Max.X-width, r.Min.Y, r.Max.X, r.Max.Y), colour)
	}
}

// outline draws a line along each side of a shape, and a link where two of its cells touch only at a corner.
func (c *Canvas) outline(s *Sheet, origin Point, cell float64) {
	colour := Mix(c.Solid(s.Color), c.Ink, 0.6)
	width := max(round(cell/14), 1)
	if cell < smallestFrame {
		colour = Mix(c.Soil, colour, 0.5) // a strong line would drown the colour of so small a cell
	}
	for _, patch := range s.joined {
		r := cellPixels(image.Pt(int(patch.X), int(patch.Y)), origin, cell)
		if cell < smallestFrame {
			c.sides(r.Inset(-1), width, patch.Joins, colour)
			continue
		}
		c.sides(r, width, patch.Joins, colour)
		if patch.Joins&(south|southEast|east) == southEast {
			c.stamp(engine.Disc, r.Max, cell/6, false, colour)
		}
		if patch.Joins&(south|southWest|west) == southWest {
			c.stamp(engine.Disc, image.Pt(r.Min.X, r.Max.Y), cell/6, false, colour)
		}
	}
}
