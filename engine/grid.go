package engine

import "image"

// A Grid is the size of a world, and numbers its cells row by row from 0.
// x grows to the east and y to the south.
type Grid struct{ Width, Height int }

// Cells returns the number of cells.
func (g Grid) Cells() int { return g.Width * g.Height }

// Cell returns the number of the cell at x, y.
func (g Grid) Cell(x, y int) int { return y*g.Width + x }

// XY returns where a cell is.
func (g Grid) XY(cell int) (x, y int) { return cell % g.Width, cell / g.Width }

// Bounds returns the whole grid as an area.
func (g Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.Width, g.Height) }

// Row returns one row of the grid as an area.
func (g Grid) Row(y int) image.Rectangle { return image.Rect(0, y, g.Width, y+1) }
