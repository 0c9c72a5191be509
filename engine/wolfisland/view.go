package wolfisland

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"

	"frobworld/engine"
)

// The groups are the grass, then the species.
const (
	grassGroup = iota
	firstSpeciesGroup
)

func groups() []engine.Group {
	return []engine.Group{
		{Name: "grass", Glyph: '.', Shape: engine.Ground, Color: color.RGBA{0x25, 0x73, 0x54, 0xff}, SizeMeans: "height"},
		{
			Name: "hare", Glyph: 'H', Shape: engine.Disc, Color: color.RGBA{0x62, 0xb8, 0xf0, 0xff}, SizeMeans: "age",
			Small: true, HasTraits: true, Count: "hares",
		},
		{
			Name: "wolf", Glyph: 'W', Shape: engine.Diamond, Color: color.RGBA{0xf2, 0xa9, 0x3b, 0xff}, SizeMeans: "age",
			Small: true, HasTraits: true, Count: "wolves",
		},
	}
}

// The levels of the trait "sex".
const (
	maleLevel = iota
	femaleLevel
	pregnantLevel
	youngLevel
)

var sexLevels = []string{maleLevel: "male", femaleLevel: "female", pregnantLevel: "pregnant", youngLevel: "young"}

func traits() []engine.Trait {
	return []engine.Trait{
		{Label: "species", Levels: plurals[:], Help: "Hares are the prey, and wolves the predators."},
		{Label: "health", Low: "starving", High: "well fed", Help: "Meals raise an animal's health, and it dies when none is left."},
		{Label: "age", Unit: "steps", Low: "young", High: "old", Help: "The steps that an animal has lived."},
		{Label: "sex", Levels: sexLevels, Help: "An adult's sex, and whether it is pregnant. The young cannot breed yet."},
	}
}

// layers has the scent, if a wolf can follow it.
func (l *laws) layers() []engine.Layer {
	if l.scentMax == 0 || l.natures[wolf].movement != byWeights {
		return nil
	}
	return []engine.Layer{{
		Name: "scent", Color: color.RGBA{0xb0, 0x7c, 0xe8, 0xff}, Shown: true,
		Help: "The scent that hares leave and wolves follow. It fades with each step.",
	}}
}

func (w *world) Patches(_ int, sight engine.Sight, dst []engine.Patch) []engine.Patch {
	strongest := int64(max(w.scentMax, 1))
	for x, y := range sight.Cells() {
		if scent := w.scent[w.grid.Cell(x, y)]; scent > 0 {
			dst = append(dst, engine.Patch{X: int32(x), Y: int32(y), Tint: engine.Size(int64(scent), strongest)})
		}
	}
	return dst
}

// trait follows the order of traits.
func (w *world) trait(a *animal, trait int) float32 {
	sex := maleLevel
	switch {
	case a.dueIn > 0:
		sex = pregnantLevel
	case a.age < w.natures[a.species].adultAge:
		sex = youngLevel
	case a.female:
		sex = femaleLevel
	}
	return float32([...]int32{int32(a.species), a.health, a.age, int32(sex)}[trait])
}

// cellIDs marks the id of a cell's ground, the rest of which is the cell.
const cellIDs engine.ID = 1 << 63

func (w *world) View(sight engine.Sight, dst []engine.Thing) []engine.Thing {
	for x, y := range sight.Cells() {
		cell := w.grid.Cell(x, y)
		if w.grass[cell] > 0 {
			size := engine.Size(int64(w.grass[cell]-w.grassFloor), int64(max(w.grassMax-w.grassFloor, 1)))
			dst = append(dst, engine.Thing{ID: cellIDs | engine.ID(cell), X: int32(x), Y: int32(y), Size: size})
		}
		if w.signs[cell]&^ripe == 0 {
			continue // no animal is here
		}
		for s := range w.crowds[cell] {
			first := len(dst)
			adult := int64(w.natures[s].adultAge)
			for a := range w.crowds[cell][s].members() {
				dst = append(dst, engine.Thing{
					ID: a.id, X: int32(x), Y: int32(y), Group: uint8(firstSpeciesGroup + s),
					Size: engine.Size(int64(a.age)+1, adult+1) / 4 * 3, Trait: w.trait(a, sight.Trait),
				})
			}
			slices.SortFunc(dst[first:], func(a, b engine.Thing) int { return cmp.Compare(a.ID, b.ID) })
		}
	}
	return dst
}

func (w *world) Inspect(id engine.ID) (engine.Details, bool) {
	if cell := id - cellIDs; id >= cellIDs && cell < engine.ID(len(w.grass)) {
		x, y := w.grid.XY(int(cell))
		return engine.Details{Title: "Ground", X: x, Y: y, Fields: []engine.Field{
			engine.Fieldf("grass", "%d", w.grass[cell]), engine.Fieldf("ripe at", "%d", w.grassMeal),
			engine.Fieldf("scent", "%d", w.scent[cell]),
		}}, true
	}
	for a := range w.living() {
		if a.id == id {
			return w.inspectAnimal(a), true
		}
	}
	return engine.Details{}, false
}

func (w *world) inspectAnimal(a *animal) engine.Details {
	n := &w.natures[a.species]
	at := image.Pt(w.grid.XY(int(a.cell)))
	details := engine.Details{Title: fmt.Sprint(titles[a.species], " ", a.id), X: at.X, Y: at.Y, Fields: []engine.Field{
		engine.Fieldf("age", "%d", a.age), engine.Fieldf("adult", "%t", a.age >= n.adultAge),
		engine.Fieldf("health", "%d", a.health), engine.Fieldf("hungry", "%t", w.hungry(a)),
		engine.Fieldf("sex", "%s", w.sex(a)), engine.Fieldf("moves by", "%s", movements[n.movement]),
	}}
	if a.dueIn > 0 {
		details.Fields = append(details.Fields, engine.Fieldf("gives birth in", "%d", a.dueIn))
	}
	if n.movement == byWeights {
		details.Tables = []engine.HeatMap{w.weightMap(a, at)}
	}
	return details
}

// weightMap shows the scores of the cells round an animal, above the lowest that it sees.
func (w *world) weightMap(a *animal, at image.Point) engine.HeatMap {
	const reach, side = 3, 7
	seen := w.signs[a.cell]
	if state := w.condition(a); w.crowds[a.cell][a.species].counts[state] == 1 {
		w.signs[a.cell] &^= signOf(a.species, state) // it does not see itself
	}
	field := w.score(a, at)
	w.signs[a.cell] = seen
	scores := w.chart.scores
	lowest := slices.Min(w.chart.scores)
	m := engine.HeatMap{
		Title: "Weight map", Rows: make([]string, side), Cells: slices.Repeat([]int64{-1}, side*side),
		Max: slices.Max(scores) - lowest, Marked: []int{side * side / 2},
	}
	for i := range side {
		m.Columns = append(m.Columns, fmt.Sprint(at.X-reach+i))
	}
	for _, row := range field {
		for x := row.left; x < row.right; x++ {
			if dx, dy := x-at.X, row.y-at.Y; max(abs(dx), abs(dy)) <= reach {
				m.Cells[(dy+reach)*side+dx+reach] = scores[x-row.left] - lowest
			}
		}
		scores = scores[row.right-row.left:]
	}
	return m
}
