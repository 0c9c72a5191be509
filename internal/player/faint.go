package player

import (
	"frobworld/engine"
	"frobworld/internal/run"
)

// faint is what the present seed did before the viewer changed its rules or its course.
type faint struct {
	earlierCurves *run.Curves   // under the rules before the last change from day 0
	futures       []OtherCurves // that were given up, the newest last; never changed in place
}

// pasts keep the faint curves of one seed, also for the rules that it has left.
type pasts struct {
	faint
	faintByRules map[rulesKey]faint
}

// leaveRules brings back the faint curves that went with the next model, and reports whether there were any.
func (p *Player) leaveRules(next *engine.Model) bool {
	if p.faintByRules == nil {
		p.faintByRules = map[rulesKey]faint{}
	}
	p.faintByRules[keyOf(p.model)] = p.faint
	known := p.faintByRules[keyOf(next)]
	if known.earlierCurves == nil && known.futures == nil {
		return false
	}
	p.faint = known
	return true
}

// keepRun keeps the curves of a run that is about to restart under other rules.
func (p *Player) keepRun() {
	p.futures = nil
	if p.timeline.furthest > 0 && !p.isPassing() || p.earlierCurves == nil {
		p.earlierCurves = p.run.Curves.Frozen()
	}
}

// keepFuture keeps what the run has played beyond a day, from which it is about to take another course.
func (p *Player) keepFuture(day int64) {
	const mostFutures = 3
	if p.timeline.furthest <= day {
		return
	}
	var futures []OtherCurves
	for _, older := range p.futures[max(len(p.futures)+1-mostFutures, 0):] {
		older.Label = "older future"
		older.From = min(older.From, day)
		futures = append(futures, older)
	}
	futures = append(futures, OtherCurves{Label: "old future", Curves: p.run.Curves.Frozen(), From: day})
	p.futures = futures
}

// OtherCurves belong to another run or future. The charts draw them faintly behind the run's own, under their label.
type OtherCurves struct {
	Label  string // a few words, such as "earlier rules"
	Curves *run.Curves
	From   int64 // the day on which they part from the run's own; nothing is drawn before it
	Pinned bool  // a baseline, which is drawn dashed so that it can be told from the rest
}

// otherCurves lists what the charts draw behind the run.
func (p *Player) otherCurves() []OtherCurves {
	var others []OtherCurves
	if p.earlierCurves != nil {
		others = append(others, OtherCurves{Label: "earlier rules", Curves: p.earlierCurves})
	}
	return append(others, p.futures...)
}
