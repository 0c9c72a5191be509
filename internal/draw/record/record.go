// Package record draws a run as a PNG or a GIF, without a display.
package record

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"path/filepath"

	"frobworld/engine"
	"frobworld/internal/draw/family"
	"frobworld/internal/draw/paint"
)

// A Recorder draws one world: a caption, the map and the legend.
type Recorder struct {
	Model *engine.Model
	World engine.World
	Seed  int64
	Width int // in pixels
	Trait int
	// Families, if not nil, returns the run's families as they stand, which then colour the map in place of the trait.
	Families func() *family.Tracker

	// Advance takes the world up to a day, or to its end if that comes first.
	Advance func(day int64) (engine.Status, error)
	// Mark returns a function that takes the world back to where it stands now. Only a GIF needs it.
	Mark func() (goBack func() error, err error)

	canvas   paint.Canvas
	surveyor paint.Surveyor
	things   []engine.Thing
}

const (
	layoutWidth = 720
	margin      = 8
	barHeight   = 30
)

// PNG writes the world as it stands before a day, or at its end.
func (r *Recorder) PNG(out io.Writer, day int64) error {
	r.surveyor.Survey(r.Model, r.World, r.Trait) // so that the key has what has died out by that day
	status, err := r.Advance(day)
	if err != nil {
		return err
	}
	return png.Encode(out, r.picture(status))
}

// picture returns an image that is good until the next call.
func (r *Recorder) picture(status engine.Status) *image.RGBA {
	c := &r.canvas
	grid := r.Model.Grid
	scale := float64(r.Width) / layoutWidth
	mapHeight := (layoutWidth - 2*margin) * min(float64(grid.Height)/float64(grid.Width), 1)
	c.Resize(r.Width, int(math.Ceil((max(mapHeight, 8)+2*barHeight)*scale)), scale)
	c.Fill(c.Bounds(), c.Backdrop)
	area := c.Bounds().Inset(margin, 0)
	survey := r.surveyor.Survey(r.Model, r.World, r.Trait)
	if r.Families != nil {
		survey = survey.ByFamily(r.Families().Shares(status.Day))
	}
	r.caption(area.CutTop(barHeight), status)

	legend := area.CutBottom(barHeight)
	if survey.Counts != nil {
		c.TraitKey(legend.CutRight(min(c.TraitKeyWidth(&survey), legend.W/2)), &survey)
		legend.CutRight(8)
		legend.CutRight(c.Text(legend, survey.Caption(), paint.Small, paint.Right, c.Ink) + 8)
	}
	c.GroupKey(&legend, r.Model, &survey)

	camera := paint.Fit(area, grid)
	sight := camera.Sight(scale, r.Trait)
	r.things = r.World.View(sight, r.things[:0])
	if r.Families != nil {
		r.Families().Paint(r.Model, r.World, r.things)
	}
	sheets := paint.Sheets(r.Model, r.World, sight, paint.ShownLayers(r.Model))
	for _, sheet := range sheets {
		if !sheet.IsBlank() {
			c.LayerKey(&legend, sheet.Layer)
		}
	}
	c.Scene(&paint.Scene{Model: r.Model, Camera: camera, Things: r.things, Survey: &survey, Sheets: sheets})
	return c.Image
}

func (r *Recorder) caption(line paint.Box, status engine.Status) {
	c := &r.canvas
	metrics := r.World.Metrics(nil)
	for _, group := range r.Model.Groups {
		if i := r.Model.Metric(group.Count); i >= 0 {
			count, _ := metrics[i].Float()
			text := r.Model.Metrics[i].Label + " " + paint.Commas(int64(count))
			line.CutRight(c.Text(line, text, paint.Body, paint.Right, c.Legible(group.Color)) + 14)
		}
	}
	when := fmt.Sprintf("seed %d    day %s", r.Seed, paint.Commas(status.Day))
	if status.Survived {
		when += ", survived"
	} else if status.Ended() {
		when += ", " + status.End
	}
	c.Flow(&line, filepath.Base(r.Model.Preset.Name), paint.Bold, c.Ink, 14)
	c.Flow(&line, when, paint.Body, c.Ink, 0)
}
