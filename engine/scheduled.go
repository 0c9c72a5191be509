package engine

import (
	"errors"
	"fmt"
	"math"

	"frobworld/internal/snapshot/heading"
)

// A scheduledWorld is a world under a preset that has interventions. It stops
// the world inside it at the start of each day on which something is due.
type scheduledWorld struct {
	World
	*schedule

	combination int    // that the world inside goes by
	done        int    // how many of the moments have passed
	fault       string // why the world inside could not take the values of the next one

	// These are passed on if the world inside is replaced.
	registry Registry
	exports  []*openExport
	followed ID
	tell     func(LifeEvent)
}

func newScheduledWorld(s *schedule) *scheduledWorld {
	return &scheduledWorld{World: s.combinations[0].New(), schedule: s}
}

func (w *scheduledWorld) Reset(seed int64) {
	w.startOver(0)
	w.World.Reset(seed)
	w.catchUp()
}

// startOver makes the world inside ready for a Reset or a Load, as it stands after so many moments.
func (w *scheduledWorld) startOver(done int) {
	w.done = done
	w.fault = ""
	w.exports = nil
	combination := w.combinationAfter(done)
	if !w.adopt(combination) {
		w.World = w.newInside(combination)
		w.combination = combination
	}
}

// adopt makes the world inside go by a combination of values, or reports false if only a new world can.
func (w *scheduledWorld) adopt(combination int) bool {
	if combination == w.combination {
		return true
	}
	editor := w.combinations[combination].Editor
	if editor == nil {
		return false
	}
	editor.Adopt(w.World)
	w.combination = combination
	return true
}

func (w *scheduledWorld) newInside(combination int) World {
	inside := w.combinations[combination].New()
	if breeder, ok := inside.(Breeder); ok {
		breeder.Register(w.registry)
	}
	w.passOnFollowing(inside)
	return inside
}

// nextDay returns the day of the next moment.
func (w *scheduledWorld) nextDay() int64 {
	if w.done == len(w.moments) {
		return math.MaxInt64
	}
	return w.moments[w.done].day
}

// Advance cannot tell how much of the budget a stretch of days has used, so it
// reckons the days since the last moment at a fixed price.
func (w *scheduledWorld) Advance(day int64, budget int) Status {
	const pricePerMoment = 1 << 12
	for w.fault == "" {
		status := w.World.Advance(min(day, w.nextDay()), budget)
		if status.Ended() || status.Day < w.nextDay() {
			return status
		}
		w.catchUp()
		budget -= pricePerMoment
		if budget <= 0 {
			break
		}
	}
	return w.status()
}

func (w *scheduledWorld) status() Status {
	status := w.World.Advance(0, 0)
	if w.fault != "" {
		return Status{Day: status.Day, End: EndError, Fault: w.fault}
	}
	return status
}

// catchUp carries out the next moment if its day has come and the run goes on.
func (w *scheduledWorld) catchUp() {
	status := w.status()
	if status.Ended() || status.Day < w.nextDay() {
		return
	}
	today := &w.moments[w.done]
	if err := w.changeTo(today.combination); err != nil {
		w.fault = err.Error()
		return
	}
	for _, a := range today.edits {
		a.apply(w.World)
	}
	w.done++
}

// changeTo makes the world, as it stands, go by another combination of values.
func (w *scheduledWorld) changeTo(combination int) error {
	if w.adopt(combination) {
		return nil
	}
	inside := w.newInside(combination)
	if err := inside.Load(w.World.Save(nil)); err != nil {
		name := w.combinations[combination].Preset.Name
		return fmt.Errorf("%s: the world as it stands does not fit the values that its interventions set (%w)", name, err)
	}
	w.World = inside
	w.reopenExports()
	w.combination = combination
	return nil
}

// Save writes a heading, and then the state of the world inside.
func (w *scheduledWorld) Save(dst []byte) []byte {
	status := w.status()
	toCome := status.Day + 1
	// A run that ends as a day begins has that day's interventions only if it is carried on.
	if status.Day == w.nextDay() || status.Day == w.combinations[0].Days {
		toCome = status.Day
	}
	return w.World.Save(heading.Append(dst, toCome))
}

func (w *scheduledWorld) Load(state []byte) error {
	if !heading.Has(state) {
		return w.loadUnscheduled(state)
	}
	toCome, inside, err := heading.Cut(state)
	if err != nil {
		return err
	}
	w.startOver(w.momentsBefore(toCome))
	if err := w.World.Load(inside); err != nil {
		return err
	}
	if day := w.status().Day; toCome != day && toCome != day+1 {
		return errors.New("the world's state is damaged: its interventions are of another day")
	}
	w.catchUp()
	return nil
}

// loadUnscheduled takes the state of a run that had no interventions up to its saving.
func (w *scheduledWorld) loadUnscheduled(state []byte) error {
	w.startOver(0)
	if err := w.World.Load(state); err != nil {
		return err
	}
	w.done = w.momentsBefore(w.status().Day + 1)
	return w.changeTo(w.combinationAfter(w.done))
}
