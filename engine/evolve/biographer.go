package evolve

import "frobworld/engine"

// Creature takes any of an organism's cells for the organism.
func (w *world) Creature(thing engine.ID) (creature engine.ID, kind string) {
	if c := w.findCell(thing); c != nil {
		return c.organism.id, "Organism"
	}
	return 0, ""
}

func (w *world) Begun(creature engine.ID) bool { return creature <= engine.ID(w.lastOrganism) }

func (w *world) Follow(creature engine.ID, tell func(engine.LifeEvent)) {
	w.diary.Follow(creature, tell)
}

func (w *world) noteMove(o *organism) {
	if w.diary.Follows(o.id) {
		w.note(o, engine.Moved, 0)
	}
}

func (w *world) noteMeal(o *organism, energy int32) {
	if w.diary.Follows(o.id) {
		w.note(o, engine.Ate, energy)
	}
}

// note places an organism at its oldest cell. A bite that took nothing is no meal.
func (w *world) note(o *organism, kind engine.LifeEventKind, energy int32) {
	if kind != engine.Ate || energy > 0 {
		w.diary.Note(w.day, o.cells[0].at, engine.LifeEvent{Kind: kind, Amount: float64(energy)})
	}
}
