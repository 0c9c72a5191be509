package report

import (
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
)

// palette is Okabe and Ito's, for readers with any colour vision.
var palette = []color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0xd5, 0x5e, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x33, 0x33, 0x33, 0xff}, {0x99, 0x99, 0x99, 0xff},
}

func colour(i int, alpha uint8) color.NRGBA {
	c := palette[i%len(palette)]
	c.A = alpha
	return c
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// A chart is a plot that is on its way to being a figure.
type chart struct {
	*plot.Plot
	legend
	marks []mark
}

func newChart(x, y string) *chart {
	c := &chart{Plot: plot.New()}
	c.X.Label.Text = x
	c.Y.Label.Text = y
	for _, axis := range []*plot.Axis{&c.X, &c.Y} {
		axis.Label.TextStyle.Font = sans(labelSize)
		axis.Label.TextStyle.Handler = legibleText{plot.DefaultTextHandler}
		axis.Tick.Label.Handler = axis.Label.TextStyle.Handler
		axis.Label.Padding = 3
		axis.Padding = 0
		axis.Color = color.Gray{0x70}
		axis.Tick.Label.Font = sans(smallSize)
		axis.Tick.Length = 3
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
		axis.Tick.Color = axis.Color
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color = nil
	grid.Horizontal.Color = color.Gray{0xe4}
	c.Add(grid)
	return c
}

// legibleText draws ? for each character that has no shape, since XML forbids most of those.
// All text on a chart takes its style from an axis, and so passes through here.
type legibleText struct{ text.Handler }

func legible(line string) string {
	return strings.Map(func(c rune) rune {
		if c == '\t' {
			return ' '
		}
		if unicode.IsControl(c) || unicode.Is(unicode.Noncharacter_Code_Point, c) {
			return '?'
		}
		return c
	}, line)
}

// lineBreak is Unicode's line separator, which is the only character that folds a label.
const lineBreak = "\u2028"

func (h legibleText) Lines(label string) []string { return strings.Split(legible(label), lineBreak) }

func (h legibleText) Draw(c vg.Canvas, label string, style text.Style, at vg.Point) {
	style.Handler = h.Handler
	h.Handler.Draw(c, strings.Join(h.Lines(label), "\n"), style, at)
}

// A layer is a plotter made of a function.
type layer func(draw.Canvas, *plot.Plot)

func (l layer) Plot(c draw.Canvas, p *plot.Plot) { l(c, p) }

func (c *chart) line(points plotter.XYs, colour color.Color, width vg.Length) {
	if len(points) > 1 {
		c.Add(&plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: colour, Width: width}})
	}
}

func (c *chart) dots(points plotter.XYs, colour color.Color) {
	if len(points) > 0 {
		c.Add(&plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 1.8, Shape: draw.CircleGlyph{}}})
	}
}

func (c *chart) area(outline plotter.XYs, colour color.Color) {
	if len(outline) > 2 {
		c.Add(&plotter.Polygon{XYs: []plotter.XYs{outline}, Color: colour})
	}
}

func (c *chart) bar(left, right, height float64, colour color.Color) {
	c.area(plotter.XYs{{X: left}, {X: left, Y: height}, {X: right, Y: height}, {X: right}}, colour)
}

// figure finishes the chart.
func (c *chart) figure(name, title, finding string) figure {
	fit(&c.X, 0)
	fit(&c.Y, 0.04)
	return figure{name: legible(name), title: title, finding: finding, height: chartHeight, plot: c.Plot, legend: c.legend, marks: c.marks}
}

func caption(m engine.Metric) string { return withUnit(explain.Label(m), m.Unit) }

// quantity writes a value of a metric with its unit.
func quantity(figure string, m engine.Metric) string {
	if m.Unit == "" {
		return figure
	}
	return figure + " " + m.Unit
}

// spread returns at most the given number of indexes below n, evenly spaced, with both ends.
func spread(n, most int) []int {
	picked := make([]int, min(n, most))
	for i := range picked {
		picked[i] = i * (n - 1) / max(len(picked)-1, 1)
	}
	return picked
}
