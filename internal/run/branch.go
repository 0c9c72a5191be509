package run

import (
	"slices"

	"frobworld/engine"
	"frobworld/internal/snapshot/heading"
)

// This file lets a run take another course from some day on. Two models whose
// interventions are the same before that day lead through the same states up to
// it, so a snapshot that was taken under the one serves the other.

// Switch gives the run a new world, of a model that differs from its own only in
// its interventions. [Run.Restart] or a restore must follow.
func (r *Run) Switch(model *engine.Model) {
	r.Model = model
	r.World = model.New()
}

// BetweenDays reports whether the run is known to stand just before a day, and not in the middle of one.
func (r *Run) BetweenDays() bool { return r.betweenDays }

// AtDawn reports whether the run stands before a day to which nothing has been done yet:
// no intervention has begun or run out, and its series has no row for it.
func (r *Run) AtDawn() bool {
	today := r.Status.Day
	sampled := r.Series != nil && r.Series.due-r.Series.every == today
	isDue := func(i engine.Intervention) bool { return Begins(&i, today) || Begins(&i, today-i.Lasts) }
	return r.betweenDays && !r.Status.Ended() && !sampled && !slices.ContainsFunc(r.Model.Interventions, isDue)
}

// Begins reports whether an intervention happens on a day.
func Begins(i *engine.Intervention, day int64) bool {
	every := max(i.Every, 1)
	since := day - i.Day
	return since >= 0 && since%every == 0 && since/every < i.Times
}

// RestoreDawn is [Run.Restore] for a snapshot that was taken [Run.AtDawn] of a day.
// Any interventions that the model now has for that day are carried out.
func (r *Run) RestoreDawn(state []byte, day int64) error { return r.restoreSnapshot(state, day) }

// loadWorld takes a world's state from a run that may have had other interventions.
// If that is of a dawn, the day's are still to come; otherwise dawn is [Never].
func (r *Run) loadWorld(state []byte, dawn int64) (err error) {
	hasNone := len(r.Model.Interventions) == 0
	if heading.Has(state) && (hasNone || dawn != Never) {
		_, state, err = heading.Cut(state)
		if err != nil {
			return err
		}
	}
	if dawn != Never && !hasNone {
		state = append(heading.Append(nil, dawn), state...)
	}
	return r.World.Load(state)
}
