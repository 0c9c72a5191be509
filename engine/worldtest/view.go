package worldtest

import (
	"fmt"
	"image"
	"math"
	"slices"

	"frobworld/engine"
)

// watch does all that a window would.
func (t *trial) watch(world engine.World) error {
	values := world.Metrics(nil)
	if len(values) != len(t.model.Metrics) {
		return fmt.Errorf("each of the model's %d metrics must have one value, but Metrics gave %d", len(t.model.Metrics), len(values))
	}
	sight := engine.Sight{Area: t.model.Grid.Bounds(), Trait: t.chance.IntN(max(len(t.model.Traits), 1))}
	things := world.View(sight, nil)
	if err := t.checkThings(things); err != nil {
		return err
	}
	if err := t.checkPartOfView(world, sight, things); err != nil {
		return err
	}
	if err := t.checkLayers(world, sight); err != nil {
		return err
	}
	return t.checkInspect(world, things)
}

func (t *trial) checkLayers(world engine.World, sight engine.Sight) error {
	layered, ok := engine.As[engine.Layered](world)
	if !ok {
		return nil
	}
	sight.Area.Max.X -= sight.Area.Dx() / 2
	for i, layer := range t.model.Layers {
		for _, patch := range layered.Patches(i, sight, nil) {
			if !image.Pt(int(patch.X), int(patch.Y)).In(sight.Area) {
				return fmt.Errorf("a patch must be in sight, but the layer %q gave %+v for %v", layer.Name, patch, sight.Area)
			}
		}
	}
	return nil
}

func (t *trial) checkThings(things []engine.Thing) error {
	seen := map[engine.ID]bool{}
	for _, thing := range things {
		switch {
		case thing.ID == 0 || seen[thing.ID]:
			return fmt.Errorf("each thing must have an id of its own, above 0, but View gave %+v", thing)
		case int(thing.Group) >= len(t.model.Groups):
			return fmt.Errorf("each thing must be in one of the model's %d groups, but View gave %+v", len(t.model.Groups), thing)
		}
		seen[thing.ID] = true
	}
	return nil
}

func (t *trial) checkPartOfView(world engine.World, sight engine.Sight, whole []engine.Thing) error {
	grid := t.model.Grid
	sight.Area = image.Rect(t.chance.IntN(grid.Width), t.chance.IntN(grid.Height), grid.Width/2, grid.Height/2)
	var within []engine.Thing
	for _, thing := range whole {
		if image.Pt(int(thing.X), int(thing.Y)).In(sight.Area) {
			within = append(within, thing)
		}
	}
	if !slices.Equal(world.View(sight, nil), within) {
		return fmt.Errorf("the view of an area must be that part of the whole view, in the same order, but that of %v is not",
			sight.Area)
	}
	return nil
}

func (t *trial) checkInspect(world engine.World, things []engine.Thing) error {
	for range min(len(things), 5) {
		thing := things[t.chance.IntN(len(things))]
		details, ok := world.Inspect(thing.ID)
		if !ok || details.X != int(thing.X) || details.Y != int(thing.Y) || details.Title == "" {
			return fmt.Errorf("a thing in view must have a title and the same place under Inspect, but %+v gave %+v, %t",
				thing, details, ok)
		}
	}
	const unusedID = 1 << 50
	if details, ok := world.Inspect(unusedID); ok {
		return fmt.Errorf("an id that names nothing must be reported as gone, but Inspect(%d) gave %+v", engine.ID(unusedID), details)
	}
	return nil
}

// checkIDs looks for an id that is in view after Inspect has reported it gone.
// It looks on each of the first days, and less often as the run goes on.
func (t *trial) checkIDs() error {
	world := run(t.model, t.seed, 0)
	present := map[engine.ID]int64{} // the day on which each was last in view
	gone := map[engine.ID]int64{}    // the day by which each had gone
	var things []engine.Thing
	for {
		status := statusOf(world)
		things = world.View(engine.Sight{Area: t.model.Grid.Bounds()}, things[:0])
		for _, thing := range things {
			if day, reused := gone[thing.ID]; reused {
				return fmt.Errorf("an id must never be reused within a run, but %d was gone on day %d and is back on day %d; "+
					"number things from a counter, and save that too", thing.ID, day, status.Day)
			}
			present[thing.ID] = status.Day
		}
		if status.Ended() {
			return nil
		}
		for id, lastSeen := range present {
			if lastSeen < status.Day && !exists(world, id) {
				delete(present, id)
				gone[id] = status.Day
			}
		}
		world.Advance(status.Day+1+status.Day/20, math.MaxInt)
	}
}

func exists(world engine.World, id engine.ID) bool {
	_, ok := world.Inspect(id)
	return ok
}
