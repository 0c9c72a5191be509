package player

import (
	"math"
	"slices"

	"frobworld/internal/lab/seeds"
)

// FlatOut is the speed with no pacing.
const FlatOut = math.MaxFloat64

var speeds = []float64{1, 2, 5, 10, 20, 30, 60, 100, 200, 500, 1000, 2000, 5000, 20000, FlatOut}

// Speeds returns the speeds that [Player.Faster] goes through.
func Speeds() []float64 { return slices.Clone(speeds) }

// Controls are the switches that the viewer sets.
type Controls struct {
	Paused     bool
	Speed      float64 // days a second
	PauseAtEnd bool
	Scrubbing  bool // the timeline is being dragged
	Painting   bool // a brush is being dragged
	Steering   bool // keys and the mouse go to the world
}

// TogglePause pauses or plays on. It also ends a search or a jump.
func (p *Player) TogglePause() {
	if p.timeline.jumping() {
		p.StopJump()
		return
	}
	p.Paused = !p.Paused || p.search.active
	p.heldAtEnd = false
	p.search.stop()
}

// StopJump pauses a run that is on its way to a day, where it has got to.
func (p *Player) StopJump() {
	if p.timeline.jumping() {
		p.timeline.seeking = false
		p.Paused = true
	}
}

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
	p.GoTo(max(p.run.Status.Day, p.timeline.destination()) + 1)
}

// StepBack pauses, and goes back a day.
func (p *Player) StepBack() {
	p.Paused = true
	p.GoTo(p.timeline.destination() - 1)
}

// GoTo goes to just before a day of this run, or to its end if that comes first.
func (p *Player) GoTo(day int64) {
	p.search.stop()
	day = min(max(day, p.timeline.firstDay()), p.model.Days)
	if p.run.Status.Ended() && (day > p.run.Status.Day || day == p.model.Days) {
		return
	}
	p.pacer = pacer{}
	p.heldAtEnd = false
	if p.timeline.mustJump(day) {
		p.autosave.save()
	}
	p.stopOn(p.timeline.seek(day))
}

// Again restarts the same seed.
func (p *Player) Again() { p.Replay(p.run.Index, p.run.Seed) }

// Replay starts a run that has been played before.
func (p *Player) Replay(index, seed int64) {
	p.search.stop()
	if seed != p.run.Seed {
		p.pasts = pasts{}
	}
	p.start(index, seed)
}

// NextSeed abandons this run for the next.
func (p *Player) NextSeed() {
	p.search.stop()
	p.nextSeed()
}

// UseSeed starts a new sequence of runs, as --seed does.
func (p *Player) UseSeed(seed int64) {
	p.seeds = seeds.Sequence{First: seed}
	p.nextIndex = 0
	p.NextSeed()
}
