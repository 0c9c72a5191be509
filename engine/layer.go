package engine

import (
	"image"
	"image/color"
)

// A Layer is something that the viewer can lay over the map, such as a scent or the borders of regions.
type Layer struct {
	Name  string
	Help  string // A sentence or two say what it shows.
	Color color.RGBA
	Shown bool   // If it is true, the layer is on at first.
	Areas []Area // The layer marks these on every day. What changes comes from a [Layered] world.
}

// An Area is a named part of the grid.
type Area struct {
	Name  string
	Cells image.Rectangle
}

// A Layered world has layers that change as it runs.
type Layered interface {
	// Patches appends the cells in sight that one of the model's Layers marks, row by row.
	Patches(layer int, sight Sight, dst []Patch) []Patch
}

// A Patch is what a layer shows in one cell.
type Patch struct {
	X, Y int32
	Tint uint8 // This says how strongly the cell is marked in the layer's colour.
	// Joins has a bit for each neighbour that is part of the same shape, from
	// north in bit 0 round by east. Patches that are joined get one outline.
	Joins uint8
}

// A Composite world has creatures that are made of several things, as a body is of cells.
type Composite interface {
	// Owner returns the id by which a [Registry] knows the creature that a thing is
	// part of. The thing is in view now, and of a group that has traits.
	Owner(Thing) ID
}
