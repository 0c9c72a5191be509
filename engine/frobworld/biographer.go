package frobworld

import (
	"image"

	"frobworld/engine"
)

func (w *world) Creature(thing engine.ID) (creature engine.ID, kind string) {
	for _, b := range w.frobs {
		if b.Value.frob.id == thing {
			return thing, "Frob"
		}
	}
	return 0, ""
}

func (w *world) Begun(creature engine.ID) bool { return creature <= w.lastID }

func (w *world) Follow(creature engine.ID, tell func(engine.LifeEvent)) {
	w.diary.Follow(creature, tell)
}

func (w *world) pointOf(cell int32) image.Point { return image.Pt(w.grid.XY(int(cell))) }

// Each note is small enough to be put in line, so a run that follows nobody pays one comparison for it.
// That is why no tell may be put in line in turn.

func (w *world) noteMove(f *body) {
	if w.diary.IsOpen() {
		w.tellMove(f)
	}
}

func (w *world) noteMeal(f, food *body, gain int64) {
	if w.diary.IsOpen() {
		w.tellMeal(f, food, gain)
	}
}

func (w *world) noteBirth(f *body, parents [2]engine.ID) {
	if w.diary.IsOpen() {
		w.tellBirth(f, parents)
	}
}

func (w *world) noteDeath(f *body, why cause) {
	if w.diary.IsOpen() {
		w.tellDeath(f, why)
	}
}

func (w *world) tellMove(f *body) { w.tell(f, f.cell, engine.LifeEvent{Kind: engine.Moved}) }

// tellMeal places a meal where its food stands. A hit that gained nothing is no meal.
//
//go:noinline
func (w *world) tellMeal(f, food *body, gain int64) {
	w.diary.Targeted(w.id(food))
	if food.frob != nil {
		w.diary.Did("hit_frob")
	}
	if gain > 0 || food.frob == nil {
		w.tell(f, food.cell, engine.LifeEvent{Kind: engine.Ate, Amount: float64(gain)})
	}
}

func (w *world) tellBirth(f *body, parents [2]engine.ID) {
	w.diary.NoteBirth(w.queue.Today(), w.pointOf(f.cell), f.frob.id, parents)
}

//go:noinline
func (w *world) tellDeath(f *body, why cause) {
	w.tell(f, f.cell, engine.LifeEvent{Kind: engine.Died, Cause: deathMetrics[why]})
}

func (w *world) tell(f *body, cell int32, event engine.LifeEvent) {
	if w.diary.Follows(f.frob.id) {
		w.diary.Note(w.queue.Today(), w.pointOf(cell), event)
	}
}
