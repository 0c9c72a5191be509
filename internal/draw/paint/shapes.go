package paint

import (
	"image"
	"image/color"
	"math"

	"frobworld/engine"
)

// Shapes are drawn from their signed distance: how far a point lies outside the
// outline. That gives smooth edges, and a stamp can be kept for each size.

func coverage(distance float64) uint8 { return uint8(255*min(max(0.5-distance, 0), 1) + 0.5) }

// distance is that of a shape that fills a square of the given radius round the origin.
func distance(shape engine.Shape, x, y, radius float64) float64 {
	switch shape {
	case engine.Disc:
		return math.Hypot(x, y) - radius
	case engine.Diamond:
		return (math.Abs(x) + math.Abs(y) - radius*1.2) / math.Sqrt2
	default:
		corner := radius * 0.3
		return math.Hypot(max(math.Abs(x)-radius+corner, 0), max(math.Abs(y)-radius+corner, 0)) - corner
	}
}

type stampKey struct {
	shape  engine.Shape
	halves int // the radius in half pixels
	odd    bool
}

// stamp draws a shape centred on the middle of a pixel if odd, or else on its corner.
func (c *Canvas) stamp(shape engine.Shape, centre image.Point, radius float64, odd bool, colour color.RGBA) {
	key := stampKey{shape, round(2 * radius), odd}
	mask := c.stamps[key]
	if mask == nil {
		reach := round(1.2*radius) + 2
		offset := 0.5
		if odd {
			offset = 0
		}
		mask = image.NewAlpha(image.Rect(-reach, -reach, reach, reach))
		inked := image.Rectangle{}
		for y := -reach; y < reach; y++ {
			for x := -reach; x < reach; x++ {
				alpha := coverage(distance(shape, float64(x)+offset, float64(y)+offset, float64(key.halves)/2))
				if alpha > 0 {
					mask.Pix[mask.PixOffset(x, y)] = alpha
					inked = inked.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		mask, _ = mask.SubImage(inked).(*image.Alpha)
		c.stamps[key] = mask
	}
	c.print(mask, centre, colour)
}

// Shape draws one of the shapes of things.
func (c *Canvas) Shape(shape engine.Shape, centre Point, radius float64, colour color.RGBA) {
	c.stamp(shape, image.Pt(round(centre.X*c.Scale), round(centre.Y*c.Scale)), radius*c.Scale, false, colour)
}

// Rounded paints a box with round corners.
func (c *Canvas) Rounded(b Box, radius float64, colour color.RGBA) {
	r := c.pixels(b)
	n := min(round(radius*c.Scale), r.Dx()/2, r.Dy()/2)
	if n < 0 {
		return
	}
	c.fill(image.Rect(r.Min.X, r.Min.Y+n, r.Max.X, r.Max.Y-n), colour)
	for _, y := range []int{r.Min.Y, r.Max.Y - n} {
		c.fill(image.Rect(r.Min.X+n, y, r.Max.X-n, y+n), colour)
	}
	for _, y := range []int{r.Min.Y + n, r.Max.Y - n} {
		for _, x := range []int{r.Min.X + n, r.Max.X - n} {
			c.stamp(engine.Disc, image.Pt(x, y), float64(n), false, colour)
		}
	}
}

// shade paints each pixel of an area by its distance from a shape.
func (c *Canvas) shade(area image.Rectangle, colour color.RGBA, distance func(x, y float64) float64) {
	area = area.Intersect(c.clip)
	packed := pack(colour)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.row(y, area.Min.X, area.Max.X)
		for i := range area.Dx() {
			if d := distance(float64(area.Min.X+i)+0.5, float64(y)+0.5); d < 0.5 {
				blend(row[4*i:], packed, coverage(d))
			}
		}
	}
}

// Line draws a straight line with round ends.
func (c *Canvas) Line(from, to Point, width float64, colour color.RGBA) {
	x0 := from.X * c.Scale
	y0 := from.Y * c.Scale
	half := width * c.Scale / 2
	dx, dy := to.X*c.Scale-x0, to.Y*c.Scale-y0
	inverse := 1 / max(dx*dx+dy*dy, 1e-9)
	area := image.Rect(round(x0), round(y0), round(x0+dx), round(y0+dy)).Inset(-int(half + 1))
	c.shade(area, colour, func(x, y float64) float64 {
		t := ((x-x0)*dx + (y-y0)*dy) * inverse
		if t < 0 {
			t = 0
		} else if t > 1 {
			t = 1
		}
		x, y = x-x0-t*dx, y-y0-t*dy
		return math.Sqrt(x*x+y*y) - half
	})
}

// Ring draws a circle's outline.
func (c *Canvas) Ring(centre Point, radius, width float64, colour color.RGBA) {
	c.shade(c.pixels(Box{X: centre.X, Y: centre.Y}.Inset(-radius-width, -radius-width)), colour, func(x, y float64) float64 {
		return math.Abs(math.Hypot(x-centre.X*c.Scale, y-centre.Y*c.Scale)-radius*c.Scale) - width*c.Scale/2
	})
}
