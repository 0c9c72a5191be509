package wolfisland

import (
	"errors"
	"fmt"
	"math"

	"frobworld/engine"
)

// CheckInvariants verifies that the cells, the lists and the tallies agree.
func CheckInvariants(checked engine.World) error {
	w, _ := engine.As[*world](checked)
	counts := make([][2][conditions]int32, len(w.crowds))
	alive := [2]int64{}
	for a := range w.living() {
		counts[a.cell][a.species][w.condition(a)]++
		alive[a.species]++
		if a.health < 1 {
			return fmt.Errorf("%+v cannot be", *a)
		}
	}
	for _, a := range w.newborns {
		alive[a.species]++
	}
	var created int64
	for s, h := range w.herds {
		created += h.alive + h.deaths[starved] + h.deaths[aged] + h.deaths[eaten] + h.deaths[removed]
		if h.alive != alive[s] {
			return fmt.Errorf("%d %s live, but the tally is %+v", alive[s], plurals[s], h)
		}
		for cell := range counts {
			if err := w.checkCrowd(cell, species(s), counts[cell][s]); err != nil {
				return fmt.Errorf("among the %s of cell %d, %w", plurals[s], cell, err)
			}
		}
	}
	if created != int64(w.lastID) {
		return fmt.Errorf("%d animals were created, but the tallies are %+v", w.lastID, w.herds)
	}
	for cell, grass := range w.grass {
		if (w.signs[cell]&ripe != 0) != (grass >= w.grassMeal) {
			return fmt.Errorf("cell %d has the wrong sign for %d grass", cell, grass)
		}
	}
	return nil
}

func (w *world) checkCrowd(cell int, s species, counts [conditions]int32) error {
	c := &w.crowds[cell][s]
	for state, n := range counts {
		if c.counts[state] != n || (w.signs[cell]&signOf(s, condition(state)) != 0) != (n > 0) {
			return errors.New("a count or a sign is wrong")
		}
	}
	var eldestMale *animal
	for a := range c.members() {
		if w.phase != haresTurn+phase(s) && a != c.first && a.id < a.previous.id {
			return errors.New("the order is wrong")
		}
		if w.condition(a) == readyMale && (eldestMale == nil || a.id < eldestMale.id) {
			eldestMale = a
		}
	}
	if c.eldestMale != eldestMale {
		return errors.New("the eldest male is another")
	}
	return nil
}

// CheckStrictly adds what holds only while no values change and nothing is added.
func CheckStrictly(checked engine.World) error {
	w := checked.(*world)
	for a := range w.living() {
		n := &w.natures[a.species]
		if a.health > n.maxHealth || a.dueIn > 0 && !a.female && !n.clones {
			return fmt.Errorf("%+v cannot be", *a)
		}
	}
	for s, h := range w.herds {
		if h.alive != int64(w.natures[s].founders)+h.births-h.deaths[starved]-h.deaths[aged]-h.deaths[eaten] {
			return fmt.Errorf("the tally of %s is %+v", plurals[s], h)
		}
	}
	return CheckInvariants(w)
}

// CutCrowds breaks the ring of each species in the middle, so that a walk round it panics.
func CutCrowds(cut engine.World) {
	for _, list := range cut.(*world).lists {
		list[len(list)/2].next = &animal{species: wolf + 1}
	}
}

// TakeTurns lets the eldest of each species act.
func TakeTurns(played engine.World, turns int) {
	w := played.(*world)
	for _, list := range w.lists {
		for _, a := range list[:turns] {
			w.turn(a)
		}
	}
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
