// Package screen is the window's content: it draws a player's frames and turns
// input into commands. It needs no display, and knows worlds only by their models.
package screen

import (
	"fmt"
	"slices"
	"time"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/presets"
	"frobworld/viz/internal/widget"
)

// A Remote controls a player. A [player.Runner] is one.
type Remote interface {
	Do(func(*player.Player))
	Frame(player.Request) *player.Frame
}

// A Screen is the state of the window.
type Screen struct {
	widget.UI
	explaining
	colouring
	intervening
	comparing
	charting

	remote  Remote
	library *presets.Library
	frame   *player.Frame

	camera   paint.Camera
	motion   paint.Motion
	drag     drag
	trait    int
	selected engine.ID
	follow   bool // whether the camera keeps the selected thing in view

	steered         engine.Input // what the world was last told
	ignoreHeldKey   bool         // the key that turned steering on is still down
	pressedInDialog bool         // whether the latest key went down while a dialog was open

	tab        tab
	scrolls    [tabs]widget.Scroll
	secondTab  tab // what stands beside the inspector when that has a panel of its own; otherwise inspectorTab
	largeText  bool
	mapOnly    bool
	dialog     dialog // nil if none is open
	scrubbing  bool   // the timeline is being dragged
	scrubbedTo int64

	notice          player.Notice
	noticeUntil     time.Time
	wantsScreenshot bool
	redraws         int // whole frames still to draw, since a change shows only in the next
	panelsStale     bool
	panelsDrawn     time.Time
}

// New returns a screen for a player. The library has the presets to pick from.
func New(remote Remote, library *presets.Library) *Screen {
	return &Screen{remote: remote, library: library}
}

// SetLight chooses between the light theme and the dark one.
func (s *Screen) SetLight(light bool) {
	s.Theme = paint.DarkTheme()
	if light {
		s.Theme = paint.LightTheme()
	}
	s.redraws = 2
}

// Update takes input whose pointer is in pixels, and reports whether it drew a new image.
func (s *Screen) Update(in widget.Input) bool {
	in.Pointer = paint.Point{X: in.Pointer.X / s.Scale, Y: in.Pointer.Y / s.Scale}
	request := player.Request{Selected: s.selected, WithTables: s.tab == tablesTab}
	if s.frame != nil {
		request.Sight = s.camera.Sight(s.Scale, s.trait)
		request.ByFamily = s.byFamily
		request.Layers = s.layersOn()
	}
	frame := s.remote.Frame(request)
	if frame == nil {
		s.Fill(s.Bounds(), s.Backdrop)
		s.Text(s.Bounds(), "Making the world…", paint.Title, paint.Centre, s.Muted)
		return true
	}
	// While a run plays untouched, only the map needs every frame.
	const panelInterval = 80 * time.Millisecond
	acted := in.Pointer != s.Pointer || in.Pressed || in.Down != s.Down || in.Wheel != 0 || len(in.Keys) > 0 || in.Held != s.Held
	noticeChanged := s.Now.Before(s.noticeUntil) != in.Now.Before(s.noticeUntil)
	moved := frame != s.frame || s.motion.Moving() || noticeChanged
	s.panelsStale = s.panelsStale || moved
	if acted || s.awaitsAnswer() {
		s.redraws = 2
	}
	panelsDue := in.Now.Sub(s.panelsDrawn) >= panelInterval || s.dialog != nil || s.Tipping() || frame.Paused
	whole := s.redraws > 0 || s.panelsStale && panelsDue
	if !whole && (!moved || s.enlarged != "") {
		return false
	}
	elapsed := in.Now.Sub(s.Now)
	s.Begin(in)
	s.show(frame)
	s.motion.Begin(elapsed)
	if !whole {
		s.Fill(s.camera.Box, s.Backdrop)
		s.worldMap(s.camera.Box)
		return true
	}
	s.redraws = max(s.redraws-1, 0)
	s.panelsStale = false
	s.panelsDrawn = in.Now
	s.takeKeys()
	s.draw()
	return true
}

// show takes in a frame, and drops what belonged to another run or world.
func (s *Screen) show(frame *player.Frame) {
	old := s.frame
	s.frame = frame
	s.keepExplanationsCurrent()
	if old == nil || old.Model.Preset.Schema != frame.Model.Preset.Schema || s.trait >= len(frame.Model.Traits) {
		s.trait = 0
	}
	if old != nil && old.Model.Preset.Schema != frame.Model.Preset.Schema {
		s.charting = charting{}
	}
	if !slices.Contains(s.tabsShown(), s.tab) {
		s.tab = inspectorTab
	}
	if old == nil || old.Model.Grid != frame.Model.Grid {
		s.camera = paint.Fit(s.camera.Box, frame.Model.Grid)
	}
	if old != nil && (old.Seed != frame.Seed || old.Rules != frame.Rules) {
		s.selected = 0
		s.motion = paint.Motion{}
	}
	if frame.Notice.Serial != s.notice.Serial {
		const perCharacter = 70 * time.Millisecond
		s.notice = frame.Notice
		s.noticeUntil = s.Now.Add(3*time.Second + time.Duration(len(frame.Notice.Text))*perCharacter)
	}
}

func (s *Screen) draw() {
	rest := s.Bounds()
	clear(s.Places)
	s.Fill(rest, s.Backdrop)
	reach := rest
	if s.dialog != nil {
		reach = paint.Box{}
	}
	s.Confine(reach, func() { s.layOut(rest) })
	if s.wantsScreenshot {
		s.screenshot()
	}
	if s.dialog != nil {
		s.dialog.draw(s)
	}
	s.End()
}

// Title returns what the window is called. It has the day only while that stands still.
func (s *Screen) Title() string {
	f := s.frame
	if f == nil {
		return "frob"
	}
	title := fmt.Sprintf("frob - %s, seed %d", f.Model.Preset.Name, f.Seed)
	if f.Paused && !f.Seeking && !f.Searching {
		title += fmt.Sprintf(", paused on day %d", f.Status.Day)
	}
	if f.Details != nil {
		title += " - " + f.Details.Title
	}
	return title
}
