package engine

// A DetailedTracer is a [Tracer] that can also say who acted, and what came of it.
type DetailedTracer interface {
	// TraceInDetail is Tracer.Trace, and also returns the event's deed. A creature
	// that a [Biographer] follows is not told of this event.
	TraceInDetail(dst []Value) ([]Value, Deed, bool)
}

// A Deed is what the actor of one event did.
type Deed struct {
	Actor ID
	// Did has a word for each thing that happened, in order. These mean the same in every
	// world, and a world may have others: moved, ate, killed, gave_birth and died.
	Did      []string
	Target   ID     // It ate, hit or attacked this thing, unless this is 0.
	Children []ID   // These were born of it in this event.
	Cause    string // If it died, this is the Metric of the [Cause], if one counts such deaths.
}

func (w *scheduledWorld) TraceInDetail(dst []Value) (row []Value, deed Deed, ok bool) {
	w.goToEvent()
	tracer, ok := w.World.(DetailedTracer)
	if !ok || w.fault != "" {
		return dst, deed, false
	}
	row, deed, ok = tracer.TraceInDetail(dst)
	w.catchUp()
	return row, deed, ok
}
