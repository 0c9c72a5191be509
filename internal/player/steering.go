package player

import (
	"slices"

	"frobworld/engine"
	"frobworld/internal/run"
)

// A script is the input that a run was given. Each comes at the start of a day,
// so that playing on after a rewind leads to the same future. It is a [run.Observer].
type script struct {
	cues []cue
	next int // the first that the world has not had
}

type cue struct {
	day   int64
	input engine.Input
}

// Due returns the day of the next cue.
func (s *script) Due(int64) int64 {
	if s.next == len(s.cues) {
		return run.Never
	}
	return s.cues[s.next].day
}

// Observe gives the world the cue that is due, if one is.
func (s *script) Observe(r *run.Run) error {
	if r.Status.Day == s.Due(r.Status.Day) && !r.Status.Ended() {
		r.World.(engine.Steerable).Steer(s.cues[s.next].input)
		s.next++
	}
	return nil
}

// last returns the newest cue, or else an empty one.
func (s *script) last() cue {
	if len(s.cues) == 0 {
		return cue{}
	}
	return s.cues[len(s.cues)-1]
}

// add gives each input a day of its own after today, or a quick tap would go unseen.
func (s *script) add(today int64, input engine.Input) {
	s.cues = append(s.cues, cue{max(today, s.last().day) + 1, input})
}

// seek goes to a day whose cue, if any, the world has had.
func (s *script) seek(day int64) {
	s.next = slices.IndexFunc(s.cues, func(c cue) bool { return c.day > day })
	if s.next < 0 {
		s.next = len(s.cues)
	}
}

func (s *script) dropUnplayed() { s.cues = s.cues[:s.next] }

func (s *script) dropAfter(day int64) {
	s.seek(day)
	s.dropUnplayed()
}

// ToggleSteering sets whether keys and the mouse go to the world.
func (p *Player) ToggleSteering() {
	if _, ok := engine.As[engine.Steerable](p.run.World); !ok {
		p.tell(Warning, "Nothing in this world can sense keys or the mouse.")
		return
	}
	if p.Steering && p.timeline.script.last().input != (engine.Input{}) {
		p.Steer(engine.Input{}) // whatever is held down is let go
	}
	p.Steering = !p.Steering
}

// Steer gives the world input, from the next day on. What had been played beyond this day is forgotten.
func (p *Player) Steer(input engine.Input) {
	if !p.Steering || p.run.Status.Ended() {
		return
	}
	if p.timeline.rewound() {
		p.timeline.forgetFuture()
		p.autosave.followFromHere()
	}
	p.timeline.steer(input)
}
