package eruntic

import (
	"image"

	"frobworld/engine"
)

// Reset places the rocks of every region, then the plants, then the animals.
func (w *world) Reset(seed int64) {
	w.wipe()
	w.rand.Seed(seed)
	rockFits := func(c *cell) bool { return w.room(c, c.rock) >= w.rockSize }
	for _, r := range w.regions {
		for x, y := range (engine.Sight{Area: r.area}).Cells() {
			c := &w.cells[w.grid.Cell(x, y)]
			c.rock += min(int64(r.rocksPerCell), w.room(c, c.rock)/w.rockSize) * w.rockSize
		}
		w.scatter(r.area, r.rocks, rockFits, func(c *cell) { c.rock += w.rockSize })
	}
	plant := func(c *cell) {
		c.planted = true
		c.plant = max(c.plant, min(w.plantSize, w.room(c, 0)))
	}
	for _, r := range w.regions {
		for x, y := range (engine.Sight{Area: r.area}).Cells() {
			if r.planted {
				plant(&w.cells[w.grid.Cell(x, y)])
			}
		}
		w.scatter(r.area, r.plants, func(c *cell) bool { return !c.planted }, plant)
	}
	for _, r := range w.regions {
		w.populate(r.area, r.programs, r.animals)
	}
}

func (w *world) scatter(area image.Rectangle, count int, suits func(*cell) bool, place func(*cell)) {
	for ; count > 0; count-- {
		at, ok := w.randomCell(area, suits)
		if !ok {
			return
		}
		place(&w.cells[at])
	}
}

// randomCell draws cells of an area until one suits. If a few draws find none,
// it searches on from the last, so that a full area cannot hang it.
func (w *world) randomCell(area image.Rectangle, suits func(*cell) bool) (int32, bool) {
	const draws = 32
	cells := area.Dx() * area.Dy()
	n := 0
	for try := range draws + cells {
		if try < draws {
			n = w.rand.Below(cells)
		} else {
			n = (n + 1) % cells
		}
		if at := w.grid.Cell(area.Min.X+n%area.Dx(), area.Min.Y+n/area.Dx()); suits(&w.cells[at]) {
			return int32(at), true
		}
	}
	return 0, false
}

// populate adds animals for as long as there is room, taking any programs in turn.
func (w *world) populate(area image.Rectangle, programs []tree, count int) {
	for i := range count {
		if !w.introduce(area, programs, i) {
			return
		}
	}
}

// introduce places an animal with the ith of some programs, or with a random
// one if there are none. It reports whether there was room.
func (w *world) introduce(area image.Rectangle, programs []tree, i int) bool {
	at, ok := w.randomCell(area, w.admitsAnimal)
	if !ok || w.alive() >= maxAnimals {
		return false
	}
	w.addAnimal(at, w.nextProgram(programs, i))
	return true
}

func (w *world) nextProgram(programs []tree, i int) tree {
	if programs == nil {
		return w.randomProgram()
	}
	return programs[i%len(programs)]
}

func (w *world) addAnimal(at int32, program tree) {
	w.create(at, program, nil, nil)
	w.count(w.animals[len(w.animals)-1], addedEvent)
}
