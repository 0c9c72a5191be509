package frobworld

import (
	"fmt"

	"frobworld/engine"
)

// Inspect looks among the frobs first, since they are few and are what people follow.
func (w *world) Inspect(id engine.ID) (engine.Details, bool) {
	if id >= rockIDs {
		cell := id - rockIDs
		if cell >= engine.ID(len(w.kinds)) || w.kinds[cell] != rock {
			return engine.Details{}, false
		}
		return w.details("Rock", int(cell), engine.Fieldf("costs a frob", "%d mass a bump", w.rockPenalty)), true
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

func (w *world) inspectGrass(b *being) engine.Details {
	g := &b.Value
	return w.details(fmt.Sprintf("Grass %d", w.id(g)), int(g.cell),
		engine.Fieldf("mass", "%d", g.mass),
		engine.Fieldf("splits at", "%d", w.grassSplitMass),
		engine.Fieldf("period", "%d days", g.period),
		engine.Fieldf("gain a turn", "%d", -w.grassTax[g.period]),
		engine.Fieldf("next turn", "day %d", b.Key()))
}

func (w *world) inspectFrob(b *being) engine.Details {
	f := &b.Value
	h := b.Value.frob
	details := w.details(fmt.Sprintf("Frob %d", h.id), int(f.cell),
		engine.Fieldf("mass", "%d", f.mass),
		engine.Fieldf("birth mass", "%d", h.birthMass),
		engine.Fieldf("age", "%d days", w.queue.Today()-int64(h.born)),
		engine.Fieldf("birth percent", "%d%%", w.birthPercent.of(&h.dna)),
		engine.Fieldf("generation", "%d", h.generation),
		engine.Fieldf("period", "%d days", f.period),
		engine.Fieldf("next turn", "day %d", b.Key()),
		engine.Fieldf("tax a turn", "%d", h.tax))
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
