package player

import (
	"crypto/sha256"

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
	faintByRules map[[sha256.Size]byte]faint
}

// leaveRules brings back the faint curves that went with a model. If there were none, it calls keep.
func (p *Player) leaveRules(next *engine.Model, keep func()) {
	key := func(model *engine.Model) [sha256.Size]byte { return sha256.Sum256([]byte(model.Preset.TOML())) }
	if p.faintByRules == nil {
		p.faintByRules = map[[sha256.Size]byte]faint{}
	}
	p.faintByRules[key(p.model)] = p.faint
	known := p.faintByRules[key(next)]
	if known.earlierCurves == nil && known.futures == nil {
		keep()
	} else {
		p.faint = known
	}
}

// keepRun keeps the curves of a run that is about to restart under other rules.
func (p *Player) keepRun() {
	p.futures = nil
	if p.timeline.furthest > 0 || p.earlierCurves == nil {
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
