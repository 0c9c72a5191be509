package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"iter"
	"math"
	"slices"

	"frobworld/engine"
)

// A Scene is a world as one camera sees it.
type Scene struct {
	Model  *engine.Model
	Camera Camera
	Things []engine.Thing
	Survey *Survey
	Sheets []Sheet // the layers that are on
	Motion *Motion // if not nil, things glide from cell to cell
}

// A Spot is where a thing is drawn, in cells. Things that share a cell divide it.
type Spot struct {
	Centre Point
	Side   float64
}

// spots yields every thing but the ground, with its spot.
func (s *Scene) spots() iter.Seq2[*engine.Thing, Spot] {
	return func(yield func(*engine.Thing, Spot) bool) {
		for things := s.Things; len(things) > 0; {
			first := &things[0]
			if s.Model.Groups[first.Group].Shape == engine.Ground {
				things = things[1:]
				continue
			}
			n := 1
			columns := 1
			for n < len(things) && things[n].X == first.X && things[n].Y == first.Y {
				n++
				if n > columns*columns {
					columns++
				}
			}
			side := 1 / float64(columns)
			rows := (n + columns - 1) / columns
			top := float64(first.Y) + side*float64(columns-rows)/2
			drawn := side
			if s.Model.Groups[things[n-1].Group].Small && s.Camera.Cell() >= 12 {
				drawn = min(side, 0.55)
			}
			for i := range n {
				centre := Point{float64(first.X) + side*(float64(i%columns)+0.5), top + side*(float64(i/columns)+0.5)}
				if !yield(&things[i], Spot{centre, drawn}) {
					return
				}
			}
			things = things[n:]
		}
	}
}

func (t *Theme) groundColour(group *engine.Group, size uint8) color.RGBA {
	return t.Ground(group.Color, 0.25+0.75*float64(size)/255)
}

func (s *Scene) colour(theme *Theme, thing *engine.Thing) color.RGBA {
	group := &s.Model.Groups[thing.Group]
	if !group.HasTraits || s.Survey.Counts == nil {
		return theme.Solid(group.Color)
	}
	return s.Survey.Colour(theme, float64(thing.Trait))
}

// radius is that of a thing in a spot of side 1. Its area follows its size.
func radius(group *engine.Group, size uint8) float64 {
	if group.Shape == engine.Block {
		return 0.46 * math.Sqrt(0.2+0.8*float64(size)/255)
	}
	return 0.62 * math.Sqrt(0.25+0.75*float64(size)/255)
}

// smallestShape is the size of a cell, in pixels, below which things are plain squares.
const smallestShape = 4

// Scene draws the map.
func (c *Canvas) Scene(s *Scene) {
	origin := s.Camera.ToScreen(Point{})
	cell := s.Camera.Cell()
	shades := make([][256]color.RGBA, len(s.Model.Groups))
	for g := range shades {
		for size := range shades[g] {
			shades[g][size] = c.groundColour(&s.Model.Groups[g], uint8(size))
		}
	}
	c.Within(s.Camera.Box, func() {
		c.Fill(Box{origin.X, origin.Y, cell * float64(s.Model.Grid.Width), cell * float64(s.Model.Grid.Height)}, c.Soil)
		origin = Point{origin.X * c.Scale, origin.Y * c.Scale}
		cell *= c.Scale
		if cell < smallestShape {
			c.tinyScene(s, c.ruler(s.Model.Grid, origin, cell), shades)
		} else {
			c.shapedScene(s, origin, cell, shades)
		}
		c.areas(s)
	})
}

// shapedScene draws a map whose cells have room for shapes.
func (c *Canvas) shapedScene(s *Scene, origin Point, cell float64, shades [][256]color.RGBA) {
	gap := min(int(cell/10), 1)
	for i := range s.Things {
		if t := &s.Things[i]; s.Model.Groups[t.Group].Shape == engine.Ground {
			x, y := origin.X+float64(t.X)*cell, origin.Y+float64(t.Y)*cell
			c.fill(image.Rect(round(x), round(y), round(x+cell)-gap, round(y+cell)-gap), shades[t.Group][t.Size])
		}
	}
	for i := range s.Sheets {
		c.tint(&s.Sheets[i], s.Model.Grid, origin, cell)
		if cell < smallestFrame {
			c.outline(&s.Sheets[i], origin, cell) // it lies outside its cells, where it must hide nothing
		}
	}
	// Blocks go first, so that whatever moves is drawn over them.
	for _, blocks := range []bool{true, false} {
		for thing, spot := range s.spots() {
			if group := &s.Model.Groups[thing.Group]; (group.Shape == engine.Block) == blocks {
				c.thing(s, thing, spot, origin, cell)
			}
		}
	}
	if cell >= smallestFrame {
		for i := range s.Sheets {
			c.outline(&s.Sheets[i], origin, cell)
		}
	}
}

func (c *Canvas) thing(s *Scene, thing *engine.Thing, spot Spot, origin Point, cell float64) {
	group := &s.Model.Groups[thing.Group]
	if group.Shape != engine.Block && !s.hasOutlines() {
		spot = s.Motion.follow(thing.ID, spot, s.Model.Grid)
	}
	r := radius(group, thing.Size) * spot.Side * cell
	odd := round(cell)%2 == 1
	x, y := origin.X+spot.Centre.X*cell, origin.Y+spot.Centre.Y*cell
	centre := image.Pt(round(x), round(y))
	if odd {
		centre = image.Pt(round(x-0.5), round(y-0.5))
	}
	colour := s.colour(&c.Theme, thing)
	if group.Shape != engine.Block && r > 2 {
		c.stamp(group.Shape, centre, r+max(0.8, r/8), odd, c.rim(colour))
	}
	c.stamp(group.Shape, centre, max(r, 1), odd, colour)
}

// hasOutlines reports whether any layer draws round cells, which things must then not glide out of.
func (s *Scene) hasOutlines() bool {
	for i := range s.Sheets {
		if s.Sheets[i].joined != nil {
			return true
		}
	}
	return false
}

// rim returns the colour of the dark edge that sets a thing off from any ground.
func (t *Theme) rim(colour color.RGBA) color.RGBA {
	if t.IsLight {
		return Mix(colour, t.Ink, 0.55)
	}
	return t.Backdrop
}

// tinyScene draws a map whose cells are too small for shapes or outlines.
func (c *Canvas) tinyScene(s *Scene, r ruler, shades [][256]color.RGBA) {
	c.tinyCells(s, s.Things, r, shades)
	if !slices.ContainsFunc(s.Sheets, func(sheet Sheet) bool { return sheet.tints != nil }) {
		return
	}
	for i := range s.Sheets {
		c.wash(&s.Sheets[i], r)
	}
	// A tint is for the ground, so what stands on that is drawn again.
	var standing []engine.Thing
	for i := range s.Things {
		if s.Model.Groups[s.Things[i].Group].Shape != engine.Ground {
			standing = append(standing, s.Things[i])
		}
	}
	c.tinyCells(s, standing, r, shades)
}

// tinyCells draws things as plain squares. There may be a million, so it writes the pixels itself.
func (c *Canvas) tinyCells(s *Scene, things []engine.Thing, r ruler, shades [][256]color.RGBA) {
	xs, ys := r.xs, r.ys
	step := int32(s.Camera.Sight(c.Scale, 0).Step)
	lastX, lastY := int32(len(xs)-1), int32(len(ys)-1)
	for i := range things {
		t := &things[i]
		colour := shades[t.Group][t.Size]
		if s.Model.Groups[t.Group].Shape != engine.Ground {
			colour = s.colour(&c.Theme, t)
		}
		packed := pack(colour)
		left := xs[t.X]
		right := xs[min(t.X+step, lastX)]
		for y := ys[t.Y]; y < ys[min(t.Y+step, lastY)]; y++ {
			for row := c.row(y, left, right); len(row) >= 4; row = row[4:] {
				binary.LittleEndian.PutUint32(row, packed)
			}
		}
	}
}

// Pick returns the thing that a click at a point of the screen means: the
// nearest one with traits that is close, or else what fills that cell.
func (s *Scene) Pick(at Point) engine.ID { return s.PickWithin(at, 8) }

// PickWithin is [Scene.Pick] for a pointer that may miss by so many layout units, as a finger does.
func (s *Scene) PickWithin(at Point, reach float64) (id engine.ID) {
	p := s.Camera.ToGrid(at)
	nearest := max(0.75, reach/s.Camera.Cell())
	for i := range s.Things {
		if t := &s.Things[i]; float64(t.X) == math.Floor(p.X) && float64(t.Y) == math.Floor(p.Y) {
			id = t.ID
		}
	}
	for thing, spot := range s.spots() {
		d := math.Hypot(spot.Centre.X-p.X, spot.Centre.Y-p.Y)
		if d < nearest && (s.Model.Groups[thing.Group].HasTraits || d < spot.Side/2) {
			id = thing.ID
			nearest = d
		}
	}
	return id
}

// Find returns where a thing was last drawn, unless it is ground or out of sight.
func (s *Scene) Find(id engine.ID) (Spot, bool) {
	if s.Motion != nil {
		if spot, ok := s.Motion.now[id]; ok {
			return spot, true
		}
	}
	for thing, spot := range s.spots() {
		if thing.ID == id {
			return spot, true
		}
	}
	return Spot{}, false
}
