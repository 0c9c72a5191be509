package frobworld

import (
	"fmt"
	"slices"

	"frobworld/engine"
)

// Inspect looks among the frobs first, since they are few and are what people follow.
func (w *world) Inspect(id engine.ID) (engine.Details, bool) {
	if id >= rockIDs {
		cell := id - rockIDs
		if cell >= engine.ID(len(w.kinds)) {
			return engine.Details{}, false
		}
		return w.inspectRock(int(cell)), true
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

// inspectRock knows a rock's place even while it is bare, since a rock that is put there has the same id.
func (w *world) inspectRock(cell int) engine.Details {
	switch {
	case w.kinds[cell] != rock:
		return w.details("Rock, taken away", cell)
	case !w.rockPenalty.isFixed:
		return w.details("Rock", cell, engine.Field{Name: "costs a frob", Value: "what rock_penalty says"})
	}
	return w.details("Rock", cell, engine.Fieldf("costs a frob", "%d mass a bump", w.rockPenalty.fixed))
}

func (w *world) inspectGrass(b *being) engine.Details {
	g := &b.Value
	gain := w.foreseeTax(&w.grassTax, b)
	gain.result = -gain.result
	return w.details(fmt.Sprintf("Grass %d", w.id(g)), int(g.cell),
		engine.Fieldf("mass", "%d", g.mass),
		engine.Fieldf("splits at", "%d", w.grassSplitMass),
		engine.Fieldf("period", "%d days", g.period),
		gain.field("gain a turn"),
		engine.Fieldf("next turn", "day %d", b.Key()))
}

func (w *world) inspectFrob(b *being) engine.Details {
	f := &b.Value
	h := b.Value.frob
	tax := w.foreseeTax(&w.frobTax, b)
	details := w.details(fmt.Sprintf("Frob %d", h.id), int(f.cell),
		engine.Fieldf("mass", "%d", f.mass),
		engine.Fieldf("birth mass", "%d", h.birthMass),
		engine.Fieldf("age", "%d days", w.queue.Today()-int64(h.born)),
		engine.Fieldf("birth percent", "%d%%", w.birthPercent.of(&h.dna)),
		engine.Fieldf("generation", "%d", h.generation),
		engine.Fieldf("period", "%d days", f.period),
		engine.Fieldf("next turn", "day %d", b.Key()),
		tax.field("tax a turn"))
	if w.species != nil {
		details.Fields = append(details.Fields, engine.Field{Name: "species", Value: w.speciesName(h.species)})
	}

	prefs := engine.HeatMap{Title: "Preferences", Rows: directionNames, Columns: kindNames, Max: 255}
	for _, pref := range h.dna[dnaPrefs:] {
		prefs.Cells = append(prefs.Cells, int64(pref))
	}
	around := w.around(int(f.cell))
	for direction := range directions {
		there := around.toThe(direction)
		prefs.Marked = append(prefs.Marked, direction*kinds+int(there))
	}
	weights, doubt := w.foreseeWeights(b, tax)
	if doubt != "" {
		details.Fields = append(details.Fields, engine.Field{Name: "odds of a move", Value: doubt})
	}
	details.Tables = []engine.HeatMap{prefs, oddsTable(weights)}
	details.Export = foundersHeading() + string(h.dna.append(nil, ',')) + "\n"
	return details
}

// oddsTable leaves its cells blank if there are no weights.
func oddsTable(weights []int64) engine.HeatMap {
	odds := engine.HeatMap{Title: "Odds of the next move", Rows: []string{""}, Columns: directionNames, Max: 100, Unit: "%"}
	odds.Cells = slices.Repeat([]int64{-1}, directions)
	var total int64
	for _, weight := range weights {
		total += weight
	}
	for direction, weight := range weights {
		odds.Cells[direction] = (100*weight + total/2) / total
	}
	return odds
}
