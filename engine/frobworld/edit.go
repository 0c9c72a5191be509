package frobworld

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"frobworld/engine"
)

// An editor carries out the interventions of a model.
type editor struct{ laws *laws }

func (e editor) Area() image.Rectangle { return e.laws.inside() }

func (e editor) Species() []engine.Species {
	var all []engine.Species
	for i, s := range e.laws.species {
		all = append(all, engine.Species{
			Name: s.name, Group: int(frob - rock), Number: i + 1, Metric: s.countMetric(), Founders: s.count,
		})
	}
	return all
}

func (e editor) Adopt(w engine.World) { w.(*world).obey(e.laws) }

// kindOf returns the kind of a group's things, and empty for engine.NoGroup.
func kindOf(group int) kind { return kind(group + int(rock)) }

func (e editor) Prepare(edit *engine.Edit) (func(engine.World), error) {
	switch edit.Verb {
	case engine.Add:
		addition, err := readAddition(edit)
		if err != nil {
			return nil, err
		}
		return func(w engine.World) { w.(*world).add(addition) }, nil
	case engine.Remove:
		return func(w engine.World) { w.(*world).cull(edit) }, nil
	default:
		return func(w engine.World) { w.(*world).draw(edit.Strokes) }, nil
	}
}

// An addition is an edit that adds things.
type addition struct {
	*engine.Edit
	species uint8
	genome  *genome // nil unless the intervention gives one
}

func readAddition(edit *engine.Edit) (*addition, error) {
	a := &addition{Edit: edit}
	if edit.Species != nil {
		a.species = uint8(edit.Species.Number)
	}
	p := edit.Preset
	genomeKey, copyKey := edit.Entry+".genome", edit.Entry+".copy_living"
	refuse := func(err error, keys ...string) error { return p.Blame(fmt.Errorf("[%s] %w", edit.Entry, err), keys...) }
	k := kindOf(edit.Group)
	switch {
	case k != frob && p.Has(genomeKey):
		return nil, refuse(fmt.Errorf("has a genome, but a %s has no dna; remove the line", kindNames[k]), genomeKey)
	case k != frob && edit.CopyLiving:
		return nil, refuse(fmt.Errorf("has copy_living, but a %s has no dna to copy; remove the line", kindNames[k]), copyKey)
	case p.Has(genomeKey) && edit.CopyLiving:
		return nil, refuse(errors.New("has both a genome and copy_living; remove one"), genomeKey, copyKey)
	case p.Has(genomeKey):
		dna, err := parseGenome(strings.Fields(p.Text(genomeKey)))
		if err != nil {
			return nil, refuse(fmt.Errorf("genome: %w", err), genomeKey)
		}
		a.genome = &dna
	}
	return a, nil
}

func (w *world) add(a *addition) {
	originals := 0 // how many frobs there are to copy; those that are added come after them
	if a.CopyLiving {
		w.sortFrobs()
		originals = len(w.frobs)
	}
	if a.Count == engine.Fill {
		added := 0
		for cell := range w.cells(a.Area, empty) {
			w.addOne(a, cell, added, originals)
			added++
		}
		return
	}
	for added := range w.count(a.Area, empty, a.Count) {
		w.addOne(a, w.freeCell(a.Area), added, originals)
	}
}

// sortFrobs puts the list of frobs in the order of their cells.
func (w *world) sortFrobs() {
	slices.SortFunc(w.frobs, func(a, b *being) int { return cmp.Compare(a.Value.cell, b.Value.cell) })
	for slot, b := range w.frobs {
		b.Value.frob.slot = int32(slot)
	}
}

// addOne makes the ith thing of an addition.
func (w *world) addOne(a *addition, cell, i, originals int) {
	var dna genome
	switch {
	case kindOf(a.Group) != frob:
		w.create(kindOf(a.Group), cell)
		return
	case originals > 0:
		dna = w.frobs[w.rand.Below(originals)].Value.frob.dna
	case a.genome != nil:
		dna.randomise(&w.rand) // as in genesis, even the bytes that are replaced are drawn
		dna = *a.genome
	default:
		w.addFounder(cell, a.species, i)
		return
	}
	if a.species > 0 {
		w.species[a.species-1].fixBytes(&dna)
	}
	w.addWithoutParents(cell, &dna, a.species)
}

// create makes a thing in an empty cell, as genesis does.
func (w *world) create(k kind, cell int) {
	switch k {
	case empty:
	case rock:
		w.kinds[cell] = rock
	case grass:
		w.addGrass(cell, w.grassGenesisMass)
	case frob:
		w.addFounder(cell, 0, 0)
	}
}

// erase takes away whatever is in a cell.
func (w *world) erase(cell int) {
	switch w.kinds[cell] {
	case empty:
	case rock:
		w.kinds[cell] = empty
	case grass:
		w.remove(w.beings[cell])
	case frob:
		w.kill(w.beings[cell], removed)
	}
}

func (w *world) cull(edit *engine.Edit) {
	area := edit.Area
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for cell := w.grid.Cell(area.Min.X, y); cell < w.grid.Cell(area.Max.X, y); cell++ {
			if w.isTarget(edit, cell) && (edit.Percent == 100 || w.rand.Below(100) < edit.Percent) {
				w.erase(cell)
			}
		}
	}
}

// isTarget reports whether a cell holds something that an edit removes.
func (w *world) isTarget(edit *engine.Edit, cell int) bool {
	k := w.kinds[cell]
	switch {
	case k == empty:
		return false
	case edit.Species != nil:
		return int(w.speciesIn(cell)) == edit.Species.Number
	}
	return edit.Group == engine.AllGroups || k == kindOf(edit.Group)
}

func (w *world) draw(strokes []engine.Stroke) {
	for _, stroke := range strokes {
		cell := w.grid.Cell(int(stroke.X), int(stroke.Y))
		w.erase(cell)
		w.create(kindOf(int(stroke.Group)), cell)
	}
}
