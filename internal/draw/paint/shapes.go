package paint

import (
	"image"
	"image/color"
	"math"

	"frobworld/engine"
)

// Shapes are drawn from their signed distance: how far a point lies outside the
// outline. That gives smooth edges, and a stamp can be kept for each size.

func coverage(distance float64) uint8 { return uint8(255*within01(0.5-distance) + 0.5) }

// within01 clamps a number. It is much quicker than min and max, which must allow for NaN.
func within01(x float64) float64 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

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

// Line draws a straight line with round ends. Charts are made of thousands, so
// it does without shade, and looks only at the pixels that the line can reach.
func (c *Canvas) Line(from, to Point, width float64, colour color.RGBA) {
	x0 := from.X * c.Scale
	y0 := from.Y * c.Scale
	dx := to.X*c.Scale - x0
	dy := to.Y*c.Scale - y0
	half := width * c.Scale / 2
	reach := half + 0.5
	inverse := 1 / max(dx*dx+dy*dy, 1e-9)
	area := image.Rectangle{
		Min: image.Pt(round(x0+min(dx, 0)-reach), round(y0+min(dy, 0)-reach)),
		Max: image.Pt(round(x0+max(dx, 0)+reach), round(y0+max(dy, 0)+reach)),
	}.Intersect(c.clip)
	packed := pack(colour)
	for row := area.Min.Y; row < area.Max.Y; row++ {
		pixels := c.row(row, area.Min.X, area.Max.X)
		y := float64(row) + 0.5 - y0
		x := float64(area.Min.X) + 0.5 - x0
		for ; len(pixels) >= 4; pixels = pixels[4:] {
			along := within01((x*dx + y*dy) * inverse)
			across := x - along*dx
			down := y - along*dy
			if squared := across*across + down*down; squared < reach*reach {
				blend(pixels, packed, coverage(math.Sqrt(squared)-half))
			}
			x++
		}
	}
}

// Ring draws a circle's outline.
func (c *Canvas) Ring(centre Point, radius, width float64, colour color.RGBA) {
	c.shade(c.pixels(Box{X: centre.X, Y: centre.Y}.Inset(-radius-width, -radius-width)), colour, func(x, y float64) float64 {
		return math.Abs(math.Hypot(x-centre.X*c.Scale, y-centre.Y*c.Scale)-radius*c.Scale) - width*c.Scale/2
	})
}
