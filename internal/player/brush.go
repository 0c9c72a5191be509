package player

import (
	"errors"
	"image"
	"iter"
	"maps"
	"slices"
	"strings"

	"frobworld/engine"
)

// A Kind is a group or a species, as a brush knows it.
type Kind struct {
	Name  string
	Group int  // an index into the model's Groups
	Glyph rune // with which a stroke draws it; 0 if it can only be added to an area
}

// Everything is the kind that erases, or culls, whatever there is.
var Everything = Kind{Name: "all", Group: engine.AllGroups, Glyph: '-'}

// ErrNoBrushes says why a model without an editor has an empty palette.
var ErrNoBrushes = errors.New("this world cannot be painted on; only its values can be changed, under Parameters")

// A Palette is what the brushes can do in a world.
type Palette struct {
	Area    image.Rectangle // the cells that can change
	Paints  []Kind
	Targets []Kind // of erasing and culling
}

// PaletteOf tries each kind on a model's editor. The palette is empty if there is none.
func PaletteOf(model *engine.Model) Palette {
	if model.Editor == nil {
		return Palette{}
	}
	palette := Palette{Area: model.Editor.Area(), Targets: []Kind{Everything}}
	corner := palette.Area.Min
	accepts := func(edit engine.Edit) bool {
		edit.Preset = model.Preset
		edit.Area = image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1, 1))}
		_, err := model.Editor.Prepare(&edit)
		return err == nil
	}
	offer := func(kind Kind, species *engine.Species) {
		stroke := engine.Stroke{X: int32(corner.X), Y: int32(corner.Y), Group: int32(kind.Group)}
		if accepts(engine.Edit{Verb: engine.Remove, Group: kind.Group, Species: species, Percent: 100}) {
			palette.Targets = append(palette.Targets, kind)
		}
		glyph := model.Groups[kind.Group].Glyph
		if species == nil && glyph != ' ' && accepts(engine.Edit{Verb: engine.Draw, Strokes: []engine.Stroke{stroke}}) {
			kind.Glyph = glyph
		}
		if kind.Glyph != 0 || accepts(engine.Edit{Verb: engine.Add, Group: kind.Group, Species: species, Count: 1}) {
			palette.Paints = append(palette.Paints, kind)
		}
	}
	for i, group := range model.Groups {
		offer(Kind{Name: group.Name, Group: i}, nil)
	}
	all := model.Editor.Species()
	for i, species := range all {
		isSame := func(other engine.Species) bool { return other.Group == species.Group && other.Number == species.Number }
		if !slices.ContainsFunc(all[i+1:], isSame) { // of several names for one, the last is offered
			offer(Kind{Name: species.Name, Group: species.Group}, &species)
		}
	}
	return palette
}

// A Stroke is the cells that a round brush has passed over.
type Stroke struct {
	size   int
	within image.Rectangle
	last   image.Point
	cells  map[image.Point]bool
}

// NewStroke puts a brush down on a cell. Its size is its width in cells, and it marks only those within an area.
func NewStroke(at image.Point, size int, within image.Rectangle) *Stroke {
	s := &Stroke{size: size, within: within, last: at, cells: map[image.Point]bool{}}
	s.dab()
	return s
}

// MoveTo drags the brush in a straight line. It never steps diagonally, so that a wall has no gaps.
func (s *Stroke) MoveTo(to image.Point) {
	way := to.Sub(s.last)
	across := max(way.X, -way.X)
	down := max(way.Y, -way.Y)
	var x, y int // the steps taken each way
	for x < across || y < down {
		if (2*x+1)*down < (2*y+1)*across {
			x++
			s.last.X += way.X / across
		} else {
			y++
			s.last.Y += way.Y / down
		}
		s.dab()
	}
}

func (s *Stroke) dab() {
	corner := s.last.Sub(image.Pt(s.size/2, s.size/2))
	for y := range s.size {
		for x := range s.size {
			dx, dy := 2*x+1-s.size, 2*y+1-s.size // from the centre, in half cells
			cell := corner.Add(image.Pt(x, y))
			if dx*dx+dy*dy <= s.size*s.size && cell.In(s.within) {
				s.cells[cell] = true
			}
		}
	}
}

// Cells yields the cells of the stroke, in no order.
func (s *Stroke) Cells() iter.Seq[image.Point] { return maps.Keys(s.cells) }

// drawing returns the smallest map that holds the stroke, and the cell of its first glyph.
func (s *Stroke) drawing(glyph rune) (corner image.Point, text string) {
	var bounds image.Rectangle
	for cell := range s.cells {
		bounds = bounds.Union(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
	}
	rows := make([][]rune, bounds.Dy())
	for cell := range s.cells {
		at := cell.Sub(bounds.Min)
		for len(rows[at.Y]) <= at.X {
			rows[at.Y] = append(rows[at.Y], ' ')
		}
		rows[at.Y][at.X] = glyph
	}
	var out strings.Builder
	for _, row := range rows {
		out.WriteString(string(row) + "\n")
	}
	return bounds.Min, out.String()
}
