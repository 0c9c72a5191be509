package picture

import (
	"image/color"
	"math"
	"sync"

	xfont "golang.org/x/image/font"
	plotfont "gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/vg"
)

var (
	paper  = rgb(0xffffff)
	ground = rgb(0xf4f6f9)
	ink    = rgb(0x1d2733)
	muted  = rgb(0x5f6c7b)
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// faded returns a colour that is so much of the way to the ground.
func faded(c color.RGBA, share float64) color.RGBA {
	mix := func(from, to uint8) uint8 { return uint8(float64(from)*(1-share) + float64(to)*share) }
	return color.RGBA{R: mix(c.R, ground.R), G: mix(c.G, ground.G), B: mix(c.B, ground.B), A: 0xff}
}

// A pen draws each thing in one call.
type pen struct{ canvas vg.Canvas }

func (p pen) fill(path vg.Path, colour color.RGBA) {
	p.canvas.SetColor(colour)
	p.canvas.Fill(path)
}

func (p pen) stroke(path vg.Path, width vg.Length, colour color.RGBA) {
	p.canvas.SetColor(colour)
	p.canvas.SetLineWidth(width)
	p.canvas.Stroke(path)
}

// arrow draws a line through the points, with a head at the last.
func (p pen) arrow(points []vg.Point, width vg.Length, colour color.RGBA) {
	length := 4 + 2*width
	tip := points[len(points)-1]
	for len(points) > 1 && distance(points[len(points)-1], tip) < length {
		points = points[:len(points)-1] // a line under the head would blunt it
	}
	back := heading(tip, points[len(points)-1])
	p.stroke(append(polyline(points...), vg.PathComp{Type: vg.LineComp, Pos: tip.Add(polar(length*0.8, back))}), width, colour)
	p.fill(polyline(tip, tip.Add(polar(length, back+math.Pi/7)), tip.Add(polar(length, back-math.Pi/7))), colour)
}

const plain, bold = xfont.WeightNormal, xfont.WeightBold

type font struct {
	size   vg.Length
	weight xfont.Weight
	colour color.RGBA
}

var typefaces = sync.OnceValue(func() *plotfont.Cache { return plotfont.NewCache(liberation.Collection()) })

func (f font) face() plotfont.Face {
	return typefaces().Lookup(plotfont.Font{Typeface: "Liberation", Variant: "Sans", Weight: f.weight}, f.size)
}

// An alignment is the share of a text that lies to the left of its position.
type alignment vg.Length

const (
	left    alignment = 0
	centred alignment = 0.5
	right   alignment = 1
)

// text draws a line whose capitals are centred on at.Y, and returns its width.
func (p pen) text(at vg.Point, text string, f font, align alignment) vg.Length {
	face := f.face()
	width := face.Width(text)
	p.canvas.SetColor(f.colour)
	p.canvas.FillString(face, at.Sub(xy(width*vg.Length(align), f.size*0.35)), text)
	return width
}

// tag is centred text on a patch of ground, which keeps it legible over lines.
func (p pen) tag(at vg.Point, text string, f font) {
	face := f.face()
	half := xy(face.Width(text)/2+2, f.size*0.6)
	p.fill(vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}.Path(), ground)
	p.text(at, text, f, centred)
}
