package diary

import (
	"slices"

	"frobworld/engine"
)

// lifeWords are what a deed calls the events of a life.
var lifeWords = map[engine.LifeEventKind]string{
	engine.Moved: "moved", engine.Ate: "ate", engine.Bred: "gave_birth", engine.Died: "died",
}

// Witness follows an actor for one turn, in place of whoever is followed, and returns what it did.
func (d *Diary) Witness(actor engine.ID, turn func()) engine.Deed {
	deed := engine.Deed{Actor: actor}
	before := *d
	defer func() { *d = before }()
	*d = Diary{creature: actor, tell: d.record, deed: &deed}
	turn()
	return deed
}

func (d *Diary) record(event engine.LifeEvent) {
	d.Did(lifeWords[event.Kind])
	if event.Kind == engine.Bred {
		d.deed.Children = append(d.deed.Children, event.Relatives[0])
	}
	if event.Kind == engine.Died {
		d.deed.Cause = event.Cause
	}
}

// Did adds a word to the deed of the turn, if that is being witnessed. A word is not said twice running.
func (d *Diary) Did(word string) {
	if d.deed != nil {
		d.deed.Did = slices.Compact(append(d.deed.Did, word))
	}
}

// Targeted names what the actor of the turn eats, hits or attacks, if that is being witnessed.
func (d *Diary) Targeted(target engine.ID) {
	if d.deed != nil {
		d.deed.Target = target
	}
}
