package report

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/run"
	"frobworld/internal/text/words"
)

// A picture is laid out so that the small type of its key comes out at smallSize in a column.
const (
	pictureWidth = 390 // in layout units
	pictureScale = 4   // pixels in each
	keyLine      = 17
)

// picture shows the typical run as it was last seen, unless nothing lived then.
func (p *portrait) picture() []figure {
	var f figure
	if p.typical.halfway != nil && !p.typical.isCut {
		f = *p.typical.halfway
		f.finding += fmt.Sprintf(" This is halfway to day %d, when the run died out.", p.typical.stored.Days)
	} else {
		f = p.typical.picture()
	}
	f.title = fmt.Sprintf("The world of %s, %s.", p.subject(), f.title)
	return []figure{f}
}

// picture draws the world as it stands. Its title says only when that is.
func (p *replay) picture() figure {
	drawn := p.draw()
	size := drawn.Bounds().Size()
	aspect := vg.Length(size.Y) / vg.Length(size.X)
	c := &chart{Plot: plot.New()}
	c.HideAxes()
	c.X.Padding = 0
	c.Y.Padding = 0
	c.Add(layer(func(canvas draw.Canvas, _ *plot.Plot) {
		width := min(canvas.Size().X, canvas.Size().Y/aspect)
		corner := vg.Point{X: canvas.Center().X - width/2, Y: canvas.Max.Y - width*aspect}
		canvas.DrawImage(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: width * aspect})}, drawn)
	}))
	title := fmt.Sprint("on day ", p.Status.Day)
	return figure{name: "world", title: title, finding: p.describe(), height: columnWidth*aspect + 2, keepsShape: true, plot: c.Plot}
}

// describe counts what is in the picture.
func (p *replay) describe() string {
	values := p.World.Metrics(nil)
	metrics := slices.Clone(kindsOf(p.Model))
	for _, group := range p.Model.Groups {
		if group.Count != "" && !slices.Contains(metrics, group.Count) {
			metrics = append(metrics, group.Count)
		}
	}
	var counts []string
	for _, name := range metrics[:min(len(metrics), mostBands)] {
		i := p.Model.Metric(name)
		counts = append(counts, fmt.Sprintf("%s (%s)", explain.Label(p.Model.Metrics[i]), plain(run.Number(values[i]))))
	}
	text := fmt.Sprintf("The grid is %d by %d, and the seed is %d.", p.Model.Grid.Width, p.Model.Grid.Height, p.Seed)
	if counts != nil {
		text += " It holds " + words.List(counts, "and") + "."
	}
	return text
}

// draw paints the map with its key below.
func (p *replay) draw() *image.RGBA {
	c := &paint.Canvas{Theme: paint.LightTheme()}
	grid := p.Model.Grid
	const tallest = 0.8 // of its width
	mapHeight := max(pictureWidth*min(float64(grid.Height)/float64(grid.Width), tallest), 4)
	camera := paint.Fit(paint.Box{W: pictureWidth, H: mapHeight}, grid)
	sight := camera.Sight(pictureScale, 0)
	survey := p.surveyor.Survey(p.Model, p.World, 0)
	sheets := paint.Sheets(p.Model, p.World, sight, paint.ShownLayers(p.Model))

	const mostKeyLines = 12
	c.Resize(pictureWidth*pictureScale, int((mapHeight+mostKeyLines*keyLine)*pictureScale), pictureScale)
	c.Fill(c.Bounds(), paper)
	c.Scene(&paint.Scene{Model: p.Model, Camera: camera, Things: p.World.View(sight, nil), Survey: &survey, Sheets: sheets})
	corner := camera.ToScreen(paint.Point{})
	frameMap(c, paint.Box{X: corner.X, Y: corner.Y, W: camera.Cell() * float64(grid.Width), H: camera.Cell() * float64(grid.Height)})
	key := pictureKey{canvas: c, line: paint.Box{Y: mapHeight + 3, W: pictureWidth, H: keyLine}}
	key.groups(p.Model, survey)
	for _, sheet := range sheets {
		if !sheet.IsBlank() {
			c.LayerKey(key.room(c.LayerKeyWidth(sheet.Layer)), sheet.Layer)
		}
	}
	key.trait(&survey)
	return c.Image.SubImage(image.Rect(0, 0, pictureWidth*pictureScale, int(key.line.Bottom()*pictureScale))).(*image.RGBA)
}

// frameMap marks the edge of the map, since bare soil is nearly the colour of paper.
func frameMap(c *paint.Canvas, b paint.Box) {
	const width = 0.5
	for _, side := range []paint.Box{b.CutTop(width), b.CutBottom(width), b.CutLeft(width), b.CutRight(width)} {
		c.Fill(side, c.Muted)
	}
}

var paper = color.RGBA{0xff, 0xff, 0xff, 0xff}

// A pictureKey sets the window's keys on as many lines as they need.
type pictureKey struct {
	canvas *paint.Canvas
	line   paint.Box // what is left of the present one
}

// room returns a line that has some width left.
func (k *pictureKey) room(width float64) *paint.Box {
	if width > k.line.W && k.line.X > 0 {
		k.line = paint.Box{Y: k.line.Bottom(), W: pictureWidth, H: keyLine}
	}
	return &k.line
}

func (k *pictureKey) groups(model *engine.Model, survey paint.Survey) {
	const swatchesAndGaps = 42
	for i, group := range model.Groups {
		if !survey.Met[i] {
			continue
		}
		one := survey
		one.Met = [len(survey.Met)]bool{}
		one.Met[i] = true
		k.canvas.GroupKey(k.room(k.canvas.Width(group.Name+" by "+group.SizeMeans, paint.Small)+swatchesAndGaps), model, &one)
	}
}

func (k *pictureKey) trait(survey *paint.Survey) {
	if survey.Counts == nil {
		return
	}
	const gap = 8
	c := k.canvas
	label := survey.Caption() + ":"
	width := c.TraitKeyWidth(survey)
	line := k.room(c.Width(label, paint.Small) + gap + width)
	c.Flow(line, label, paint.Small, c.Ink, gap)
	c.TraitKey(line.CutLeft(min(width, line.W)), survey)
}
