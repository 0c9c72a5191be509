// Package picture draws a model of package f7: its body beside the network of
// its neurons, above a legend. A model too large to label is drawn without labels.
package picture

import (
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"frobworld/internal/lang/f7"
)

// The page is measured in points, with y upward.
const (
	pageWidth, pageHeight = 1080, 700
	dotsPerInch           = 108
)

var (
	bodyPanel    = vg.Rectangle{Min: xy(16, 76), Max: xy(584, 654)}
	networkPanel = vg.Rectangle{Min: xy(596, 76), Max: xy(1064, 654)}
)

// PNG writes the picture in pixels.
func PNG(out io.Writer, model *f7.Model) error {
	canvas := vgimg.NewWith(vgimg.UseWH(pageWidth, pageHeight), vgimg.UseDPI(dotsPerInch))
	drawPage(pen{canvas}, model)
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(out)
	return err
}

// SVG writes the picture in vectors.
func SVG(out io.Writer, model *f7.Model) error {
	canvas := vgsvg.New(pageWidth, pageHeight)
	drawPage(pen{canvas}, model)
	var text strings.Builder
	if _, err := canvas.WriteTo(&text); err != nil {
		return err
	}
	// Few computers have our font, but Arial and Helvetica have the same widths.
	const family = "font-family:Liberation Sans"
	_, err := strings.NewReplacer(family, family+",Arial,Helvetica,sans-serif").WriteString(out, text.String())
	return err
}

func drawPage(p pen, model *f7.Model) {
	p.fill(vg.Rectangle{Max: xy(pageWidth, pageHeight)}.Path(), paper)
	p.text(xy(bodyPanel.Min.X, 676), model.Summary(), font{16, bold, ink}, left)
	drawBody(p, model, drawPanel(p, bodyPanel, "Body"))
	drawNetwork(p, model, drawPanel(p, networkPanel, "Neurons"))
	drawLegend(p, xy(bodyPanel.Min.X, 52))
}

// drawPanel returns the room that is left under the title.
func drawPanel(p pen, panel vg.Rectangle, title string) vg.Rectangle {
	p.fill(panel.Path(), ground)
	p.text(xy(panel.Min.X+14, panel.Max.Y-18), title, font{13, bold, ink}, left)
	panel.Max.Y -= 30
	return panel
}
