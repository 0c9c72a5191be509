package player

import (
	"math"
	"slices"

	"frobworld/engine"
)

// A script is the input that a run was given. Each comes at the start of a day,
// so that playing on after a rewind leads to the same future.
type script struct {
	cues []cue
	next int // the first that the world has not had
}

type cue struct {
	day   int64
	input engine.Input
}

// due returns the day of the next cue.
func (s *script) due() int64 {
	if s.next == len(s.cues) {
		return math.MaxInt64
	}
	return s.cues[s.next].day
}

// seek goes to a day whose cue, if any, the world has had.
func (s *script) seek(day int64) {
	if s.next = slices.IndexFunc(s.cues, func(c cue) bool { return c.day > day }); s.next < 0 {
		s.next = len(s.cues)
	}
}

// ToggleSteering sets whether keys and the mouse go to the world.
func (p *Player) ToggleSteering() {
	if _, ok := p.world.(engine.Steerable); !ok {
		p.tell(Warning, "Nothing in this world can sense keys or the mouse.")
		return
	}
	if n := len(p.run.script.cues); p.Steering && n > 0 && p.run.script.cues[n-1].input != (engine.Input{}) {
		p.Steer(engine.Input{})
	}
	p.Steering = !p.Steering
}

// Steer gives the world input, from the next day on. What had been played beyond this day is forgotten.
func (p *Player) Steer(input engine.Input) {
	r, day := &p.run, p.run.status.Day
	if !p.Steering || r.status.Ended() {
		return
	}
	if day < r.furthest {
		r.furthest, r.reported, r.Curves, r.script.cues = day, false, r.Curves.Until(day), r.script.cues[:r.script.next]
		r.snapshots.dropAfter(day)
	}
	if n := len(r.script.cues); n > 0 {
		day = max(day, r.script.cues[n-1].day) // a day for each, or a quick tap would go unseen
	}
	r.script.cues, r.Altered = append(r.script.cues, cue{day + 1, input}), true
}
