package wolfisland

import (
	"image"

	"frobworld/engine"
)

func (w *world) Creature(thing engine.ID) (creature engine.ID, kind string) {
	for a := range w.living() {
		if a.id == thing {
			return thing, titles[a.species]
		}
	}
	return 0, ""
}

func (w *world) Begun(creature engine.ID) bool { return creature <= w.lastID }

func (w *world) Follow(creature engine.ID, tell func(engine.LifeEvent)) {
	w.diary.Follow(creature, tell)
}

func (w *world) placeOf(a *animal) image.Point { return image.Pt(w.grid.XY(int(a.cell))) }

func (w *world) note(a *animal, event engine.LifeEvent) { w.diary.Note(w.day, w.placeOf(a), event) }
