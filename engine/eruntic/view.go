package eruntic

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/number"
)

// The groups, in the order that they are stacked in a cell.
const (
	plantGroup = iota
	rockGroup
	markerGroup
	corpseGroup
	animalGroup
)

func groups() []engine.Group {
	return []engine.Group{
		plantGroup:  {Name: "plant", Glyph: '.', Shape: engine.Ground, Color: color.RGBA{0x25, 0x73, 0x54, 0xff}, SizeMeans: "size"},
		rockGroup:   {Name: "rock", Glyph: 'R', Shape: engine.Block, Color: color.RGBA{0x8a, 0x93, 0xa1, 0xff}, Small: true},
		markerGroup: {Name: "marker", Glyph: 'm', Shape: engine.Diamond, Color: color.RGBA{0x9f, 0xe8, 0xe4, 0xff}, Small: true},
		corpseGroup: {Name: "corpse", Glyph: 'x', Shape: engine.Block, Color: color.RGBA{0xa8, 0x40, 0x38, 0xff}, Small: true},
		animalGroup: {
			Name: "animal", Glyph: 'A', Shape: engine.Disc, Color: color.RGBA{0xf2, 0xa9, 0x3b, 0xff}, SizeMeans: "energy",
			Small: true, HasTraits: true, Count: "animals",
		},
	}
}

func (l *laws) traits() []engine.Trait {
	return []engine.Trait{
		{Label: "program size", Unit: "nodes", Help: "How many functions and digits an animal's program has."},
		{
			Label: "energy", Max: float64(l.stomach) / one, Low: "starving", High: "full",
			Help: "Meals give an animal energy, and living and acting use it up.",
		},
		{Label: "age", Unit: "cycles", Low: "young", High: "old", Help: "The cycles that an animal has lived."},
		{Label: "generation", Help: "One more than that of an animal's later parent. A placed animal has 0."},
		{Label: "flag", Max: digits - 1, Help: "The digit that an animal has raised for others to see."},
		{Label: "origin", Levels: []string{"placed", "born"}, Help: "Whether an animal was put into the world, or had parents."},
	}
}

// layers leaves out any area that is the whole world, and any layer that has no other.
func (l *laws) layers(regionNames []string) []engine.Layer {
	regions := engine.Layer{
		Name: "regions", Color: color.RGBA{0x62, 0xb8, 0xf0, 0xff}, Shown: true,
		Help: "The areas that started with rocks, plants or animals of their own.",
	}
	for i, r := range l.regions {
		if r.area != l.grid.Bounds() {
			regions.Areas = append(regions.Areas, engine.Area{Name: regionNames[i], Cells: r.area})
		}
	}
	zones := engine.Layer{
		Name: "zones", Color: color.RGBA{0xe6, 0x9a, 0xc4, 0xff},
		Help: "The areas about which data is collected. They make no difference to the animals.",
	}
	for _, z := range l.zones {
		if z.area != l.grid.Bounds() {
			zones.Areas = append(zones.Areas, engine.Area{Name: "zone " + z.name, Cells: z.area})
			zones.Shown = zones.Shown || z.area.Size() != image.Pt(1, 1)
		}
	}
	return slices.DeleteFunc([]engine.Layer{regions, zones}, func(layer engine.Layer) bool { return layer.Areas == nil })
}

// trait follows the order of traits.
func (a *animal) trait(trait int) float32 {
	return float32([...]int64{int64(len(a.program)), a.energy / one, a.age, a.generation, int64(a.flag), min(a.generation, 1)}[trait])
}

// contentIDs marks the id of all that one cell has of a kind other than animals.
const contentIDs engine.ID = 1 << 63

func (w *world) contents(c *cell) [animalGroup]int64 {
	return [...]int64{plantGroup: c.plant, rockGroup: c.rock, markerGroup: w.markersSize(c.allMarks), corpseGroup: c.corpse}
}

func (w *world) View(sight engine.Sight, dst []engine.Thing) []engine.Thing {
	for x, y := range sight.Cells() {
		at := w.grid.Cell(x, y)
		for group, size := range w.contents(&w.cells[at]) {
			if size > 0 {
				dst = append(dst, engine.Thing{
					ID: contentIDs | engine.ID(at*animalGroup+group), X: int32(x), Y: int32(y), Group: uint8(group),
					Size: engine.Size(size, w.kindCap),
				})
			}
		}
		for a := w.cells[at].first; a != nil; a = a.later {
			dst = append(dst, engine.Thing{
				ID: a.id, X: int32(x), Y: int32(y), Group: animalGroup, Size: engine.Size(a.energy, w.stomach) / 4 * 3,
				Trait: a.trait(sight.Trait),
			})
		}
	}
	return dst
}

func decimal(amount int64) string { return number.FormatFixed(amount/1000, 3) }

func (w *world) Inspect(id engine.ID) (engine.Details, bool) {
	at := (id - contentIDs) / animalGroup
	if id >= contentIDs && at < engine.ID(len(w.cells)) {
		return w.inspectCell(int(at)), true
	}
	for _, a := range w.animals {
		if a.id == id && !a.dead {
			return w.inspectAnimal(a), true
		}
	}
	return engine.Details{}, false
}

func (w *world) inspectCell(at int) engine.Details {
	c := &w.cells[at]
	details := engine.Details{Title: "Cell"}
	details.X, details.Y = w.grid.XY(at)
	for group, size := range w.contents(c) {
		details.Fields = append(details.Fields, engine.Field{Name: groups()[group].Name, Value: decimal(size)})
	}
	details.Fields = append(details.Fields, engine.Fieldf("animals", "%d", c.animals))
	details.Fields = append(details.Fields, engine.Field{Name: "free space", Value: decimal(w.freeSpace(c))})
	for number, sum := range c.marks {
		if sum.count > 0 {
			details.Fields = append(details.Fields, engine.Field{
				Name: fmt.Sprint("marker ", number), Value: decimal(w.markersSize(sum)),
			})
		}
	}
	return details
}

func spaced(values []digit) string { return strings.Trim(fmt.Sprintf("%d", values), "[]") }

func (w *world) inspectAnimal(a *animal) engine.Details {
	x, y := w.grid.XY(int(a.cell))
	next := a.upcoming()
	text, at := a.program.format(next)
	return engine.Details{
		Title: fmt.Sprint("Animal ", a.id), X: x, Y: y,
		Fields: []engine.Field{
			{Name: "energy", Value: decimal(a.energy)}, engine.Fieldf("age", "%d", a.age),
			engine.Fieldf("generation", "%d", a.generation), {Name: "heading", Value: headingNames[a.heading]},
			engine.Fieldf("flag", "%d", a.flag), engine.Fieldf("attacked", "%t", w.day < a.attackedUntil),
			{Name: "memory", Value: spaced(a.memory[:])}, engine.Fieldf("nodes", "%d", len(a.program)),
			{Name: "values", Value: spaced(a.stack[:a.depth])},
		},
		Code:   &engine.Listing{Text: text, From: at, To: at + len(soup[a.program[next]].name), Extension: extension},
		Export: fmt.Sprintf("; One program after cycle %d\n%s", w.day, a.exported()),
	}
}
