package wolfisland

import (
	"fmt"
	"image"

	"frobworld/engine"
)

// An editor carries out interventions. Its draws are listed in docs/wolfisland.md.
type editor struct{ laws *laws }

func (e editor) Area() image.Rectangle { return e.laws.grid.Bounds() }

// Species lists none, since hares and wolves are groups.
func (editor) Species() []engine.Species { return nil }

func (e editor) Adopt(adopted engine.World) {
	w := adopted.(*world)
	w.laws = e.laws
	w.settle()
}

func (editor) Prepare(edit *engine.Edit) (func(engine.World), error) {
	if edit.CopyLiving {
		const message = "[%s] has copy_living, but nothing on the wolf island has genes to copy; remove the line"
		return nil, edit.Preset.Blame(fmt.Errorf(message, edit.Entry), edit.Entry+".copy_living")
	}
	return func(edited engine.World) { edited.(*world).apply(edit) }, nil
}

func (w *world) apply(edit *engine.Edit) {
	switch {
	case edit.Verb == engine.Draw:
		for _, stroke := range edit.Strokes {
			w.draw(w.grid.Cell(int(stroke.X), int(stroke.Y)), int(stroke.Group))
		}
	case edit.Verb == engine.Remove:
		for x, y := range (engine.Sight{Area: edit.Area}).Cells() {
			w.remove(w.grid.Cell(x, y), edit.Group, edit.Percent)
		}
	case edit.Count == engine.Fill:
		for x, y := range (engine.Sight{Area: edit.Area}).Cells() {
			w.place(w.grid.Cell(x, y), edit.Group)
		}
	case edit.Group == grassGroup:
		w.sow(edit.Area, edit.Count)
	default:
		for added := 0; added < edit.Count && !w.isFull(); added++ {
			w.place(w.randomCell(edit.Area), edit.Group)
		}
	}
}

func (w *world) randomCell(area image.Rectangle) int {
	x := area.Min.X + w.rand.Below(area.Dx())
	y := area.Min.Y + w.rand.Below(area.Dy())
	return w.grid.Cell(x, y)
}

// place grows a cell's grass to the full, or adds an animal that is made as a founder is.
func (w *world) place(cell, group int) {
	if group == grassGroup {
		w.setGrass(cell, max(w.grass[cell], w.grassMax))
		return
	}
	if w.isFull() {
		return
	}
	s := species(group - firstSpeciesGroup)
	age := w.rand.Below(int(w.natures[s].founderAge) + 1)
	w.create(s, cell, int32(age), [2]engine.ID{})
	w.admitNewborns(s)
}

// sow grows the grass to the full in some of the cells where it is short.
func (w *world) sow(area image.Rectangle, count int) {
	short := 0
	for x, y := range (engine.Sight{Area: area}).Cells() {
		if w.grass[w.grid.Cell(x, y)] < w.grassMax {
			short++
		}
	}
	for range min(count, short) {
		cell := w.randomCell(area)
		for w.grass[cell] >= w.grassMax {
			cell = w.randomCell(area)
		}
		w.place(cell, grassGroup)
	}
}

// remove goes through a cell from the bottom up, and through each crowd from its eldest.
func (w *world) remove(cell, group, percent int) {
	matches := func(other int) bool { return group == other || group == engine.AllGroups }
	goes := func() bool { return percent == 100 || w.rand.Below(100) < percent }
	if matches(grassGroup) && w.grass[cell] > 0 && goes() {
		w.setGrass(cell, 0)
	}
	for s := range w.crowds[cell] {
		if !matches(firstSpeciesGroup + s) {
			continue
		}
		for a := range w.crowds[cell][s].members() {
			if goes() {
				w.leave(a)
				w.die(a, removed)
			}
		}
	}
}

// draw leaves the grass under an animal as it is, since the animal's glyph hides it in a map.
func (w *world) draw(cell, group int) {
	for s := range w.crowds[cell] {
		w.remove(cell, firstSpeciesGroup+s, 100)
	}
	switch group {
	case engine.NoGroup:
		w.setGrass(cell, 0)
	case grassGroup:
		w.setGrass(cell, w.grassMax)
	default:
		w.place(cell, group)
	}
}
