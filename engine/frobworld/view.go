package frobworld

import (
	"image/color"
	"slices"

	"frobworld/engine"
)

// groups are in the order of the kinds, less the empty one.
func groups() []engine.Group {
	return []engine.Group{
		{Name: "rock", Glyph: 'R', Shape: engine.Block, Color: color.RGBA{0x6b, 0x73, 0x80, 0xff}},
		{Name: "grass", Glyph: 'G', Shape: engine.Ground, Color: color.RGBA{0x25, 0x73, 0x54, 0xff}, SizeMeans: "mass", Count: "grass"},
		{
			Name: "frob", Glyph: 'F', Shape: engine.Disc, Color: color.RGBA{0xf2, 0xa9, 0x3b, 0xff}, SizeMeans: "mass",
			Count: "frobs", HasTraits: true,
		},
	}
}

// The traits, in the order that the model lists them.
const (
	traitSpecies = iota - 1 // listed only if the preset has species
	traitPeriod
	traitBirthMass
	traitBirthPercent
	traitGeneration
	traitAge
	traitPrefs // one for each kind
)

func (l *laws) traits() []engine.Trait {
	spanning := func(t *byteTable, trait engine.Trait) engine.Trait {
		trait.Min = float64(slices.Min(t.results[:]))
		trait.Max = float64(slices.Max(t.results[:]))
		return trait
	}
	traits := []engine.Trait{
		traitPeriod: spanning(&l.updatePeriod, engine.Trait{
			Label: "period", Unit: "days", Low: "fast", High: "slow",
			Help: "The days between a frob's turns, which its genes set. A frob with a short period moves and eats more often.",
		}),
		traitBirthMass: spanning(&l.birthMass, engine.Trait{
			Label: "birth mass", Help: "The mass that a frob must reach to give birth. Its genes set it.",
		}),
		traitBirthPercent: spanning(&l.birthPercent, engine.Trait{
			Label: "birth percent", Help: "The share of its mass that a frob gives to its child. Its genes set it.",
		}),
		traitGeneration: {Label: "generation", Help: "How many births lie between a frob and its founder."},
		traitAge:        {Label: "age", Unit: "days", Low: "young", High: "old", Help: "The days since a frob was born."},
	}
	for _, name := range kindNames {
		traits = append(traits, engine.Trait{
			Label: "preference for " + name, Max: 255, Low: "weak", High: "strong",
			Help: "How strongly its genes draw a frob to such a cell, as a mean over the four directions.",
		})
	}
	return traits
}

func (w *world) trait(f *body, trait int) float32 {
	if w.species != nil {
		trait-- // the species comes first
	}
	switch trait {
	case traitSpecies:
		return float32(w.level(f.frob.species))
	case traitPeriod:
		return float32(f.period)
	case traitBirthMass:
		return float32(f.frob.birthMass)
	case traitBirthPercent:
		return float32(w.birthPercent.of(&f.frob.dna))
	case traitGeneration:
		return float32(f.frob.generation)
	case traitAge:
		return float32(w.queue.Today() - int64(f.frob.born))
	}
	total := 0
	for direction := range directions {
		total += int(f.frob.dna.pref(direction, kind(trait-traitPrefs)))
	}
	return float32(total) / directions
}

// rockIDs marks the id of a rock, the rest of which is its cell.
const rockIDs engine.ID = 1 << 63

func (w *world) View(sight engine.Sight, dst []engine.Thing) []engine.Thing {
	area := sight.Area
	step := max(sight.Step, 1)
	for y := area.Min.Y; y < area.Max.Y; y += step {
		for x := area.Min.X; x < area.Max.X; x += stretch * step {
			dst = w.viewStretch(x, y, min(stretch*step, area.Max.X-x), step, sight.Trait, dst)
		}
	}
	return dst
}

// stretch is how many cells of a row are viewed at a time.
const stretch = 128

// viewStretch sorts the things by kind without a branch, and only then visits
// the beings. The processor can then fetch many at once, which a large world needs.
func (w *world) viewStretch(x, y, length, step, trait int, dst []engine.Thing) []engine.Thing {
	first := w.grid.Cell(x, y)
	var filled [stretch + 1]uint16        // how far along the stretch each thing is
	var grasses, frobs [stretch + 1]uint8 // which of the things they are
	var nFilled, nGrasses, nFrobs int
	for i := 0; i < length; i += step {
		filled[nFilled] = uint16(i)
		nFilled += int(bit(w.kinds[first+i] != empty))
	}
	dst = slices.Grow(dst, nFilled)
	things := dst[len(dst) : len(dst)+nFilled]
	for n, i := range filled[:nFilled] {
		cell := first + int(i)
		t := &things[n]
		k := w.kinds[cell]
		t.ID = rockIDs | engine.ID(cell)
		t.X = int32(x + int(i))
		t.Y = int32(y)
		t.Trait = 0
		t.Group = uint8(k - rock)
		t.Size = 255
		grasses[nGrasses] = uint8(n)
		frobs[nFrobs] = uint8(n)
		nGrasses += int(bit(k == grass))
		nFrobs += int(bit(k == frob))
	}
	for _, n := range grasses[:nGrasses] {
		cell := first + int(filled[n])
		things[n].ID = w.grassIDs[cell]
		things[n].Size = engine.Size(w.beings[cell].Value.mass, w.grassBirthMass)
	}
	for _, n := range frobs[:nFrobs] {
		f := &w.beings[first+int(filled[n])].Value
		things[n].ID = f.frob.id
		things[n].Size = engine.Size(f.mass, w.heaviestBirth)
		things[n].Trait = w.trait(f, trait)
	}
	return dst[:len(dst)+nFilled]
}
