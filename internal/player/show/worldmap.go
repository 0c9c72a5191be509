package show

import (
	"cmp"
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// Selected rings the selected thing, and returns where on the grid that is. It reports false if there is none.
func Selected(c *paint.Canvas, scene *paint.Scene, f *player.Frame) (paint.Point, bool) {
	d := f.Details
	if d == nil {
		return paint.Point{}, false
	}
	spot, ok := scene.Find(f.Selected)
	if !ok {
		spot = paint.Spot{Centre: paint.Point{X: float64(d.X) + 0.5, Y: float64(d.Y) + 0.5}, Side: 1}
	}
	at := scene.Camera.ToScreen(spot.Centre)
	radius := 0.65*spot.Side*scene.Camera.Cell() + 5
	c.Ring(at, radius, 4.5, c.Backdrop)
	c.Ring(at, radius, 2, c.Ink)
	return spot.Centre, true
}

// Glides reports whether a run plays slowly enough for things to glide from cell to cell.
func Glides(f *player.Frame) bool {
	const fastestGlide = 200 // days a second
	return !f.Searching && !f.Scrubbing && (f.Paused || f.Speed <= fastestGlide)
}

// InterventionLayer marks where the last few interventions happened, for two seconds at the world's own pace.
func InterventionLayer(f *player.Frame, theme *paint.Theme) *engine.Layer {
	const mostAreas = 4
	layer := &engine.Layer{
		Name: "interventions", Color: theme.Caution, Shown: true, Areas: []engine.Area{},
		Help: "The area of an intervention, for a short while after it happens.",
	}
	recent := 2 * int64(cmp.Or(f.Model.Pace, 10))
	for _, intervention := range slices.Backward(f.Model.Interventions) {
		since := f.Status.Day - intervention.Day
		if intervention.Area.Empty() || intervention.Times == 0 || since < 0 {
			continue
		}
		if intervention.Every > 0 {
			since -= intervention.Every * min(since/intervention.Every, intervention.Times-1)
		}
		if since < recent && len(layer.Areas) < mostAreas {
			layer.Areas = append(layer.Areas, engine.Area{Name: intervention.Name, Cells: intervention.Area})
		}
	}
	return layer
}
