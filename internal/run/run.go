// Package run owns one run. [New] is the one way to make it, from a seed or from
// a saved world, and [Run.Step] is the one way to advance it. Whatever is kept
// about it on the way is an [Observer].
package run

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/family"
	"frobworld/internal/run/lineage"
)

// A Setup says which run to make, and what to keep about it.
type Setup struct {
	Model  *engine.Model
	World  engine.World // a world of the model to use again, or nil for a new one
	Seed   int64
	Index  int64   // its number within an experiment
	Labels []Label // its settings within a sweep

	Sampling Sampling     // of its series
	Lineage  lineage.Mode // of its family tree
	Curves   bool         // whether to keep curves, which a window and a saved world need
	Families bool         // whether to follow its founder families, if its world has any

	// From, if not nil, is where the run goes on from. It then keeps the series,
	// the family tree and the curves that it has there.
	From *Stored
}

// A Run is one seed being played.
type Run struct {
	Model       *engine.Model
	World       engine.World
	Index, Seed int64
	Labels      []Label
	Status      engine.Status
	// Altered says that the run was imported or steered, or that its rules changed partway.
	// Its preset and seed then do not repeat it.
	Altered bool

	// Each of these is nil if it is not kept.
	Series   *Series
	Tree     *lineage.Tree
	Curves   *Curves
	Families *family.Tracker

	exports     exports
	observers   []Observer
	betweenDays bool // whether it is known to stand just before a day, and not in the middle of one
}

// An Observer follows a run without changing where it leads.
type Observer interface {
	// Due returns the next day at whose start it must see the run, or [Never].
	// That day must be after today.
	Due(today int64) int64
	// Observe is called whenever the run stops: on the day that is due, but also
	// for other observers, and after each slice of work.
	Observe(r *Run) error
}

// Never is a day that no run reaches.
const Never = math.MaxInt64

// New makes a run. It stands at day 0, or where it was saved.
func New(setup Setup) (*Run, error) {
	r := &Run{Model: setup.Model, World: setup.World, Index: setup.Index, Seed: setup.Seed, Labels: setup.Labels}
	if r.World == nil {
		if err := CheckFits(r.Model); err != nil {
			return nil, err
		}
		r.World = r.Model.New()
	}
	if setup.From != nil {
		return r, r.load(setup.From)
	}
	if setup.Sampling.Every > 0 {
		series, err := newSeries(r, setup.Sampling)
		if err != nil {
			return nil, err
		}
		r.Series = series
		r.Watch(series)
	}
	if setup.Curves {
		r.Curves = newCurves(r.Model)
		r.Watch(r.Curves)
	}
	if setup.Families {
		r.KeepFamilies()
	}
	r.keepLineage(setup.Lineage)
	return r, r.Restart()
}

// keepLineage starts an empty family tree, if the mode asks for one and the world reports births.
func (r *Run) keepLineage(mode lineage.Mode) {
	r.Tree = nil
	breeder, ok := engine.As[engine.Breeder](r.World)
	if ok && mode != lineage.Off {
		r.Tree = lineage.NewTree(mode, breeder.LineageColumns())
	}
	r.register()
}

// Keeps returns the days between the rows of its series, or 0, and the mode of its lineage.
func (r *Run) Keeps() (every int64, mode lineage.Mode) {
	if r.Series != nil {
		every = r.Series.every
	}
	if r.Tree != nil {
		mode = r.Tree.Mode()
	}
	return every, mode
}

// Watch adds an observer. Observers are called in the order in which they were added.
func (r *Run) Watch(o Observer) { r.observers = append(r.observers, o) }

// Unwatch removes an observer.
func (r *Run) Unwatch(o Observer) {
	r.observers = slices.DeleteFunc(slices.Clone(r.observers), func(other Observer) bool { return other == o })
}

// Restart goes to day 0. The curves stay, since the same days will come again.
// A run with a series or a family tree goes back by [Run.Restore] instead.
func (r *Run) Restart() error {
	if r.Families != nil {
		r.Families = family.NewTracker()
		r.register()
	}
	r.World.Reset(r.Seed)
	r.Status = StatusOf(r.World)
	r.betweenDays = true
	return r.notify()
}

// StatusOf asks a world how far it has come, without moving it on.
func StatusOf(world engine.World) engine.Status { return world.Advance(0, 0) }

// Step does one slice of work toward a day. It stops sooner if the budget is
// spent or an observer is due.
func (r *Run) Step(day int64, budget int) error {
	for _, o := range r.observers {
		day = min(day, o.Due(r.Status.Day))
	}
	before := r.Status
	r.Status = r.World.Advance(day, budget)
	if day > before.Day && !before.Ended() {
		r.betweenDays = r.Status.Day == min(day, r.Model.Days)
	}
	return r.notify()
}

func (r *Run) notify() error {
	for _, o := range r.observers {
		if err := o.Observe(r); err != nil {
			return err
		}
	}
	return nil
}

// slice is a budget that takes about a millisecond.
const slice = 1 << 16

// Play runs up to a day or the end, unless ctx is cancelled first.
func (r *Run) Play(ctx context.Context, day int64) error {
	for !r.Status.Ended() && r.Status.Day < day {
		if ctx.Err() != nil {
			return cmp.Or(r.finishDay(), context.Cause(ctx))
		}
		if err := r.Step(day, slice); err != nil {
			return err
		}
	}
	return nil
}

// finishDay goes on to the start of the next day if that is only a slice away.
// A run that is saved there can have its values changed, and still be repeated.
func (r *Run) finishDay() error {
	if r.betweenDays {
		return nil
	}
	return r.Step(r.Status.Day+1, slice)
}

// IsPast reports whether the run has gone beyond the start of a day.
func (r *Run) IsPast(day int64) bool {
	return r.Status.Day > day || r.Status.Day == day && !r.betweenDays
}

// Failure returns an error if the run has ended because a rule failed.
func (r *Run) Failure() error {
	status := StatusOf(r.World)
	if status.End != engine.EndError {
		return nil
	}
	return fmt.Errorf("%s (the run of seed %d ends there, on day %d)", status.Fault, r.Seed, status.Day)
}
