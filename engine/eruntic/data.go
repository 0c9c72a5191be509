package eruntic

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/engine/internal/metric"
)

// genePool counts, for each atom, the natural-born programs in an area that
// contain it, and its occurrences in all the programs there.
func (w *world) genePool(area image.Rectangle) (programs, occurrences []int64) {
	programs = make([]int64, len(soup))
	occurrences = make([]int64, len(soup))
	for c := range w.cellsIn(engine.Sight{Area: area}) {
		for a := c.first; a != nil; a = a.later {
			var seen [256]bool
			for _, atom := range a.program {
				occurrences[atom]++
				if a.generation > 0 && !seen[atom] {
					programs[atom]++
				}
				seen[atom] = true
			}
		}
	}
	return programs, occurrences
}

const genePoolTitle = "Gene pool"

// Tables gives the gene pool and the aggregate gene pool, commonest atom first.
func (w *world) Tables() []engine.Table {
	programs, occurrences := w.genePool(w.grid.Bounds())
	var atoms []int
	for atom, n := range occurrences {
		if n > 0 {
			atoms = append(atoms, atom)
		}
	}
	slices.SortStableFunc(atoms, func(a, b int) int { return cmp.Compare(occurrences[b], occurrences[a]) })
	table := engine.Table{Title: genePoolTitle, Columns: []string{"atom", "born with it", "aggregate"}}
	for _, atom := range atoms {
		table.Rows = append(table.Rows, []engine.Value{
			engine.Text(soup[atom].name), engine.Int(programs[atom]), engine.Int(occurrences[atom]),
		})
	}
	return []engine.Table{table}
}

func (w *world) collectData() {
	for _, collect := range w.collectors {
		collect()
	}
	for i := range w.cells {
		w.cells[i].events = eventCounts{}
	}
}

// zoneMetrics are the columns of a zone's file that come between the time and the flags.
var zoneMetrics = metric.Table[census]{
	{Name: "number-of-animals-in-zone", Value: func(n *census) engine.Value { return engine.Int(n.animals) }},
	{Name: "number-of-natural-born-in-zone", Value: func(n *census) engine.Value { return engine.Int(n.naturalBorn) }},
	{Name: "mean-energy", Value: (*census).meanEnergy},
	{Name: "mean-age", Value: (*census).meanAge},
	{Name: "mean-program-size", Value: (*census).meanProgramSize},
	{Name: "plant-size-in-zone", Value: func(n *census) engine.Value { return engine.Mean(n.plant, one) }},
	{Name: "marker-size-in-zone", Value: func(n *census) engine.Value { return engine.Mean(n.markers, one) }},
	{Name: "number-of-corpses-in-zone", Value: func(n *census) engine.Value { return engine.Int(n.corpses) }},
}

func zoneColumns() []string {
	columns := []string{"TIME"}
	for _, column := range zoneMetrics {
		columns = append(columns, column.Name)
	}
	for flag := range digits {
		columns = append(columns, fmt.Sprintf("number-of-flag-%d-in-zone", flag))
	}
	for _, about := range eventMetrics {
		columns = append(columns, strings.ReplaceAll(about.Name, "_", "-"))
	}
	return append(columns, atomNames()...)
}

// zoneRow writes 0 for the mean of nothing, since every cell of the file is a number.
func (w *world) zoneRow(area image.Rectangle) []byte {
	n := w.takeCensus(engine.Sight{Area: area})
	row := fmt.Append(nil, w.day)
	for _, value := range zoneMetrics.Append(nil, &n) {
		row = fmt.Append(row, "\t", cmp.Or(value.String(), "0"))
	}
	programs, _ := w.genePool(area)
	for _, count := range slices.Concat(n.flags[:], n.events[:], programs) {
		row = fmt.Append(row, "\t", count)
	}
	return append(row, '\n')
}
