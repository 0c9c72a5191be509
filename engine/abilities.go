package engine

import "slices"

// As returns a world's optional interface, such as [Tracer], if it has that.
// Use it in place of a type assertion: under a preset with interventions a
// world has the methods of them all, whether or not it can use them, and As
// also finds the type of the world inside it, until the next intervention.
func As[T any](world World) (ability T, ok bool) {
	ability, ok = world.(T)
	if scheduled, isScheduled := world.(*scheduledWorld); isScheduled {
		inner, innerHasIt := scheduled.World.(T)
		if !ok || !innerHasIt {
			return inner, innerHasIt
		}
	}
	return ability, ok
}

func (w *scheduledWorld) TraceColumns() []string {
	if tracer, ok := w.World.(Tracer); ok {
		return tracer.TraceColumns()
	}
	return nil
}

// goToEvent carries out the interventions that come before the next event. With no budget, the world goes on only as far as that.
func (w *scheduledWorld) goToEvent() {
	for before := -1; before != w.done; {
		before = w.done
		w.Advance(w.nextDay(), 0)
	}
}

func (w *scheduledWorld) Trace(dst []Value) ([]Value, bool) {
	w.goToEvent()
	tracer, ok := w.World.(Tracer)
	if !ok || w.fault != "" {
		return dst, false
	}
	dst, ok = tracer.Trace(dst)
	w.catchUp()
	return dst, ok
}

func (w *scheduledWorld) LineageColumns() []string {
	if breeder, ok := w.World.(Breeder); ok {
		return breeder.LineageColumns()
	}
	return nil
}

func (w *scheduledWorld) Register(registry Registry) {
	w.registry = registry
	if breeder, ok := w.World.(Breeder); ok {
		breeder.Register(registry)
	}
}

// An openExport is one that has been started, and not finished.
type openExport struct {
	name   string
	emit   func([]byte)
	finish func()
}

func (w *scheduledWorld) Export(name string, emit func([]byte)) (finish func()) {
	exporter, ok := w.World.(Exporter)
	if !ok {
		return func() {}
	}
	export := &openExport{name: name, emit: emit, finish: exporter.Export(name, emit)}
	w.exports = append(w.exports, export)
	return func() {
		w.exports = slices.DeleteFunc(w.exports, func(open *openExport) bool { return open == export })
		export.finish()
	}
}

// reopenExports starts each export again in a world that has taken the place of the last.
func (w *scheduledWorld) reopenExports() {
	for _, export := range w.exports {
		export.finish = w.World.(Exporter).Export(export.name, export.emit)
	}
}

func (w *scheduledWorld) Tables() []Table {
	if tabulator, ok := w.World.(Tabulator); ok {
		return tabulator.Tables()
	}
	return nil
}

func (w *scheduledWorld) Steer(input Input) {
	if steerable, ok := w.World.(Steerable); ok {
		steerable.Steer(input)
	}
}
