// Package worldtest checks that a world keeps the promises of [engine.World].
// The window, saved worlds and batches all rely on them, so every world should
// have a test that calls [Contract]. There is one to copy in examples/embers.
package worldtest

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"frobworld/engine"
)

// Contract plays the run of a seed in several ways, and fails the test at the
// first promise that the world breaks. It checks that:
//
//   - a run ends by the model's last day, and stays ended;
//   - a seed fixes the run, however the world is reused, stopped, watched,
//     saved or loaded, and whatever lineage or export is kept;
//   - Metrics, View and Inspect agree with the model and with each other;
//   - an id never comes back once Inspect has reported it gone;
//   - a [engine.Breeder] reports each birth and death once, in order;
//   - a [engine.CensusTaker] lists each living creature once, in agreement with
//     the metrics, the view and the births that were reported;
//   - where the preset has a `set`, [engine.Editor.Adopt] does what saving and loading do;
//   - Load refuses a state that is cut short, and no damage to one causes a panic.
//
// It calls invariants, if not nil, at every stop, for the world's own checks.
// Use [engine.As] there to reach your own type.
// The whole run is played several times, so give the model a few hundred days,
// and choose a seed whose run does not end at once.
func Contract(t testing.TB, model *engine.Model, seed int64, invariants func(engine.World) error) {
	t.Helper()
	trial := &trial{
		model:      model,
		seed:       seed,
		invariants: invariants,
		chance:     rand.New(rand.NewPCG(uint64(seed), 0)),
		plain:      run(model, seed, model.Days),
	}
	checks := []func() error{
		trial.checkEnd, trial.checkReset, trial.checkStops, trial.checkIDs,
		trial.checkAdopt, trial.checkLineage, trial.checkExports, trial.checkDamage,
	}
	for _, check := range checks {
		if err := check(); err != nil {
			t.Fatalf("with seed %d, the world breaks its contract: %v", seed, err)
			return
		}
	}
}

// A trial is what the checks of one seed share.
type trial struct {
	model      *engine.Model
	seed       int64
	invariants func(engine.World) error
	chance     *rand.Rand   // chooses where to stop and what to look at
	plain      engine.World // was run to its end in one call, and never watched
	stops      int          // how many have been checked
}

// run returns a new world, run up to the given day or its end.
func run(model *engine.Model, seed, day int64) engine.World {
	world := model.New()
	world.Reset(seed)
	world.Advance(day, math.MaxInt)
	return world
}

func statusOf(world engine.World) engine.Status { return world.Advance(0, 0) }

// endsAsPlain reports whether a finished world is the same as that of the plain run.
func (t *trial) endsAsPlain(world engine.World) bool {
	return bytes.Equal(world.Save(nil), t.plain.Save(nil)) && slices.Equal(world.Metrics(nil), t.plain.Metrics(nil))
}

func (t *trial) checkEnd() error {
	end := statusOf(t.plain)
	if !end.Ended() {
		return fmt.Errorf("a run must end by day %d, the model's last, but its status is then %+v", t.model.Days, end)
	}
	later := t.plain.Advance(math.MaxInt64, 1000)
	if later != end {
		return fmt.Errorf("a run that has ended must stay ended, but Advance took it from %+v to %+v", end, later)
	}
	return nil
}

func (t *trial) checkReset() error {
	world := run(t.model, t.seed+1, t.model.Days/3)
	world.Reset(t.seed)
	world.Advance(t.model.Days, math.MaxInt)
	if !t.endsAsPlain(world) {
		return errors.New("a seed must fix the run, but a used world gave another run than a new one; " +
			"Reset must clear all state, and nothing may depend on a clock, map order or another generator")
	}
	return nil
}

func (t *trial) checkAdopt() error {
	if len(t.model.Interventions) == 0 || t.endsAsPlain(run(t.model.WithoutAdopt(), t.seed, t.model.Days)) {
		return nil
	}
	return errors.New("a set must do the same through the editor's Adopt as through Save and Load, but the runs differ; " +
		"Adopt must give the world every value of its model")
}

// checkStops stops the run at random, and at each stop watches it and moves it to another world.
func (t *trial) checkStops() error {
	world := run(t.model, t.seed, 0)
	spare := run(t.model, t.seed+2, 3)
	for !statusOf(world).Ended() {
		if err := t.advanceALittle(world); err != nil {
			return err
		}
		if err := t.checkStop(world, spare); err != nil {
			return fmt.Errorf("on day %d, %w", statusOf(world).Day, err)
		}
		world, spare = spare, world
	}
	if !t.endsAsPlain(world) {
		return fmt.Errorf("stopping, watching and reloading must not change a run, but it ended in another state, "+
			"with the metrics %v against %v; Save may leave something out, or Advance depend on its budget",
			world.Metrics(nil), t.plain.Metrics(nil))
	}
	return nil
}

func (t *trial) advanceALittle(world engine.World) error {
	until := statusOf(world).Day + 1 + t.chance.Int64N(1+t.model.Days/10)
	budget := 1 + t.chance.IntN(1<<t.chance.IntN(17))
	status := world.Advance(until, budget)
	if status.Day > until {
		return fmt.Errorf("a world must stop at the day that Advance is given, but asked for day %d it ran to %d", until, status.Day)
	}
	return nil
}

// checkStop leaves spare in the state of world.
func (t *trial) checkStop(world, spare engine.World) error {
	state := world.Save(nil)
	if err := t.watch(world); err != nil {
		return err
	}
	if !bytes.Equal(world.Save(nil), state) {
		return errors.New("watching must not change a world, but Metrics, View, Inspect or Save changed its state")
	}
	if t.invariants != nil {
		if err := t.invariants(world); err != nil {
			return fmt.Errorf("its own invariants do not hold: %w", err)
		}
	}
	if err := spare.Load(state); err != nil {
		return fmt.Errorf("a world must load what it saved, but Load says: %w", err)
	}
	if !bytes.Equal(spare.Save(nil), state) || statusOf(spare) != statusOf(world) {
		return errors.New("a world must restore all that it saved, but after Load it saves other bytes or has another status")
	}
	t.stops++
	return t.checkCensusAtStop(world, spare, state)
}

// checkDamage requires a cut state to be refused, and a garbled one to be
// refused or else to run without a panic.
func (t *trial) checkDamage() (err error) {
	state := run(t.model, t.seed, 20).Save(nil)
	world := t.model.New()
	var damage string
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a damaged state must not cause a panic, but %s did: %v; Load must check all that it reads", damage, cause)
		}
	}()
	for range 50 {
		length := t.chance.IntN(len(state))
		damage = fmt.Sprintf("the first %d of %d bytes", length, len(state))
		if world.Load(slices.Clone(state[:length])) == nil {
			return fmt.Errorf("a state that is cut short must be refused, but Load took %s", damage)
		}

		garbled := slices.Clone(state)
		at := t.chance.IntN(len(state))
		garbled[at] ^= 1 << t.chance.IntN(8)
		damage = fmt.Sprintf("a change to byte %d of %d", at, len(state))
		if world.Load(garbled) == nil {
			world.Advance(t.model.Days, 2000)
			world.Metrics(nil)
		}
	}
	return nil
}
