package show

import (
	"image/color"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// Trail draws the way that the followed creature has come, fading into the past, with its meals and the place of its death.
func Trail(c *paint.Canvas, camera paint.Camera, f *player.Frame) {
	const mostSteps = 150
	if f.Life == nil {
		return
	}
	before := f.Status.Day
	if f.Status.Ended() || f.Details == nil {
		before++ // it may have died partway through today
	}
	steps := f.Life.TrailBefore(before, mostSteps)
	at := func(step explain.Step) paint.Point {
		return camera.ToScreen(paint.Point{X: float64(step.X) + 0.5, Y: float64(step.Y) + 0.5})
	}
	width := min(max(camera.Cell()/7, 1.5), 4)
	for i := 1; i < len(steps); i++ { // an outline sets the trail off from any ground
		if areNeighbours(steps[i-1], steps[i]) {
			c.Line(at(steps[i-1]), at(steps[i]), width+2, c.Backdrop)
		}
	}
	for i := 1; i < len(steps); i++ {
		if areNeighbours(steps[i-1], steps[i]) {
			freshness := 1 - float64(len(steps)-i)/mostSteps
			c.Line(at(steps[i-1]), at(steps[i]), width, paint.Mix(c.Soil, c.Ink, 0.35+0.55*freshness))
		} else {
			c.Shape(engine.Disc, at(steps[i]), width/2, c.Muted)
		}
	}
	for _, step := range steps {
		if step.Ate {
			c.Ring(at(step), width+2, 1.5, MealColour(&c.Theme))
		}
	}
	if death := f.Life.Death; death != nil && f.Details == nil && death.Day < before && len(steps) > 0 {
		Cross(c, at(steps[len(steps)-1]), min(max(camera.Cell()/2.5, 5), 12))
	}
}

// areNeighbours reports whether a line should join two steps. None crosses a world that wraps, or a long gap in a thinned trail.
func areNeighbours(a, b explain.Step) bool {
	const reach = 3
	return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) <= reach
}

// MealColour marks a meal.
func MealColour(theme *paint.Theme) color.RGBA { return theme.Caution }

// Cross marks a death.
func Cross(c *paint.Canvas, at paint.Point, radius float64) {
	for _, slope := range []float64{-radius, radius} {
		c.Line(paint.Point{X: at.X - radius, Y: at.Y - slope}, paint.Point{X: at.X + radius, Y: at.Y + slope}, 2.5, c.Alarm)
	}
}
