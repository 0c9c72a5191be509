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

// noteMove is small enough to be put in line, so a frob that is not followed costs one comparison.
func (w *world) noteMove(f *body) {
	if w.diary.Follows(f.frob.id) {
		w.tellMove(f)
	}
}

func (w *world) tellMove(f *body) {
	w.diary.Note(w.queue.Today(), w.pointOf(f.cell), engine.LifeEvent{Kind: engine.Moved})
}

// noteMeal places a meal where its food stands.
func (w *world) noteMeal(f, food *body, gain int64) {
	if w.diary.Follows(f.frob.id) {
		w.tellMeal(food, gain)
	}
}

// tellMeal passes over a hit that gained nothing.
func (w *world) tellMeal(food *body, gain int64) {
	if gain > 0 || food.frob == nil {
		w.diary.Note(w.queue.Today(), w.pointOf(food.cell), engine.LifeEvent{Kind: engine.Ate, Amount: float64(gain)})
	}
}

func (w *world) noteBirth(f *body, parents [2]engine.ID) {
	if w.diary.IsOpen() {
		w.diary.NoteBirth(w.queue.Today(), w.pointOf(f.cell), f.frob.id, parents)
	}
}

func (w *world) noteDeath(f *body, why cause) {
	if w.diary.Follows(f.frob.id) {
		w.diary.Note(w.queue.Today(), w.pointOf(f.cell), engine.LifeEvent{Kind: engine.Died, Cause: deathMetrics[why]})
	}
}
