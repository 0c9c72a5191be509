package player

import (
	"math"
	"slices"
	"time"
)

// FlatOut is the speed with no pacing.
const FlatOut = math.MaxFloat64

var speeds = []float64{1, 2, 5, 10, 20, 30, 60, 100, 200, 500, 1000, 2000, 5000, 20000, FlatOut}

// Controls are the switches that the viewer sets.
type Controls struct {
	Paused     bool
	Speed      float64 // days a second
	PauseAtEnd bool
	Searching  bool // for a survivor
	Scrubbing  bool // the timeline is being dragged
	Steering   bool // keys and the mouse go to the world
}

// TogglePause pauses or plays on. It also ends a search.
func (p *Player) TogglePause() { p.Paused, p.Searching = !p.Paused || p.Searching, false }

// TogglePauseAtEnd sets whether the player waits at the end of each run.
func (p *Player) TogglePauseAtEnd() { p.PauseAtEnd = !p.PauseAtEnd }

// Faster goes to the next higher speed.
func (p *Player) Faster() {
	if i := slices.IndexFunc(speeds, func(s float64) bool { return s > p.Speed }); i >= 0 {
		p.Speed = speeds[i]
	}
}

// Slower goes to the next lower speed.
func (p *Player) Slower() {
	if i, _ := slices.BinarySearch(speeds, p.Speed); i > 0 {
		p.Speed = speeds[i-1]
	}
}

// Step pauses, and moves on a day.
func (p *Player) Step() {
	p.Paused = true
	p.GoTo(max(p.run.status.Day, p.target) + 1)
}

// StepBack pauses, and goes back a day.
func (p *Player) StepBack() {
	day := p.run.status.Day
	if p.target >= 0 {
		day = p.target
	}
	p.Paused = true
	p.GoTo(day - 1)
}

// GoTo goes to just before a day of this run, or to its end if that comes first.
func (p *Player) GoTo(day int64) {
	r := &p.run
	p.Searching = false
	day = min(max(day, r.snapshots.base.day), p.model.Days)
	if r.status.Ended() && (day > r.status.Day || day == p.model.Days) {
		return
	}
	p.target, p.credit, p.endedAt = day, 0, time.Time{}
	// The world may be partway through its day, so even that day means going back.
	if from := r.snapshots.latest(day); day <= r.status.Day || from.day > r.status.Day {
		if p.saveAndSay(); from.state != nil {
			p.err = r.Restore(from.state)
		} else {
			r.Reset()
		}
		r.status = r.Advance(0, 0)
		r.script.seek(from.day)
	}
}

// Again restarts the same seed.
func (p *Player) Again() { p.Replay(p.run.Index, p.run.Seed) }

// Replay starts a run that has been played before.
func (p *Player) Replay(index, seed int64) {
	if p.Searching = false; seed != p.run.Seed {
		p.ghost = nil
	}
	p.start(index, seed)
}

// NextSeed abandons this run for the next.
func (p *Player) NextSeed() {
	p.Searching = false
	p.nextSeed()
}

// UseSeed starts a new sequence of runs, as --seed does.
func (p *Player) UseSeed(seed int64) {
	p.first, p.next = seed, 0
	p.NextSeed()
}

// ToggleSearch starts or ends a flat-out search for a run that survives.
func (p *Player) ToggleSearch() {
	if p.model.Futile != "" {
		p.tell(Warning, "No run can survive: "+p.model.Futile+".")
		return
	}
	p.Searching, p.searched = !p.Searching, 0
	if p.Searching && p.run.reported {
		p.nextSeed()
	}
}
