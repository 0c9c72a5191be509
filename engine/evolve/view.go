package evolve

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
)

const (
	odourGroup = iota
	barrierGroup
	organicGroup
	sporeGroup
	deadGroup
	cellGroup
)

func groups() []engine.Group {
	return []engine.Group{
		odourGroup:   {Name: "odour", Glyph: ' ', Shape: engine.Ground, Color: color.RGBA{0x4a, 0x3f, 0x70, 0xff}},
		barrierGroup: {Name: "barrier", Glyph: '#', Shape: engine.Block, Color: color.RGBA{0x8a, 0x93, 0xa1, 0xff}},
		organicGroup: {
			Name: "organic", Glyph: '.', Shape: engine.Block, Color: color.RGBA{0x2c, 0x8a, 0x64, 0xff}, SizeMeans: "energy",
			Count: "organic",
		},
		sporeGroup: {Name: "spore", Glyph: 's', Shape: engine.Diamond, Color: color.RGBA{0x9f, 0xe8, 0xe4, 0xff}, Count: "spores"},
		deadGroup:  {Name: "dead cell", Glyph: 'x', Shape: engine.Block, Color: color.RGBA{0xa8, 0x40, 0x38, 0xff}},
		cellGroup: {
			Name: "cell", Glyph: 'C', Shape: engine.Disc, Color: color.RGBA{0xf2, 0xa9, 0x3b, 0xff}, HasTraits: true, Count: "cells",
		},
	}
}

const (
	strainTrait = iota
	generationTrait
	bodySizeTrait
	energyTrait
	programSizeTrait
	ageTrait
	moodTrait
)

// traits starts with the strain if there are several, and otherwise leaves it out.
func (l *laws) traits() []engine.Trait {
	list := []engine.Trait{
		strainTrait:      {Label: "strain", Help: "Which of the preset's strains an organism belongs to."},
		generationTrait:  {Label: "generation", Help: "How many births lie between an organism and its founder."},
		bodySizeTrait:    {Label: "body size", Unit: "cells", Help: "How many cells an organism has."},
		energyTrait:      {Label: "energy", Help: "The energy that all the cells of an organism share. It dies when none is left."},
		programSizeTrait: {Label: "program size", Unit: "slots", Help: "How many instructions and numbers an organism's program has."},
		ageTrait:         {Label: "age", Unit: "days", Low: "young", High: "old", Help: "The days that an organism has lived."},
		moodTrait:        {Label: "mood", Help: "A number that each cell sets for the other cells of its body to read."},
	}
	for _, s := range l.enabled {
		list[strainTrait].Levels = append(list[strainTrait].Levels, s.name)
	}
	return list[l.firstTrait():]
}

// firstTrait passes over the strain if there is only one.
func (l *laws) firstTrait() int {
	if l.rivals() == nil {
		return generationTrait
	}
	return strainTrait
}

func (c *cell) trait(trait int) float32 {
	o := c.organism
	switch trait {
	case strainTrait:
		return float32(o.strain.rank)
	case generationTrait:
		return float32(o.generation)
	case bodySizeTrait:
		return float32(len(o.cells))
	case energyTrait:
		return float32(o.energy)
	case programSizeTrait:
		return float32(o.program.Size())
	case ageTrait:
		return float32(o.age)
	default:
		return float32(c.mood)
	}
}

// squareID names the odour of a square, or the barrier or organic matter on it.
func (w *world) squareID(x, y, group int) engine.ID {
	return squareIDs | engine.ID(w.grid.Cell(x, y)*sporeGroup+group)
}

func (w *world) View(sight engine.Sight, dst []engine.Thing) []engine.Thing {
	const fullMeal, sporeSize, cellSize = 200, 60, 80
	for x, y := range sight.Cells() {
		s := w.square(image.Pt(x, y))
		thing := engine.Thing{X: int32(x), Y: int32(y), Size: 255}
		if s.odour != 0 {
			thing.ID = w.squareID(x, y, odourGroup)
			dst = append(dst, thing)
		}
		switch {
		case s.kind == blank:
			continue
		case s.kind == barrier:
			thing.ID = w.squareID(x, y, barrierGroup)
			thing.Group = barrierGroup
		case s.kind == organic:
			thing.ID = w.squareID(x, y, organicGroup)
			thing.Group = organicGroup
			thing.Size = engine.Size(int64(s.energy), fullMeal)
		case s.kind == sporeKind:
			thing.ID = w.spores[image.Pt(x, y)].id
			thing.Group = sporeGroup
			thing.Size = sporeSize
		case s.cell.Halted:
			thing.ID = s.cell.id
			thing.Group = deadGroup
		default:
			thing.ID = s.cell.id
			thing.Group = cellGroup
			thing.Size = cellSize
			thing.Trait = s.cell.trait(sight.Trait + w.firstTrait())
		}
		dst = append(dst, thing)
	}
	return dst
}

func (w *world) Owner(thing engine.Thing) engine.ID {
	return w.square(image.Pt(int(thing.X), int(thing.Y))).cell.organism.id
}

func layers() []engine.Layer {
	return []engine.Layer{{
		Name: "bodies", Color: color.RGBA{0xd8, 0xe2, 0xee, 0xff}, Shown: true,
		Help: "An outline round each organism that has several cells. Zoom in to see it.",
	}}
}

// Patches joins the cells of each body.
func (w *world) Patches(_ int, sight engine.Sight, dst []engine.Patch) []engine.Patch {
	if sight.Step > 1 {
		return dst // an outline would be finer than a pixel
	}
	for x, y := range sight.Cells() {
		at := image.Pt(x, y)
		s := w.square(at)
		if s.kind != cellKind || len(s.cell.organism.cells) == 1 {
			continue
		}
		patch := engine.Patch{X: int32(x), Y: int32(y)}
		for i, way := range compass {
			if w.ownCell(s.cell.organism, at.Add(way)) != nil {
				patch.Joins |= 1 << i
			}
		}
		dst = append(dst, patch)
	}
	return dst
}

// Inspect takes an organism's id for its oldest cell.
func (w *world) Inspect(id engine.ID) (engine.Details, bool) {
	index := (id - squareIDs) / sporeGroup // this undoes squareID
	if id >= squareIDs && index < engine.ID(w.grid.Cells()) {
		return w.inspectSquare(image.Pt(w.grid.XY(int(index)))), true
	}
	if c := w.findCell(id); c != nil {
		return w.inspectCell(c), true
	}
	for at, s := range w.spores {
		if s.id == id {
			return w.inspectSquare(at), true
		}
	}
	return engine.Details{}, false
}

func (w *world) inspectSquare(at image.Point) engine.Details {
	s := w.square(at)
	details := engine.Details{
		Title: [...]string{
			blank: "Blank square", barrier: "Barrier", organic: "Organic matter", sporeKind: "Spore", cellKind: "Square under a cell",
		}[s.kind],
		X: at.X, Y: at.Y, Fields: []engine.Field{engine.Fieldf("energy", "%d", s.energy), engine.Fieldf("odour", "%d", s.odour)},
	}
	if egg := w.spores[at]; egg != nil {
		details.Fields = append(details.Fields, engine.Field{Name: "strain", Value: w.strains[s.strain].name},
			engine.Fieldf("parent", "%d", egg.parent))
		details.Code = &engine.Listing{Text: egg.program.String(), Extension: extension}
		details.Export = w.programFile(fmt.Sprint("a spore of organism ", egg.parent), w.strains[s.strain], &egg.program)
	}
	return details
}

func (w *world) inspectCell(c *cell) engine.Details {
	o := c.organism
	text, from, to := o.program.Disassemble(c.At)
	position := placeText(c.At) + ": " + c.Upcoming()
	if c.Halted {
		position = "dead"
		to = from
	}
	var calls []string
	for _, place := range c.Returns() {
		calls = append(calls, placeText(place))
	}
	fields := []engine.Field{
		{Name: "strain", Value: o.strain.name}, engine.Fieldf("energy", "%d", o.energy),
		engine.Fieldf("cells", "%d", len(o.cells)), engine.Fieldf("age", "%d", o.age),
		engine.Fieldf("generation", "%d", o.generation), engine.Fieldf("parents", "%d, %d", o.parents[0], o.parents[1]),
		engine.Fieldf("mood", "%d", c.mood), engine.Fieldf("message", "%d", c.message), {Name: "position", Value: position},
		{Name: "R0 to R9", Value: listed(c.Register[:])},
		{Name: "data stack", Value: listed(c.Stack())}, {Name: "call stack", Value: strings.Join(calls, ", ")},
	}
	return engine.Details{
		Title: fmt.Sprint("Organism ", o.id), X: c.at.X, Y: c.at.Y, Fields: fields,
		Code:   &engine.Listing{Text: text, From: from, To: to, Extension: extension},
		Export: w.programFile(fmt.Sprint("organism ", o.id), o.strain, &o.program),
	}
}

func listed(values []int16) string { return strings.ReplaceAll(kforth.FormatStack(values), " ", ", ") }

func placeText(place kforth.Place) string { return fmt.Sprintf("%d.%d", place.Block, place.Slot) }
