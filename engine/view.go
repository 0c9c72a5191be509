package engine

import (
	"fmt"
	"image"
	"image/color"
	"iter"
)

// An ID names a thing for the length of a run, and is never reused within it.
// Zero names nothing. What belongs to a place, such as the grass of a cell, may
// leave the view and come back under one id, if [World.Inspect] knows it meanwhile.
type ID uint64

// A Sight says which things to view.
type Sight struct {
	Area  image.Rectangle // within the grid
	Trait int             // the index of the trait to give in Thing.Trait
	// Step is above 1 when cells are drawn smaller than pixels. A world may
	// then save time by giving only every Step-th row and column of the area.
	Step int
}

// Cells yields the x and y of each cell in sight, in the order that View gives things.
func (s Sight) Cells() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		step := max(s.Step, 1)
		for y := s.Area.Min.Y; y < s.Area.Max.Y; y += step {
			for x := s.Area.Min.X; x < s.Area.Max.X; x += step {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// A Thing is what there is to see of one thing on the grid.
type Thing struct {
	ID    ID
	X, Y  int32
	Trait float32 // its value of the trait that was asked for, if its group has traits
	Group uint8   // an index into the model's Groups
	Size  uint8   // from 0, the least, to 255, the most
}

// Size returns the Thing.Size of an amount, of which full, at least 1, is the most that shows.
func Size(amount, full int64) uint8 {
	return uint8(255 * float32(min(max(amount, 0), full)) / float32(full))
}

// A Group is a kind of thing, such as rock, grass or frob.
type Group struct {
	Name      string
	Glyph     rune // stands for it in a text map
	Shape     Shape
	Color     color.RGBA
	SizeMeans string // what a thing's Size shows, such as "mass"; empty if nothing
	Small     bool   // whether a cell may hold many, so that even a lone one should leave room
	HasTraits bool   // whether its things are coloured by a Trait instead of Color
	Count     string // the metric that counts it, if any
}

// Shape is how the things of a group are drawn.
type Shape int

// The shapes.
const (
	Ground  Shape = iota // fills its cell, more strongly the greater its Size
	Block                // a square, for what does not move
	Disc                 // a circle whose area follows its Size
	Diamond              // the same, for a second kind of creature
)

// A Trait is a property in which things differ. It colours them, and makes a histogram.
type Trait struct {
	Label    string
	Unit     string
	Min, Max float64  // the ends of the colour scale; if equal, it follows the things in view
	Levels   []string // if the trait is a category, the name of each value from 0 up

	Low, High string // These may say what the ends of the scale mean, such as "fast" and "slow".
	Help      string // A sentence or two explain the trait.
}

// Details describe one thing for the inspector.
type Details struct {
	Title  string
	X, Y   int
	Fields []Field
	Tables []HeatMap
	Code   *Listing // its program, if it has one

	// Export is the thing alone as a file that a preset can start from, in the
	// form of the model's first export. It is empty if the thing cannot be saved.
	Export string
}

// A Listing is a creature's program, in a form that a preset can load.
type Listing struct {
	Text      string
	From, To  int    // the bytes of Text that it is about to run
	Extension string // of a file to save it in
}

// A Table is about the whole world, such as its gene pool. Its first column names each row.
type Table struct {
	Title   string
	Columns []string
	Rows    [][]Value
}

// A Field is one named fact.
type Field struct{ Name, Value string }

// Fieldf returns a field whose value is formatted as by fmt.Sprintf.
func Fieldf(name, format string, args ...any) Field { return Field{name, fmt.Sprintf(format, args...)} }

// A HeatMap is a small table of numbers, shaded from 0 to Max.
type HeatMap struct {
	Title         string
	Rows, Columns []string
	Cells         []int64 // row by row; a negative one is left blank
	Max           int64
	Unit          string // written after each number
	Marked        []int  // the cells that are in force now
}
