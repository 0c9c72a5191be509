package frobworld

import (
	"image"
	"image/color"
	"slices"

	"frobworld/engine"
)

// groups are in the order of the kinds, less the empty one.
func groups() []engine.Group {
	return []engine.Group{
		{Name: "rock", Glyph: 'R', Shape: engine.Block, Color: color.RGBA{0x6b, 0x73, 0x80, 0xff}},
		{Name: "grass", Glyph: 'G', Shape: engine.Ground, Color: color.RGBA{0x2a, 0x7d, 0x5c, 0xff}, SizeMeans: "mass", Count: "grass"},
		{Name: "frob", Glyph: 'F', Shape: engine.Disc, Color: color.RGBA{0xf2, 0xa9, 0x3b, 0xff}, SizeMeans: "mass", Count: "frobs", HasTraits: true},
	}
}

// The traits, in the order that the model lists them.
const (
	traitPeriod = iota
	traitBirthMass
	traitBirthPercent
	traitGeneration
	traitAge
	traitPrefs // one for each kind
)

func (l *laws) traits() []engine.Trait {
	spanning := func(label, unit string, t *byteTable) engine.Trait {
		return engine.Trait{Label: label, Unit: unit, Min: float64(slices.Min(t.results[:])), Max: float64(slices.Max(t.results[:]))}
	}
	traits := []engine.Trait{
		traitPeriod:       spanning("period", "days", &l.updatePeriod),
		traitBirthMass:    spanning("birth mass", "", &l.birthMass),
		traitBirthPercent: spanning("birth percent", "", &l.birthPercent),
		traitGeneration:   {Label: "generation"},
		traitAge:          {Label: "age", Unit: "days"},
	}
	for _, name := range kindNames {
		traits = append(traits, engine.Trait{Label: "preference for " + name, Max: 255})
	}
	return traits
}

func (w *world) trait(f *body, trait int) float32 {
	switch trait {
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

// View draws a grass at full size at its birth mass, and a frob at the greatest birth mass.
func (w *world) View(area image.Rectangle, trait int, dst []engine.Thing) []engine.Thing {
	area = area.Intersect(w.grid.Bounds())
	grassScale := 255 / float32(w.grassBirthMass)
	frobScale := 255 / float32(slices.Max(w.birthMass.results[:]))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first := w.grid.Cell(area.Min.X, y)
		for i, k := range w.kinds[first : first+area.Dx()] {
			if k == empty {
				continue
			}
			thing := engine.Thing{ID: rockIDs | engine.ID(first+i), X: int32(area.Min.X + i), Y: int32(y), Group: uint8(k - rock), Size: 255}
			if k != rock {
				b, scale := &w.beings[first+i].Value, grassScale
				if k == frob {
					thing.Trait, scale = w.trait(b, trait), frobScale
				}
				thing.ID, thing.Size = w.id(b), uint8(min(int64(float32(b.mass)*scale), 255))
			}
			dst = append(dst, thing)
		}
	}
	return dst
}
