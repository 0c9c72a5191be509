package pdf

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A canvas lets gonum/plot draw on a page of a document, as vectors and real
// text. Its own PDF canvas can only make a file of its own.
type canvas struct {
	doc *document
	pen
	saved []pen
}

type pen struct {
	x, y, angle float64 // of the origin, on the page
	colour      color.NRGBA
	width       vg.Length
	dashes      []float64
}

// newCanvas has its origin at a point of the page, with y upward.
func newCanvas(doc *document, x, y float64) *canvas { return &canvas{doc: doc, pen: pen{x: x, y: y}} }

func (c *canvas) onPage(p vg.Point) (x, y float64) {
	sin, cos := math.Sincos(c.angle)
	return c.x + float64(p.X)*cos - float64(p.Y)*sin, c.y - float64(p.X)*sin - float64(p.Y)*cos
}

func (c *canvas) Push()                    { c.saved = append(c.saved, c.pen) }
func (c *canvas) Translate(p vg.Point)     { c.x, c.y = c.onPage(p) }
func (c *canvas) Rotate(radians float64)   { c.angle += radians }
func (c *canvas) SetLineWidth(w vg.Length) { c.width = w }

func (c *canvas) Pop() {
	last := len(c.saved) - 1
	c.pen = c.saved[last]
	c.saved = c.saved[:last]
}

func (c *canvas) Scale(float64, float64) { c.doc.SetError(errors.ErrUnsupported) }

func (c *canvas) SetLineDash(pattern []vg.Length, _ vg.Length) {
	c.dashes = nil
	for _, length := range pattern {
		c.dashes = append(c.dashes, float64(length))
	}
}

func (c *canvas) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	c.colour = color.NRGBAModel.Convert(colour).(color.NRGBA)
}

func (c *canvas) rgb() (r, g, b int) { return int(c.colour.R), int(c.colour.G), int(c.colour.B) }

func (c *canvas) Stroke(path vg.Path) {
	if c.width > 0 {
		c.doc.SetDrawColor(c.rgb())
		c.doc.SetLineWidth(float64(c.width))
		c.doc.SetLineJoinStyle("round")
		c.doc.SetDashPattern(c.dashes, 0)
		c.trace(path, "D")
		c.doc.SetDashPattern(nil, 0)
	}
}

func (c *canvas) Fill(path vg.Path) {
	c.doc.SetFillColor(c.rgb())
	c.trace(path, "F")
}

func (c *canvas) trace(path vg.Path, style string) {
	if c.colour.A < 0xff {
		c.doc.SetAlpha(float64(c.colour.A)/0xff, "Normal")
		defer c.doc.SetAlpha(1, "Normal")
	}
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.onPage(part.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.onPage(part.Pos))
		case vg.ArcComp:
			const sides = 24
			for i := range sides + 1 {
				sin, cos := math.Sincos(part.Start + part.Angle*float64(i)/sides)
				c.doc.LineTo(c.onPage(part.Pos.Add(vg.Point{X: part.Radius * vg.Length(cos), Y: part.Radius * vg.Length(sin)})))
			}
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

func (c *canvas) FillString(face font.Face, at vg.Point, text string) {
	x, y := c.onPage(at)
	c.doc.SetFont("sans", "", float64(face.Font.Size))
	c.doc.SetTextColor(c.rgb())
	if c.angle != 0 {
		c.doc.TransformBegin()
		c.doc.TransformRotate(c.angle*180/math.Pi, x, y)
		defer c.doc.TransformEnd()
	}
	c.doc.Text(x, y, c.doc.printable(text))
}

// DrawImage puts a picture on the page, upright.
func (c *canvas) DrawImage(place vg.Rectangle, picture image.Image) {
	var file bytes.Buffer
	c.doc.SetError(png.Encode(&file, picture))
	name := fmt.Sprintf("%x", sha256.Sum256(file.Bytes()))
	options := fpdf.ImageOptions{ImageType: "png"}
	c.doc.RegisterImageOptionsReader(name, options, &file)
	x, y := c.onPage(vg.Point{X: place.Min.X, Y: place.Max.Y})
	c.doc.ImageOptions(name, x, y, float64(place.Size().X), float64(place.Size().Y), false, options, 0, "")
}
