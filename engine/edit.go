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
	Name   string // An intervention adds or removes it by this name.
	Group  int    // This is an index into the model's Groups.
	Number int    // The world may keep here whatever it knows the species by.

	// Metric is the one of the model's Species that counts it, if there is one. Its name
	// should be that of the species' table in a preset and one more part, as in "species.fast.count".
	Metric string
	// Founders says how many of it there are on day 0.
	Founders int
}

// A Verb is what an edit does.
type Verb int

// These verbs stand for the keys add, remove and map of an intervention.
const (
	Add Verb = iota
	Remove
	Draw
)

// These stand in place of a group or a count.
const (
	AllGroups = -1 // An edit removes things of every group.
	NoGroup   = -1 // A stroke only clears its cell.
	Fill      = -1 // An edit adds a thing to every cell with room.
)

// An Edit is an intervention that adds, removes or draws things.
type Edit struct {
	// Preset has any of the schema's AddFields that were given, as Entry.FIELD.
	Preset *params.Preset
	// Entry names the intervention's table, as in "intervention.invasion".
	Entry string

	Verb    Verb
	Area    image.Rectangle // It lies within the editor's Area, and is not empty.
	Group   int             // This index into the model's Groups says what is added or removed.
	Species *Species        // If it is not nil, only this part of the group is meant.

	Count      int  // So many things are added, unless it is [Fill].
	CopyLiving bool // If it is true, each added thing copies a random living one.
	Percent    int  // Each thing is removed with this chance.

	Strokes []Stroke // These are drawn. They come row by row, and all lie within the area.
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
	Group int32 // This is an index into the model's Groups, or [NoGroup].
}

// A Freezer is a world whose creatures can be kept, to be added to this run or another.
type Freezer interface {
	// Freeze describes a creature, or reports false if the thing is none, or is gone.
	Freeze(id ID) (Specimen, bool)
}

// A Specimen is what an intervention needs in order to add copies of a creature.
type Specimen struct {
	Group   string  // This is the Name of one of the model's Groups.
	Species string  // It is empty if the creature has none.
	Fields  []Field // These are some of the schema's AddFields, with values as --set takes them.
}
