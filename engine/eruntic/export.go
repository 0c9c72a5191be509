package eruntic

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"frobworld/engine"
)

// zonePrefix starts the name of a zone's export.
const zonePrefix = "zone-"

// A selection says whose programs an export holds.
type selection struct {
	everyone bool  // or else a share of the natural-born
	zone     *zone // nil for the whole world
}

// selections starts with the usual one, which is the world's first export.
func (l *laws) selections() []selection {
	all := []selection{{everyone: false}, {everyone: true}}
	for _, everyone := range []bool{false, true} {
		for i := range l.zones {
			all = append(all, selection{everyone, &l.zones[i]})
		}
	}
	return all
}

func (s selection) name() string {
	name := "programs"
	if s.everyone {
		name = "all-" + name
	}
	if s.zone != nil {
		name += "-" + zonePrefix + s.zone.name
	}
	return name
}

func (s selection) whose() string {
	if s.everyone {
		return "all animals"
	}
	return "natural-born animals"
}

func (s selection) export() engine.Export {
	help := "the programs of " + s.whose()
	if s.zone != nil {
		help += " in a zone"
	}
	return engine.Export{Name: s.name(), Extension: extension, Help: help, Daily: true}
}

func (s selection) covers(at image.Point) bool { return s.zone == nil || at.In(s.zone.area) }

func (l *laws) exports() []engine.Export {
	selections := l.selections()
	exports := []engine.Export{selections[0].export()}
	for _, z := range l.zones {
		exports = append(exports, engine.Export{Name: zonePrefix + z.name, Extension: ".tsv", Help: "a data zone"})
	}
	for _, s := range selections[1:] {
		exports = append(exports, s.export())
	}
	return exports
}

func (w *world) Export(name string, emit func([]byte)) (finish func()) {
	at := slices.IndexFunc(w.zones, func(z zone) bool { return zonePrefix+z.name == name })
	if at >= 0 {
		emit([]byte(strings.Join(zoneColumns(), "\t") + "\n"))
		w.collectors = append(w.collectors, func() { emit(w.zoneRow(w.zones[at].area)) })
		return func() {}
	}
	var chosen selection
	for _, s := range w.selections() {
		if s.name() == name {
			chosen = s
		}
	}
	return func() { w.exportPrograms(chosen, emit) }
}

// exportPrograms spreads its share evenly over the animals that qualify, oldest first.
// It draws nothing, so it does not change the run.
func (w *world) exportPrograms(s selection, emit func([]byte)) {
	where := ""
	if s.zone != nil {
		where = " in zone " + s.zone.name
	}
	emit(fmt.Appendf(nil, "; Programs of %s%s after cycle %d\n", s.whose(), where, w.day))
	share := w.savedShare
	if s.everyone {
		share = one
	}
	// Each animal adds its share to the credit, and is saved when that comes to a whole one. The first always is.
	credit := int64(one - 1)
	for _, a := range w.animals {
		if a.dead || a.generation == 0 && !s.everyone || !s.covers(w.placeOf(a)) {
			continue
		}
		credit += share
		if credit >= one {
			emit([]byte(a.exported()))
			credit -= one
		}
	}
}

// exported returns an animal's part of a file of programs.
func (a *animal) exported() string {
	text, _ := a.program.format(0)
	return fmt.Sprintf("\n; animal %d, generation %d\n%s", a.id, a.generation, text)
}
