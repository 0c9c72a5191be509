package engine

// A Biographer is a world that can report what happens to one creature. The
// window replays a run in a second world to learn a life story.
type Biographer interface {
	// Creature returns the living creature that a thing is, or is a part of, and
	// what its kind is called, such as "Frob". For any other thing it returns 0.
	Creature(thing ID) (creature ID, kind string)
	// Begun reports whether a creature of this run has come into the world yet, be it living or dead.
	Begun(creature ID) bool
	// Follow sets whose events are told, and to whom; 0 and nil stand for nobody.
	// That lasts through Reset and Load, and never changes the run.
	Follow(creature ID, tell func(LifeEvent))
}

// A LifeEvent is something that happened to a creature.
type LifeEvent struct {
	Kind      LifeEventKind
	Day       int64
	X, Y      int     // The creature was here. For Bred, its child was.
	Relatives [2]ID   // For Born, these are its parents. For Bred, the first is the child.
	Amount    float64 // For Ate, this is what the meal was worth.
	Cause     string  // For Died, this is the Metric of a [Cause].
}

// A LifeEventKind says what happened to a creature.
type LifeEventKind int

// These are the kinds of event in a life. A creature that is placed in the world is Born without parents.
const (
	Born LifeEventKind = iota
	Moved
	Ate
	Bred
	Died
)

func (w *scheduledWorld) Creature(thing ID) (creature ID, kind string) {
	if biographer, ok := w.World.(Biographer); ok {
		return biographer.Creature(thing)
	}
	return 0, ""
}

func (w *scheduledWorld) Begun(creature ID) bool {
	biographer, ok := w.World.(Biographer)
	return ok && biographer.Begun(creature)
}

func (w *scheduledWorld) Follow(creature ID, tell func(LifeEvent)) {
	w.followed = creature
	w.tell = tell
	w.passOnFollowing(w.World)
}

func (w *scheduledWorld) passOnFollowing(inside World) {
	if biographer, ok := inside.(Biographer); ok {
		biographer.Follow(w.followed, w.tell)
	}
}
