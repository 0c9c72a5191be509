package player

import (
	"strings"
	"time"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/run"
)

// An ending is the explanation of the run that has just ended. The zero ending is none.
type ending struct {
	words       *explain.Ending
	of          finishedRun
	secondsLeft int // until the next run, as frames last showed it
}

// A finishedRun tells one end from another.
type finishedRun struct {
	run    *run.Run
	model  *engine.Model
	status engine.Status
}

// endingWords explains the run, which must have ended. A search never asks.
func (p *Player) endingWords() *explain.Ending {
	if this := (finishedRun{p.run, p.model, p.run.Status}); this != p.ending.of {
		p.ending = ending{of: this}
		p.ending.words = explain.End(p.model, p.run.Status, p.run.World.Metrics(nil), p.run.Curves)
	}
	return p.ending.words
}

// timeToShowEnd returns how long the outcome stays on screen. It stays for as long as a newcomer needs to read
// it, unless the viewer is in a hurry: they play flat out, want some runs done, or have seen one and sped up.
func (p *Player) timeToShowEnd() time.Duration {
	const glance, perCharacter = 2500 * time.Millisecond, 60 * time.Millisecond
	const usualPace = 10
	hasSpedUp := p.Speed > float64(max(p.model.Pace, usualPace))
	switch {
	case p.Speed == FlatOut && p.options.Runs > 0:
		return 0
	case p.Speed == FlatOut:
		return 500 * time.Millisecond
	case p.options.Runs > 0, hasSpedUp && p.finished > 1:
		return glance
	}
	return glance + perCharacter*time.Duration(len(strings.Join(p.endingWords().Paragraphs, " ")))
}

// isShowingEnd reports whether an outcome that has been shown for so long must stay, and counts down to the next run.
func (p *Player) isShowingEnd(shown time.Duration) bool {
	left := p.timeToShowEnd() - shown
	if seconds := int((left + time.Second - 1) / time.Second); seconds != p.ending.secondsLeft {
		p.ending.secondsLeft = seconds
		p.version++
	}
	return left > 0
}

// addEnding gives a frame the explanation of a run that has ended.
func (p *Player) addEnding(f *Frame) {
	if p.run.Status.Ended() && !p.search.active {
		f.Ending = p.endingWords()
		f.NextRunIn = p.ending.secondsLeft
	}
}
