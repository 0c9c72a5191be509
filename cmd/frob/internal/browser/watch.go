package browser

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/player"
	"frobworld/internal/run"
	"frobworld/internal/text/table"
)

// watching is the run that the page shows. It moves only while the page asks for frames.
type watching struct {
	player *player.Player
	frame  *player.Frame // the latest
	row    string        // of the run that finished last, as CSV under its header

	worldMap
	selected engine.ID
	trait    int
	byFamily bool
	switched map[string]bool // the layers that the viewer has switched on or off, by name

	picture, panels part
}

// A part is some of what the page shows. It is sent again when it is out of date, but not so often that the run suffers.
type part struct {
	version   int64 // the player's, when it was sent
	restUntil time.Time
}

func (p *part) isDue(version int64, now time.Time) bool {
	return p.version != version && !now.Before(p.restUntil)
}

// sent notes that the part has been made since a moment. It then rests for several times as long as that took.
func (p *part) sent(version int64, begun time.Time, leastRest time.Duration) {
	p.version = version
	p.restUntil = begun.Add(max(leastRest, 4*time.Since(begun)))
}

type watchOpening struct {
	Source Source `json:"source"`
	Seed   string `json:"seed"`
	Paused bool   `json:"paused"` // of the first run only
}

// watchOpen starts to watch a preset and a seed. If it refuses them, any earlier run goes on.
func (s *Session) watchOpen(request watchOpening) (watchAbout, error) {
	if s.watching != nil {
		s.watching.picture = part{} // the page is owed a frame, even after a refusal
		s.watching.panels = part{}
	}
	seed, err := seeds.ParseSeed(request.Seed)
	if err != nil {
		return watchAbout{}, fmt.Errorf("the seed cannot be used: %w", err)
	}
	model, err := s.build(request.Source)
	if err != nil {
		return watchAbout{}, err
	}
	if s.watching != nil {
		return aboutModel(model), s.watching.change(model, seed)
	}
	if err := run.CheckFits(model); err != nil {
		return watchAbout{}, err
	}
	w := &watching{switched: map[string]bool{}}
	w.player = player.New(player.Options{
		Library: s.library, Model: model, Seed: seed, Paused: request.Paused, OnPage: true,
		Finished: w.keepRow, Say: func(string) {},
	})
	if _, err := w.player.Done(); err != nil {
		return watchAbout{}, err
	}
	w.adopt(model)
	s.watching = w
	return aboutModel(model), nil
}

// watchSeed checks a typed seed, and returns it as frob writes it.
func (*Session) watchSeed(text string) (string, error) {
	seed, err := seeds.ParseSeed(text)
	return fmt.Sprint(seed), err
}

func (w *watching) change(model *engine.Model, seed int64) error {
	if err := w.player.UseModel(model); err != nil {
		return err
	}
	if seed != w.player.Seed() {
		w.player.UseSeed(seed)
	}
	w.adopt(model)
	return nil
}

// adopt drops what belonged to another run or world.
func (w *watching) adopt(model *engine.Model) {
	if w.frame == nil || w.frame.Model.Preset.Schema != model.Preset.Schema || w.trait >= len(model.Traits) {
		w.trait = 0
		w.byFamily = false
	}
	if w.camera.Grid != model.Grid {
		w.camera = paint.Camera{Grid: model.Grid, Zoom: 1}
	}
	w.model = model
	w.forgetThings()
}

func (w *watching) forgetThings() {
	w.selected = 0
	w.motion = paint.Motion{}
}

func (w *watching) keepRow(model *engine.Model, row []engine.Value) error {
	encoder := table.NewEncoder(table.CSV, run.Columns(model))
	w.row = string(encoder.Append(encoder.Header(), row))
	return nil
}

type watchRequest struct {
	Commands []watchCommand `json:"commands"`
	View     watchView      `json:"view"`
}

// A watchView is how the page looks at the run.
type watchView struct {
	Width      float64 `json:"width"`      // of the map, in CSS pixels
	MostHeight float64 `json:"mostHeight"` // the same
	Density    float64 `json:"density"`    // the screen's pixels in one of those
	IsLight    bool    `json:"isLight"`
	IsStill    bool    `json:"isStill"` // things must not glide
	AllCharts  bool    `json:"allCharts"`
	Numbers    bool    `json:"numbers"` // whether the metrics and the world's tables are open
}

// A watchReply has what has changed. Its bytes are the pixels of the picture.
type watchReply struct {
	attachment
	Next    string        `json:"next"` // when to ask again: "now", "soon", or "later" for after the next command
	Clock   *watchClock   `json:"clock,omitempty"`
	Picture *watchPicture `json:"picture,omitempty"`
	Panels  *watchPanels  `json:"panels,omitempty"`
}

// watchFrame carries out commands, plays for a moment, and describes what is due.
func (s *Session) watchFrame(request watchRequest) (reply watchReply, err error) {
	w := s.watching
	if w == nil {
		return reply, errors.New("internal error: the page asked for a frame before it opened a preset")
	}
	isUrgent := len(request.Commands) > 0 || request.View != w.view || w.picture == (part{})
	w.look(request.View)
	for _, command := range request.Commands {
		if err := w.do(command); err != nil {
			return reply, err
		}
	}
	busy := w.work()
	if _, err := w.player.Done(); err != nil {
		return reply, err
	}
	standsStill := !busy && w.player.IsIdle()
	if isUrgent {
		w.picture = part{}
	}
	if isUrgent && !onlyMoveCamera(request.Commands) {
		w.panels = part{}
	}
	if standsStill {
		w.picture.restUntil = time.Time{}
		w.panels.restUntil = time.Time{}
	}
	w.describe(&reply, busy)
	switch {
	case busy:
		reply.Next = "now"
	case standsStill && !w.isMoving && w.panels.version == w.player.Version():
		reply.Next = "later"
	default:
		reply.Next = "soon"
	}
	return reply, nil
}

// work plays for one slice of time, and reports whether there is more to do at once.
func (w *watching) work() (busy bool) {
	const slice = 12 * time.Millisecond
	begun := time.Now()
	for now := begun; w.player.Work(now); now = time.Now() {
		runtime.Gosched() // in a browser nothing else lets the collector run
		if time.Since(begun) >= slice {
			return true
		}
	}
	return false
}

// describe puts the parts that are due in a reply.
func (w *watching) describe(reply *watchReply, busy bool) {
	const busyRest = 40 * time.Millisecond
	const panelRest = 200 * time.Millisecond
	begun := time.Now()
	version := w.player.Version()
	if w.isMoving {
		w.picture.version = 0
	}
	if !w.picture.isDue(version, begun) && !w.panels.isDue(version, begun) {
		return
	}
	w.takeFrame() // if that gives the player more to do, the version is left behind, and the page asks again
	reply.Picture = w.draw(begun)
	reply.Bytes = w.canvas.Image.Pix
	reply.Clock = w.clock()
	if busy {
		w.picture.sent(version, begun, busyRest)
	} else {
		w.picture = part{version: version} // the screen's own rate sets the pace
	}
	if now := time.Now(); w.panels.isDue(version, now) {
		reply.Panels = w.describePanels()
		w.panels.sent(version, now, panelRest)
	}
}

func (w *watching) takeFrame() {
	var things []engine.Thing
	if w.frame != nil {
		things = w.frame.Things
		if w.frame.Seed != w.player.Seed() {
			w.forgetThings()
		}
	}
	old := w.frame
	w.frame = w.player.Frame(player.Request{
		Sight: w.camera.Sight(w.canvas.Scale, w.trait), Selected: w.selected,
		WithTables: w.view.Numbers, ByFamily: w.byFamily, Layers: w.layersOn(),
	}, things)
	isNewlyFollowed := w.frame.Life != nil && (old == nil || old.Life == nil || old.Life.ID != w.frame.Life.ID)
	if isNewlyFollowed {
		w.player.Do(func(*player.Player) {}) // its story is yet to be traced
	}
}
