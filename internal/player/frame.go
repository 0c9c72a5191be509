package player

import (
	"time"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/experiment"
)

// A Request says what the window wants to see.
type Request struct {
	Sight      engine.Sight
	Selected   engine.ID
	WithTables bool
}

// A Frame is everything that the window shows, at one moment. The player does
// not touch it again, so it can be drawn while the run goes on.
type Frame struct {
	Request
	Controls
	Model              *engine.Model
	Seed               int64
	Status             engine.Status
	Furthest           int64 // the latest day that this run has reached
	Steerable, Altered bool  // whether it can be steered, and whether its seed does not repeat it
	Seeking            bool  // it is on its way to a day that was asked for

	Things    []engine.Thing
	Survey    paint.Survey
	Metrics   []engine.Value
	HasTables bool
	Tables    []engine.Table  // if they were asked for
	Details   *engine.Details // of the selected thing, unless it is gone

	Curves, Ghost *experiment.Curves
	History       []Record
	Tally         experiment.Tally
	Notice        Notice
	Problem       string // why the preset file cannot be used, if it cannot
}

// A watch keeps what takes a look at the whole world, which a large one cannot
// afford for every frame.
type watch struct {
	surveyor paint.Surveyor
	survey   paint.Survey
	metrics  []engine.Value
	model    *engine.Model
	version  int64
	taken    time.Time
}

// Frame describes the present moment. It reuses the memory of things.
func (p *Player) Frame(request Request, things []engine.Thing) *Frame {
	sight := request.Sight
	sight.Trait = min(sight.Trait, max(len(p.model.Traits)-1, 0))
	sight.Area = sight.Area.Intersect(p.model.Grid.Bounds()) // the model may be new
	p.refreshWatch(sight.Trait)
	f := &Frame{
		Request: request, Controls: p.Controls, Model: p.model, Seed: p.run.Seed, Status: p.run.status,
		Furthest: p.run.furthest, Seeking: p.target >= 0, Altered: p.run.Altered,
		Things: p.world.View(sight, things[:0]), Survey: p.watch.survey, Metrics: p.watch.metrics,
		Curves: p.run.Curves.Frozen(), Ghost: p.ghost, History: p.history.records, Tally: p.history.tally.Clone(),
		Notice: p.notice, Problem: p.source.problem,
	}
	_, f.Steerable = p.world.(engine.Steerable)
	tabulator, hasTables := p.world.(engine.Tabulator)
	if f.HasTables = hasTables; hasTables && request.WithTables {
		f.Tables = tabulator.Tables()
	}
	if request.Selected != 0 {
		if details, ok := p.world.Inspect(request.Selected); ok {
			f.Details = &details
		}
	}
	return f
}

func (p *Player) refreshWatch(trait int) {
	const smallWorld, restPerCell = 50_000, 200 * time.Nanosecond // some thirty times what a look costs
	w, cells := &p.watch, p.model.Grid.Cells()
	rested := cells <= smallWorld || p.now.Sub(w.taken) >= time.Duration(cells)*restPerCell
	still := p.held() && p.target < 0 || p.run.status.Ended()
	if w.model != p.model || w.survey.Index != trait || w.version != p.version && (rested || still) {
		w.survey, w.metrics = w.surveyor.Survey(p.model, p.world, trait), p.world.Metrics(nil)
		w.model, w.version, w.taken = p.model, p.version, p.now
	}
}
