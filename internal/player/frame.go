package player

import (
	"time"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/draw/paint"
	"frobworld/internal/run"
)

// A Request says what the window wants to see.
type Request struct {
	Sight      engine.Sight
	Selected   engine.ID
	WithTables bool
	ByFamily   bool // whether to colour by founder family, in a world that has families
	Layers     paint.LayerSet
}

// A Frame is everything that the window shows, at one moment. The player does
// not touch it again, so it can be drawn while the run goes on.
type Frame struct {
	Request
	Controls
	Reach
	Changes
	Model              *engine.Model
	Seed               int64
	Status             engine.Status
	Furthest           int64 // the latest day that this run has reached
	Steerable, Altered bool  // whether it can be steered, and whether its seed does not repeat it
	Seeking            bool  // it is on its way to a day that was asked for
	Searching          bool  // for a survivor

	Things      []engine.Thing
	Survey      paint.Survey
	Sheets      []paint.Sheet // the layers that were asked for
	HasFamilies bool
	Metrics     []engine.Value
	HasTables   bool
	Tables      []engine.Table  // if they were asked for
	Details     *engine.Details // of the selected thing, unless it is gone

	Life      *explain.Life   // of the selected thing, if it is a creature
	LifeFault error           // why that life cannot be told
	Ending    *explain.Ending // if the run has ended, and no search is under way
	NextRunIn int             // seconds, unless the run is held

	Curves  *run.Curves
	Others  []OtherCurves
	History []Record
	Tally   summary.Tally
	Notice  Notice
	Problem string // why the preset file cannot be used, if it cannot

	Baseline *Baseline // nil if none is pinned
	Trial    *Trial    // nil if none has been started
}

// Frame describes the present moment. It reuses the memory of things.
func (p *Player) Frame(request Request, things []engine.Thing) *Frame {
	p.followFamilies(request.ByFamily)
	world := p.run.World
	sight := request.Sight
	sight.Trait = min(sight.Trait, max(len(p.model.Traits)-1, 0))
	sight.Area = sight.Area.Intersect(p.model.Grid.Bounds()) // the model may be new
	p.refreshOverview(sight.Trait)
	f := &Frame{
		Request: request, Controls: p.Controls, Model: p.model,
		Seed: p.run.Seed, Status: p.run.Status, Altered: p.run.Altered,
		Furthest: p.timeline.furthest, Seeking: p.timeline.seeking, Searching: p.search.active,
		Things: world.View(sight, things[:0]), Survey: p.overview.survey, Metrics: p.overview.metrics,
		Curves: p.run.Curves.Frozen(), Others: p.otherCurves(),
		History: p.history.records, Tally: p.history.tally.Clone(),
		Notice: p.notice, Problem: p.watcher.problem,
	}
	p.addLayersAndFamilies(f, sight)
	f.Reach = p.timeline.reach()
	f.Changes = p.describeChanges()
	p.describeBaseline(f)
	p.describeTrial(f)
	_, f.Steerable = engine.As[engine.Steerable](world)
	tabulator, hasTables := engine.As[engine.Tabulator](world)
	f.HasTables = hasTables
	if hasTables && request.WithTables {
		f.Tables = tabulator.Tables()
	}
	if request.Selected != 0 {
		if details, ok := world.Inspect(request.Selected); ok {
			f.Details = &details
		}
	}
	p.addStory(f)
	p.addEnding(f)
	return f
}

func (p *Player) refreshOverview(trait int) {
	o := &p.overview
	fits := o.model == p.model && o.survey.Index == trait
	standsStill := p.held() && !p.timeline.seeking || p.run.Status.Ended()
	if !fits || o.version != p.version && (standsStill || o.affordable(p.now)) {
		o.take(p.run, trait, p.version, p.now)
	}
}

// An overview keeps what takes a look at the whole world, which a large one
// cannot afford for every frame.
type overview struct {
	surveyor paint.Surveyor
	survey   paint.Survey
	metrics  []engine.Value
	model    *engine.Model
	version  int64 // the player's, when it was taken
	taken    time.Time
}

// affordable reports whether the run has had enough time to itself since the last look.
func (o *overview) affordable(now time.Time) bool {
	const smallWorld = 50_000                 // cells
	const restPerCell = 200 * time.Nanosecond // some thirty times what a look costs
	cells := o.model.Grid.Cells()
	return cells <= smallWorld || now.Sub(o.taken) >= time.Duration(cells)*restPerCell
}

func (o *overview) take(r *run.Run, trait int, version int64, now time.Time) {
	o.survey = o.surveyor.Survey(r.Model, r.World, trait)
	o.metrics = r.World.Metrics(nil)
	o.model = r.Model
	o.version = version
	o.taken = now
}
