package wolfisland

import (
	"fmt"
	"math"

	"frobworld/engine"
)

// CheckInvariants verifies that the cells, the lists and the tallies agree.
func CheckInvariants(checked engine.World) error {
	w := checked.(*world)
	counts := make([][2][conditions]int32, len(w.crowds))
	alive := [2]int64{}
	for a := range w.living() {
		counts[a.cell][a.species][w.condition(a)]++
		alive[a.species]++
		if a.health < 1 || a.health > w.natures[a.species].maxHealth || a.dueIn > 0 && !a.female && !w.natures[a.species].clones {
			return fmt.Errorf("%+v cannot be", *a)
		}
	}
	for _, a := range w.newborns {
		alive[a.species]++
	}
	for s, h := range w.herds {
		if h.alive != alive[s] || h.alive != int64(w.natures[s].founders)+h.births-h.deaths[starved]-h.deaths[aged]-h.deaths[eaten] {
			return fmt.Errorf("%d %s live, but the tally is %+v", alive[s], plurals[s], h)
		}
		for cell := range counts {
			for c, n := range counts[cell][s] {
				if w.crowds[cell][s].counts[c] != n || (w.signs[cell]&signOf(species(s), condition(c)) != 0) != (n > 0) {
					return fmt.Errorf("cell %d miscounts its %s", cell, plurals[s])
				}
			}
		}
	}
	return nil
}

// RunCellByCell runs a world without the shortcut for linear spreads.
func RunCellByCell(model *engine.Model, seed int64) engine.World {
	general := *model.New().(*world).laws
	general.natures[hare].linear = false
	general.natures[wolf].linear = false
	w := newWorld(&general)
	w.Reset(seed)
	w.Advance(model.Days, math.MaxInt)
	return w
}
