package frobworld

import (
	"fmt"
	"image"
	"reflect"

	"frobworld/engine"
)

// unwrap returns the world inside the one that obeys a preset's interventions.
func unwrap(outer engine.World) *world {
	if w, ok := outer.(*world); ok {
		return w
	}
	return reflect.ValueOf(outer).Elem().FieldByName("World").Interface().(*world)
}

// CheckInvariants verifies that the grid, the queue and the list of frobs agree.
func CheckInvariants(checked engine.World) error {
	w := unwrap(checked)
	isEdited := checked != engine.World(w)
	var count [kinds]int
	for cell, k := range w.kinds {
		count[k]++
		if x, y := w.grid.XY(cell); k != rock && !image.Pt(x, y).In(w.inside()) {
			return fmt.Errorf("the frame has a gap at %d, %d", x, y)
		}
		if k < grass {
			continue
		}
		b := w.beings[cell]
		switch v := b.Value; {
		case int(v.cell) != cell || (v.frob != nil) != (k == frob) || v.mass < 0:
			return fmt.Errorf("cell %d holds %+v", cell, v)
		case !w.queue.Contains(b) || b.Key() < w.queue.Today() || b.Key() > w.queue.Today()+int64(v.period) && !isEdited:
			return fmt.Errorf("being %d is not due within its period", w.id(&v))
		case k == frob && w.frobs[v.frob.slot] != b:
			return fmt.Errorf("frob %d is not in its slot", w.id(&v))
		}
	}
	alive := int64(w.founders) + w.births - w.deaths[starved] - w.deaths[bumped] - w.deaths[hit] - w.deaths[removed]
	if isEdited {
		alive = max(alive, int64(count[frob])) // nothing counts the frobs that are added
	}
	if count[frob] != len(w.frobs) || int64(count[frob]) != alive || count[grass]+count[frob] != w.queue.Len() {
		return fmt.Errorf("the grid has %v, the queue %d, the list %d, and the tally %d", count, w.queue.Len(), len(w.frobs), alive)
	}
	return nil
}

// ForgetAccounts makes a world save a state like those that have no counters of mass.
func ForgetAccounts(w engine.World) { unwrap(w).accounts = accounts{} }
