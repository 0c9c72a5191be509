// Package paint draws worlds, text and shapes into an image in memory. The
// window, its screenshots and `frob record` all draw with it, so they look
// alike, and none of the drawing needs a display.
package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
)

// A Canvas is an opaque image to draw on. The zero Canvas is ready for Resize.
type Canvas struct {
	Theme // dark unless another is set
	Image *image.RGBA
	Scale float64 // pixels in a layout unit

	clip   image.Rectangle
	faces  map[Style]*face
	stamps map[stampKey]*image.Alpha
}

// Resize sets the size in pixels and the scale. It keeps what it can reuse.
func (c *Canvas) Resize(width, height int, scale float64) {
	if c.Theme == (Theme{}) {
		c.Theme = DarkTheme()
	}
	bounds := image.Rect(0, 0, width, height)
	if c.Image == nil || c.Image.Rect != bounds {
		c.Image = image.NewRGBA(bounds)
	}
	if scale != c.Scale {
		c.faces = map[Style]*face{}
		c.stamps = map[stampKey]*image.Alpha{}
	}
	c.Scale = scale
	c.clip = bounds
}

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() Box {
	return Box{W: float64(c.Image.Rect.Dx()) / c.Scale, H: float64(c.Image.Rect.Dy()) / c.Scale}
}

func round(x float64) int { return int(math.Floor(x + 0.5)) }

func (c *Canvas) pixels(b Box) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(round(b.X*c.Scale), round(b.Y*c.Scale)),
		Max: image.Pt(round(b.Right()*c.Scale), round(b.Bottom()*c.Scale)),
	}
}

// Within calls draw, and keeps what it draws inside a box.
func (c *Canvas) Within(b Box, draw func()) {
	outer := c.clip
	c.clip = outer.Intersect(c.pixels(b))
	draw()
	c.clip = outer
}

// Fill paints a box.
func (c *Canvas) Fill(b Box, colour color.RGBA) { c.fill(c.pixels(b), colour) }

// Hairline returns the thickness of the thinnest line. It is whole pixels, so that all such lines look alike.
func (c *Canvas) Hairline() float64 { return max(math.Floor(c.Scale), 1) / c.Scale }

// Fade lays a colour over a box, with a strength from 0 to 1 that runs from its top to its foot.
func (c *Canvas) Fade(b Box, colour color.RGBA, top, foot float64) {
	whole := c.pixels(b)
	r := whole.Intersect(c.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		strength := top + (foot-top)*(float64(y-whole.Min.Y)+0.5)/float64(whole.Dy())
		for row := c.row(y, r.Min.X, r.Max.X); len(row) >= 4; row = row[4:] {
			blend(row, pack(colour), uint8(255*strength))
		}
	}
}

func pack(c color.RGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xff<<24 }

func (c *Canvas) row(y, left, right int) []byte {
	return c.Image.Pix[y*c.Image.Stride+4*left : y*c.Image.Stride+4*right]
}

func (c *Canvas) fill(r image.Rectangle, colour color.RGBA) {
	r = r.Intersect(c.clip)
	if r.Empty() {
		return
	}
	first := c.row(r.Min.Y, r.Min.X, r.Max.X)
	packed := pack(colour)
	for x := 0; x < len(first); x += 4 {
		binary.LittleEndian.PutUint32(first[x:], packed)
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.row(y, r.Min.X, r.Max.X), first)
	}
}

// blend lays a packed colour over one pixel, red and blue in one multiplication.
func blend(pixel []byte, over uint32, alpha uint8) {
	under := binary.LittleEndian.Uint32(pixel)
	a := uint32(alpha) + uint32(alpha>>7)
	redBlue := (over&0xff00ff*a + under&0xff00ff*(256-a)) >> 8 & 0xff00ff
	green := (over&0xff00*a + under&0xff00*(256-a)) >> 8 & 0xff00
	binary.LittleEndian.PutUint32(pixel, redBlue|green|0xff<<24)
}

// print paints through a mask whose origin is moved to at.
func (c *Canvas) print(mask *image.Alpha, at image.Point, colour color.RGBA) {
	r := mask.Rect.Add(at).Intersect(c.clip)
	packed := pack(colour)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.row(y, r.Min.X, r.Max.X)
		start := mask.PixOffset(r.Min.X-at.X, y-at.Y)
		for x, alpha := range mask.Pix[start : start+r.Dx()] {
			if alpha == 0xff {
				binary.LittleEndian.PutUint32(row[4*x:], packed)
			} else if alpha != 0 {
				blend(row[4*x:], packed, alpha)
			}
		}
	}
}

// Dim darkens the whole canvas, to set off a dialog.
func (c *Canvas) Dim() {
	for pix := c.Image.Pix; len(pix) >= 4; pix = pix[4:] {
		binary.LittleEndian.PutUint32(pix, binary.LittleEndian.Uint32(pix)>>1&0x7f7f7f|0xff<<24)
	}
}
