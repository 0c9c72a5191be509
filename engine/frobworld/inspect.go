package frobworld

import (
	"fmt"

	"frobworld/engine"
)

// Inspect looks among the frobs first, since they are few and are what people follow.
func (w *world) Inspect(id engine.ID) (engine.Details, bool) {
	if cell := id - rockIDs; id >= rockIDs {
		if cell >= engine.ID(len(w.kinds)) || w.kinds[cell] != rock {
			return engine.Details{}, false
		}
		return w.details("Rock", int(cell), field("costs a frob", "%d mass a bump", w.rockPenalty)), true
	}
	for _, b := range w.frobs {
		if b.Value.frob.id == id {
			return w.inspectFrob(b), true
		}
	}
	for cell, k := range w.kinds {
		if k == grass && w.grassIDs[cell] == id {
			return w.inspectGrass(w.beings[cell]), true
		}
	}
	return engine.Details{}, false
}

func (w *world) details(title string, cell int, fields ...engine.Field) engine.Details {
	x, y := w.grid.XY(cell)
	return engine.Details{Title: title, X: x, Y: y, Fields: fields}
}

func field(name, format string, value int64) engine.Field {
	return engine.Field{Name: name, Value: fmt.Sprintf(format, value)}
}

func (w *world) inspectGrass(b *being) engine.Details {
	g := &b.Value
	return w.details(fmt.Sprintf("Grass %d", w.id(g)), int(g.cell),
		field("mass", "%d", g.mass),
		field("splits at", "%d", w.grassSplitMass),
		field("period", "%d days", int64(g.period)),
		field("gain a turn", "%d", -int64(w.grassTax[g.period])),
		field("next turn", "day %d", b.Key()))
}

func (w *world) inspectFrob(b *being) engine.Details {
	f, h := &b.Value, b.Value.frob
	details := w.details(fmt.Sprintf("Frob %d", h.id), int(f.cell),
		field("mass", "%d", f.mass),
		field("birth mass", "%d", int64(h.birthMass)),
		field("age", "%d days", w.queue.Today()-int64(h.born)),
		field("birth percent", "%d%%", int64(w.birthPercent.of(&h.dna))),
		field("generation", "%d", int64(h.generation)),
		field("period", "%d days", int64(f.period)),
		field("next turn", "day %d", b.Key()),
		field("tax a turn", "%d", int64(h.tax)))
	if w.species != nil {
		details.Fields = append(details.Fields, engine.Field{Name: "species", Value: w.speciesName(h.species)})
	}

	prefs := engine.HeatMap{Title: "Preferences", Rows: directionNames, Columns: kindNames, Max: 255}
	for _, pref := range h.dna[dnaPrefs:] {
		prefs.Cells = append(prefs.Cells, int64(pref))
	}
	var weights [directions]int
	var total int64
	for direction := range directions {
		there := w.around(int(f.cell)).toThe(direction)
		prefs.Marked = append(prefs.Marked, direction*kinds+int(there))
		weights[direction] = w.weight(&h.dna, direction, there)
		total += int64(weights[direction])
	}
	odds := engine.HeatMap{Title: "Odds of the next move", Rows: []string{""}, Columns: directionNames, Max: 100, Unit: "%"}
	for _, weight := range weights {
		odds.Cells = append(odds.Cells, (100*int64(weight)+total/2)/total)
	}
	details.Tables = []engine.HeatMap{prefs, odds}
	return details
}
