package eruntic

import (
	"fmt"
	"image"

	"frobworld/engine"
)

// mostAdded is how many things one intervention can add on one day.
const mostAdded = 1_000_000

// An editor carries out interventions. Its draws are listed in docs/eruntic.md.
type editor struct{ laws *laws }

func (e editor) Area() image.Rectangle { return e.laws.grid.Bounds() }

func (editor) Species() []engine.Species { return nil }

func (e editor) Adopt(adopted engine.World) {
	w := adopted.(*world)
	w.laws = e.laws
	w.recountMarkers()
}

func (e editor) Prepare(edit *engine.Edit) (func(engine.World), error) {
	programs, err := e.laws.readPrograms(edit.Preset, edit.Entry+".program")
	if err != nil {
		return nil, err
	}
	refuse := func(field, cause string) error {
		return edit.Preset.Blame(fmt.Errorf("[%s] has %s, %s", edit.Entry, field, cause), edit.Entry+"."+field)
	}
	const notAnimals = `but only an animal has a program; remove the line, or write add = "animal"`
	switch {
	case programs != nil && edit.Group != animalGroup:
		return nil, refuse("program", notAnimals)
	case edit.CopyLiving && edit.Group != animalGroup:
		return nil, refuse("copy_living", "which copies programs, "+notAnimals)
	case edit.CopyLiving && programs != nil:
		return nil, refuse("copy_living", "and also program, and each says where the programs come from; remove one of them")
	}
	return func(edited engine.World) { edited.(*world).apply(edit, programs) }, nil
}

func (w *world) apply(edit *engine.Edit, programs []tree) {
	switch edit.Verb {
	case engine.Add:
		w.addThings(edit, w.programSource(edit, programs))
	case engine.Remove:
		for c := range w.cellsIn(engine.Sight{Area: edit.Area}) {
			for group := range animalGroup + 1 {
				if edit.Group == group || edit.Group == engine.AllGroups {
					w.remove(c, group, edit.Percent)
				}
			}
		}
	case engine.Draw:
		for _, stroke := range edit.Strokes {
			w.draw(int32(w.grid.Cell(int(stroke.X), int(stroke.Y))), int(stroke.Group))
		}
	}
}

// programSource returns a function that gives the program of each animal that an edit adds.
func (w *world) programSource(edit *engine.Edit, programs []tree) func() tree {
	if edit.CopyLiving && w.alive() > 0 {
		w.sweep()
		living := w.animals
		return func() tree { return living[w.rand.Below(len(living))].program }
	}
	taken := 0
	return func() tree {
		program := w.nextProgram(programs, taken)
		taken++
		return program
	}
}

func (w *world) addThings(edit *engine.Edit, program func() tree) {
	area := edit.Area
	open := 0 // the cells with room
	for x, y := range (engine.Sight{Area: area}).Cells() {
		at := int32(w.grid.Cell(x, y))
		switch {
		case !w.fits(at, edit.Group):
		case edit.Count == engine.Fill:
			w.place(at, edit.Group, program)
		default:
			open++
		}
	}
	count := min(edit.Count, mostAdded)
	if edit.Group == animalGroup {
		count = min(count, maxAnimals-w.alive())
	}
	for count > 0 && open > 0 {
		x := area.Min.X + w.rand.Below(area.Dx())
		y := area.Min.Y + w.rand.Below(area.Dy())
		at := int32(w.grid.Cell(x, y))
		if !w.fits(at, edit.Group) {
			continue
		}
		w.place(at, edit.Group, program)
		count--
		if !w.fits(at, edit.Group) {
			open--
		}
	}
}

// fits reports whether a cell has room for one more thing. A plant also fits
// where it would bring a smaller one up toward the size of a new one.
func (w *world) fits(at int32, group int) bool {
	c := &w.cells[at]
	switch group {
	case plantGroup:
		return !c.planted || c.plant < w.plantSize && w.room(c, c.plant) > 0
	case rockGroup:
		return w.room(c, c.rock) >= w.rockSize
	case markerGroup:
		return w.room(c, w.markersSize(c.allMarks)) >= w.markerSize
	case corpseGroup:
		return w.room(c, c.corpse) >= w.animalSize
	}
	return w.admitsAnimal(c) && w.alive() < maxAnimals
}

// place adds one thing to a cell in which it fits.
func (w *world) place(at int32, group int, program func() tree) {
	c := &w.cells[at]
	switch group {
	case plantGroup:
		c.planted = true
		c.plant += min(w.plantSize-c.plant, w.room(c, c.plant))
	case rockGroup:
		c.rock += w.rockSize
	case markerGroup:
		w.addMarker(marker{cell: at, dropped: w.day})
	case corpseGroup:
		w.addCorpse(at, w.animalSize)
	case animalGroup:
		w.addAnimal(at, program())
	}
}

// remove takes each animal by itself, and all that a cell has of any other group as one thing.
func (w *world) remove(c *cell, group, percent int) {
	goes := func() bool { return percent == 100 || w.rand.Below(100) < percent }
	switch {
	case group == plantGroup && c.planted && goes():
		c.planted = false
		c.plant = 0
	case group == rockGroup && c.rock > 0 && goes():
		c.rock = 0
	case group == markerGroup && c.allMarks.count > 0 && goes():
		w.clearMarkers(c)
	case group == corpseGroup && c.corpse > 0 && goes():
		c.takeMeat(c.corpse)
	case group == animalGroup:
		for a := c.first; a != nil; a = a.later {
			if goes() {
				w.removed++
				w.takeAway(a)
			}
		}
	}
}

// draw keeps the plant under any other thing, as far as there is room, since that thing's glyph hides it in a map.
func (w *world) draw(at int32, group int) {
	c := &w.cells[at]
	planted := c.planted
	plant := c.plant
	for other := range animalGroup + 1 {
		w.remove(c, other, 100)
	}
	if group == engine.NoGroup {
		return
	}
	if w.fits(at, group) {
		w.place(at, group, w.randomProgram)
	}
	if group != plantGroup {
		c.planted = planted
		c.plant = min(plant, w.freeSpace(c))
	}
}
