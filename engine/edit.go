package engine

import (
	"image"

	"frobworld/params"
)

// An Editor lets interventions add, remove and draw things in the worlds of a
// model. A model without one still gets `set`: its world is saved, and loaded
// under the new values.
type Editor interface {
	// Area returns the cells that can change.
	Area() image.Rectangle
	// Species lists what can be added or removed by name, besides the model's Groups.
	Species() []Species
	// Prepare checks an edit when the preset is loaded, and returns the function
	// that carries it out. That is called at the start of a day, on a world that
	// may by then have adopted other values. It must not end the run: the status
	// is asked for only once all of the day's edits are done.
	Prepare(edit *Edit) (func(World), error)
	// Adopt makes a world of the same kind and shape go by this model's values.
	// The result must be that of saving it and loading it into a world of this
	// model, except that exports go on. The world may not have been reset yet.
	Adopt(World)
}

// A Species is a named part of a group.
type Species struct {
	Name   string
	Group  int // an index into the model's Groups
	Number int // whatever the world knows it by
}

// A Verb is what an edit does.
type Verb int

// The verbs.
const (
	Add Verb = iota
	Remove
	Draw
)

// These stand in place of a group or a count.
const (
	AllGroups = -1 // in an edit that removes
	NoGroup   = -1 // in a stroke that clears its cell
	Fill      = -1 // as the count of an edit that adds to every cell with room
)

// An Edit is an intervention that adds, removes or draws things.
type Edit struct {
	// Preset has any of the schema's AddFields that were given, as Entry.FIELD.
	Preset *params.Preset
	Entry  string // such as "intervention.invasion"

	Verb    Verb
	Area    image.Rectangle // within the editor's, and not empty
	Group   int             // what is added or removed: an index into the model's Groups
	Species *Species        // if only that part of the group is meant

	Count      int  // of the things to add
	CopyLiving bool // whether each copies a living one
	Percent    int  // of the things to remove

	Strokes []Stroke // to draw, row by row, all within the area
}

// reach returns the least area that holds every cell that the edit may change.
func (e *Edit) reach() image.Rectangle {
	if e.Verb != Draw {
		return e.Area
	}
	var area image.Rectangle
	for _, stroke := range e.Strokes {
		x, y := int(stroke.X), int(stroke.Y)
		area = area.Union(image.Rect(x, y, x+1, y+1))
	}
	return area
}

// A Stroke replaces what is in one cell.
type Stroke struct {
	X, Y  int32
	Group int32
}

// A Freezer is a world whose creatures can be kept, to be added to this run or another.
type Freezer interface {
	// Freeze describes a creature, or reports false if the thing is none, or is gone.
	Freeze(id ID) (Specimen, bool)
}

// A Specimen is what an intervention needs in order to add copies of a creature.
type Specimen struct {
	Group   string
	Species string  // empty if it has none
	Fields  []Field // some of the schema's AddFields, with values as --set takes them
}
