package eruntic

import (
	"fmt"

	"frobworld/engine"
)

// CheckInvariants verifies the size limits, and that cells, list and tally agree.
func CheckInvariants(checked engine.World) error {
	w := checked.(*world)
	alive := int64(0)
	for at := range w.cells {
		c := &w.cells[at]
		if w.freeSpace(c) < 0 || max(c.rock, c.plant, c.corpse, w.animalsSize(c), w.markersSize(c.allMarks)) > w.kindCap || min(c.plant, c.corpse) < 0 {
			return fmt.Errorf("cell %d breaks a limit: %+v", at, *c)
		}
		for _, a := range c.animals {
			alive++
			if a.dead || int(a.cell) != at || a.energy < 0 || a.energy > w.stomach || !a.program.valid() || int(a.depth) > 3*w.depthLimit {
				return fmt.Errorf("animal %d cannot be", a.id)
			}
		}
	}
	if alive != w.alive() {
		return fmt.Errorf("%d animals live, but the tally says %d", alive, w.alive())
	}
	return nil
}
