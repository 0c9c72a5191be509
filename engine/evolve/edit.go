package evolve

import (
	"image"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
)

// This file carries out the interventions that add, remove and draw. They alone
// change the world's total of energy, and they keep count of how much.

// A recipe says how an intervention makes a thing.
type recipe struct {
	group  int
	energy int32

	// The rest is for organisms and spores.
	strain  uint8
	program *kforth.Program // nil if there is none but those of the living
	copies  bool            // whether the programs of the living come first
}

func (r *recipe) needsProgram() bool { return r.group == cellGroup || r.group == sporeGroup }

// affords reports whether one more thing keeps the world within its limit of energy.
func (w *world) affords(r *recipe) bool { return w.totalEnergy()+int64(r.energy) <= maxEnergy }

// addThings makes up to count things on blank squares: row by row if it is to fill the area, and otherwise at random.
func (w *world) addThings(r *recipe, area image.Rectangle, count int, fill bool) {
	var originals []*organism
	if r.copies {
		originals = w.originalsFor(r.strain)
		if len(originals) == 0 && r.program == nil {
			return
		}
	}
	if fill {
		for x, y := range (engine.Sight{Area: area}).Cells() {
			at := image.Pt(x, y)
			if w.square(at).kind == blank && w.affords(r) {
				w.makeThing(r, at, originals)
			}
		}
		return
	}
	for left := w.countBlanks(area, count); left > 0 && w.affords(r); left-- {
		w.makeThing(r, w.randomBlank(area), originals)
	}
}

// originalsFor returns the organisms that newcomers to a strain may copy. A
// program is fitted to its strain's laws, so other strains count only if it has nobody.
func (w *world) originalsFor(strain uint8) []*organism {
	var originals []*organism
	for o := range w.living() {
		if o.strain.number == strain || w.population[strain] == 0 {
			originals = append(originals, o)
		}
	}
	return originals
}

// countBlanks stops counting once it has found enough.
func (w *world) countBlanks(area image.Rectangle, enough int) (blanks int) {
	for x, y := range (engine.Sight{Area: area}).Cells() {
		if blanks == enough {
			break
		}
		if w.square(image.Pt(x, y)).kind == blank {
			blanks++
		}
	}
	return blanks
}

// randomBlank must be given an area that has one.
func (w *world) randomBlank(area image.Rectangle) image.Point {
	for {
		x := w.rand.Between(area.Min.X, area.Max.X-1)
		y := w.rand.Between(area.Min.Y, area.Max.Y-1)
		if w.square(image.Pt(x, y)).kind == blank {
			return image.Pt(x, y)
		}
	}
}

// makeThing puts a new thing on a blank square.
func (w *world) makeThing(r *recipe, at image.Point, originals []*organism) {
	w.energyIn += int64(r.energy)
	switch r.group {
	case barrierGroup:
		w.put(at, square{kind: barrier})
	case organicGroup:
		w.put(at, square{kind: organic, energy: r.energy})
	case sporeGroup:
		w.spores[at] = &spore{id: w.newPartID(), program: w.newProgram(r, originals), protector: r.strain}
		w.put(at, square{kind: sporeKind, energy: r.energy, strain: r.strain})
	case cellGroup:
		w.create(w.strains[r.strain], w.newProgram(r, originals), r.energy, at, 0, descent{})
	}
}

// newProgram copies that of a random original, or the recipe's if there is none.
func (w *world) newProgram(r *recipe, originals []*organism) kforth.Program {
	source := r.program
	if len(originals) > 0 {
		source = &originals[w.rand.Between(0, len(originals)-1)].program
	}
	program := source.Share()
	w.govern(&program, r.strain, r.strain)
	return program
}

// removeThings goes through an area row by row. An organism has one chance to go, at the first of its cells that matches.
func (w *world) removeThings(edit *engine.Edit) {
	goes := func() bool { return edit.Percent == 100 || w.rand.Between(0, 99) < edit.Percent }
	spared := w.newMark() // on the oldest cell of an organism that has had its chance
	for x, y := range (engine.Sight{Area: edit.Area}).Cells() {
		at := image.Pt(x, y)
		s := w.square(at)
		if s.odour != 0 && (edit.Group == odourGroup || edit.Group == engine.AllGroups) && goes() {
			s.odour = 0
		}
		if !s.matches(edit) || s.kind == cellKind && s.cell.organism.cells[0].mark == spared {
			continue
		}
		if goes() {
			w.takeAway(at)
		} else if s.kind == cellKind {
			s.cell.organism.cells[0].mark = spared
		}
	}
}

// matches reports whether what is on a square is of the kind that an edit removes. A dead cell is still a cell.
func (s *square) matches(edit *engine.Edit) bool {
	switch edit.Group {
	case engine.AllGroups:
		return s.kind != blank
	case barrierGroup:
		return s.kind == barrier
	case organicGroup:
		return s.kind == organic
	case sporeGroup:
		return s.kind == sporeKind
	case deadGroup:
		return s.kind == cellKind && s.cell.Halted
	case cellGroup:
		return s.kind == cellKind && (edit.Species == nil || edit.Species.Number == int(s.cell.organism.strain.number))
	default:
		return false
	}
}

// takeAway leaves a square blank. What was on it leaves the world with its energy, and an organism goes whole.
func (w *world) takeAway(at image.Point) {
	s := w.square(at)
	w.energyOut += int64(s.energy)
	switch s.kind {
	case cellKind:
		o := s.cell.organism
		w.energyOut += int64(o.energy)
		for _, c := range o.cells {
			w.remove(c, 0)
		}
		w.removed++
		w.forgetOrganism(o)
	case sporeKind:
		w.removeSpore(at)
	default:
		w.put(at, square{})
	}
}

// drawThings has a recipe for each group that the strokes draw.
func (w *world) drawThings(strokes []engine.Stroke, recipes []*recipe) {
	for _, stroke := range strokes {
		at := image.Pt(int(stroke.X), int(stroke.Y))
		w.takeAway(at)
		if stroke.Group == engine.NoGroup {
			w.square(at).odour = 0
		} else if w.affords(recipes[stroke.Group]) {
			w.makeThing(recipes[stroke.Group], at, nil)
		}
	}
}
