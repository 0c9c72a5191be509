package tree

import (
	"image"
	"image/color"
)

// The most cells that a tree is laid out on.
const gridColumns, gridRows = 800, 600

// A grid merges the lines that cross each of its cells. Row 0 is at the top.
type grid struct {
	*scale
	columns, rows int
	cells         []cell
}

// A cell of a ramp has the sum of so many shades. One of categories has the shade that leads, and by how many votes.
type cell struct {
	value, count int32
	crossed      bool
}

func newGrid(s *scale, columns, rows int) *grid {
	return &grid{scale: s, columns: columns, rows: rows, cells: make([]cell, columns*rows)}
}

// add has a line cross a cell. Categories are merged by Boyer and Moore's vote, which finds any that has a majority.
func (g *grid) add(column, row int, s shade) {
	c := &g.cells[row*g.columns+column]
	c.crossed = true
	switch {
	case g.isRamp && s == unknown:
	case g.isRamp:
		c.value += int32(s)
		c.count++
	case c.count == 0 || c.value == int32(s):
		c.value = int32(s)
		c.count++
	default:
		c.count--
	}
}

// addRun has a line cross the cells of a row, from one column up to and including another.
func (g *grid) addRun(from, to, row int, s shade) {
	for column := from; column <= to; column++ {
		g.add(column, row, s)
	}
}

func (g *grid) at(column, row int) shade {
	c := g.cells[row*g.columns+column]
	switch {
	case !c.crossed:
		return blank
	case !g.isRamp:
		return shade(c.value)
	case c.count == 0:
		return unknown
	}
	return shade((c.value + c.count/2) / c.count)
}

// A stretch is some cells of one shade that follow each other in a row.
type stretch struct {
	from, to, row int
	shade         shade
}

func (g *grid) stretches() []stretch {
	var all []stretch
	for row := range g.rows {
		previous := blank
		for column := range g.columns {
			s := g.at(column, row)
			switch s {
			case blank:
			case previous:
				all[len(all)-1].to = column
			default:
				all = append(all, stretch{from: column, to: column, row: row, shade: s})
			}
			previous = s
		}
	}
	return all
}

// newImage returns a white image with a pixel for each cell, whose palette has a shade at its own number plus one.
func (g *grid) newImage() *image.Paletted {
	palette := color.Palette{color.White}
	for _, colour := range g.colours {
		colour.A = 0xff
		palette = append(palette, colour)
	}
	picture := image.NewPaletted(image.Rect(0, 0, g.columns, g.rows), palette)
	for row := range g.rows {
		for column := range g.columns {
			picture.SetColorIndex(column, row, uint8(g.at(column, row)+1))
		}
	}
	return picture
}
