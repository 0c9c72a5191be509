package browser

import (
	"math"
	"slices"
	"time"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player/show"
)

// A worldMap is the picture of the world that is watched.
type worldMap struct {
	model    *engine.Model
	view     watchView
	canvas   paint.Canvas
	camera   paint.Camera
	follows  bool // whether the camera keeps the selected thing in view
	motion   paint.Motion
	drawn    time.Time
	isMoving bool // whether the next picture would differ even if the run stood still
}

type watchPicture struct {
	Width    int     `json:"width"` // in the pixels that are sent
	Height   int     `json:"height"`
	Tall     float64 `json:"tall"` // the height in CSS pixels
	IsZoomed bool    `json:"isZoomed"`
}

// look gives the map the shape of its world, as far as the page has room, and as many of the screen's pixels as a frame may have.
func (m *worldMap) look(view watchView) {
	const (
		mostPixels  = 1200 * 600
		leastHeight = 200
		longestSide = 4000
	)
	m.view = view
	grid := m.camera.Grid
	width := min(max(view.Width, 1), longestSide)
	height := min(width*float64(grid.Height)/float64(grid.Width), view.MostHeight, longestSide)
	height = math.Round(max(height, leastHeight))
	scale := min(max(view.Density, 0.5), math.Sqrt(mostPixels/(width*height)))
	m.canvas.Theme = paint.DarkTheme()
	if view.IsLight {
		m.canvas.Theme = paint.LightTheme()
	}
	m.canvas.Resize(int(math.Ceil(width*scale-0.5)), int(math.Ceil(height*scale-0.5)), scale)
	m.camera.Box = m.canvas.Bounds()
	m.camera = m.camera.Clamped()
}

func (w *watching) layersOn() (set paint.LayerSet) {
	for i := range w.model.Layers {
		if w.isShown(&w.model.Layers[i]) {
			set |= 1 << i
		}
	}
	return set
}

func (w *watching) isShown(layer *engine.Layer) bool {
	if on, ok := w.switched[layer.Name]; ok {
		return on
	}
	return layer.Shown
}

func (w *watching) scene() *paint.Scene {
	f := w.frame
	return &paint.Scene{Model: f.Model, Camera: w.camera, Things: f.Things, Survey: &f.Survey, Sheets: f.Sheets}
}

// draw paints the latest frame.
func (w *watching) draw(now time.Time) *watchPicture {
	c := &w.canvas
	f := w.frame
	scene := w.scene()
	if layer := show.InterventionLayer(f, &c.Theme); len(layer.Areas) > 0 {
		scene.Sheets = append(slices.Clip(f.Sheets), paint.Sheet{Layer: layer})
	}
	w.motion.Begin(now.Sub(w.drawn))
	w.drawn = now
	if show.Glides(f) && !w.view.IsStill {
		scene.Motion = &w.motion
	}
	c.Fill(c.Bounds(), c.Backdrop)
	w.drawEdge()
	c.Scene(scene)
	show.Trail(c, w.camera, f)
	place, isThere := show.Selected(c, scene, f)
	if isThere && w.follows {
		w.camera = w.camera.Following(place)
	}
	const unseen = 0.01 // of a cell
	shift := math.Hypot(w.camera.Target.X-scene.Camera.Target.X, w.camera.Target.Y-scene.Camera.Target.Y)
	w.isMoving = w.motion.Moving() || shift > unseen
	size := c.Image.Rect.Size()
	return &watchPicture{Width: size.X, Height: size.Y, Tall: c.Bounds().H, IsZoomed: w.camera.Zoom > 1.001}
}

// drawEdge draws a line just outside the world, whose empty cells are nearly the colour of the backdrop.
func (m *worldMap) drawEdge() {
	c := &m.canvas
	corner := m.camera.ToScreen(paint.Point{})
	cell := m.camera.Cell()
	world := paint.Box{X: corner.X, Y: corner.Y, W: cell * float64(m.camera.Grid.Width), H: cell * float64(m.camera.Grid.Height)}
	line := c.Hairline()
	frame := world.Inset(-line, -line)
	colour := paint.Mix(c.Backdrop, c.Muted, 0.6)
	c.Fill(frame.CutTop(line), colour)
	c.Fill(frame.CutBottom(line), colour)
	c.Fill(frame.CutLeft(line), colour)
	c.Fill(frame.CutRight(line), colour)
}

// neighbour returns the creature in view whose id comes after the selected one's, or before it. It goes round at the ends.
func (w *watching) neighbour(backward bool) engine.ID {
	var creatures []engine.ID
	for _, thing := range w.frame.Things {
		group := &w.frame.Model.Groups[thing.Group]
		if group.HasTraits || group.Shape == engine.Disc || group.Shape == engine.Diamond {
			creatures = append(creatures, thing.ID)
		}
	}
	if len(creatures) == 0 {
		return w.selected
	}
	slices.Sort(creatures)
	i, isThere := slices.BinarySearch(creatures, w.selected)
	if backward {
		i += len(creatures) - 1
	} else if isThere {
		i++
	}
	return creatures[i%len(creatures)]
}
