// Package tree draws a family tree of any size, with time from left to right.
//
// The tree is first laid out on a grid of cells about half a point wide, and whatever
// shares a cell is merged. So the size of a file follows the page, and not the tree.
package tree

import (
	"io"
	"strings"

	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"frobworld/engine"
	"frobworld/internal/draw/family"
)

// A Figure is a forest, with what to say about it.
type Figure struct {
	Title, Caption string
	Day            int64 // the last
	Trait          engine.Trait
	Creatures      []family.Member // at least one, in the order of their births
	// WholeLives shows each creature up to its death. Otherwise every line must
	// lead to the living, and that of a dead parent goes on as its last child's.
	WholeLives bool
}

// The page is measured in points. It is seven inches wide, as two columns of a journal are.
const (
	pageWidth, pageHeight = 504, 380
	dotsPerInch           = 300
)

// PNG writes the figure in pixels.
func (f *Figure) PNG(out io.Writer) error {
	canvas := vgimg.NewWith(vgimg.UseWH(pageWidth, pageHeight), vgimg.UseDPI(dotsPerInch))
	f.drawPage(draw.New(canvas))
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(out)
	return err
}

// SVG writes the figure in vectors, but for a part so dense that an image of it is smaller.
func (f *Figure) SVG(out io.Writer) error {
	canvas := vgsvg.New(pageWidth, pageHeight)
	f.drawPage(draw.New(canvas))
	var text strings.Builder
	if _, err := canvas.WriteTo(&text); err != nil {
		return err
	}
	_, err := svgMender.WriteString(out, text.String())
	return err
}

// svgMender names fonts of the same widths as ours. It also mends gonum's images,
// which are PNG but are called JPEG, and which would not be stretched to fill their place.
var svgMender = strings.NewReplacer(
	"font-family:Liberation Sans", "font-family:Liberation Sans,Arial,Helvetica,sans-serif",
	`xlink:href="data:image/jpg;`, `preserveAspectRatio="none" xlink:href="data:image/png;`,
)
