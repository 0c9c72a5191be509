// Package diary is the part of an [engine.Biographer] that all worlds share.
package diary

import (
	"image"

	"frobworld/engine"
)

// A Diary reports the events of one creature. The zero Diary follows nobody.
type Diary struct {
	creature engine.ID
	tell     func(engine.LifeEvent)
	deed     *engine.Deed // of the turn that is being witnessed, if one is
}

// Follow is that of [engine.Biographer].
func (d *Diary) Follow(creature engine.ID, tell func(engine.LifeEvent)) {
	*d = Diary{creature: creature, tell: tell}
}

// Follows reports whether a creature is the one.
func (d *Diary) Follows(creature engine.ID) bool { return d.creature == creature }

// Note reports an event of the followed creature, with its day and place.
func (d *Diary) Note(day int64, at image.Point, event engine.LifeEvent) {
	event.Day = day
	event.X = at.X
	event.Y = at.Y
	d.tell(event)
}

// NoteBirth reports a birth if the child or one of its parents is followed.
func (d *Diary) NoteBirth(day int64, at image.Point, child engine.ID, parents [2]engine.ID) {
	switch d.creature {
	case 0:
	case child:
		d.Note(day, at, engine.LifeEvent{Kind: engine.Born, Relatives: parents})
	case parents[0], parents[1]:
		d.Note(day, at, engine.LifeEvent{Kind: engine.Bred, Relatives: [2]engine.ID{child}})
	}
}

// IsOpen reports whether anybody is followed.
func (d *Diary) IsOpen() bool { return d.creature != 0 }
