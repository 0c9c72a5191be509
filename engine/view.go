package engine

import "image/color"

// An ID names a thing for the length of a run, and is never reused within it.
// Zero names nothing.
type ID uint64

// A Thing is what there is to see of one thing on the grid.
type Thing struct {
	ID    ID
	X, Y  int32
	Trait float32 // its value of the trait that was asked for, if its group has traits
	Group uint8   // an index into the model's Groups
	Size  uint8   // from 0, the least, to 255, the most
}

// A Group is a kind of thing, such as rock, grass or frob.
type Group struct {
	Name      string
	Glyph     rune // stands for it in a text map
	Shape     Shape
	Color     color.RGBA
	SizeMeans string // what a thing's Size shows, such as "mass"; empty if nothing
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
}

// Details describe one thing for the inspector.
type Details struct {
	Title  string
	X, Y   int
	Fields []Field
	Tables []HeatMap
}

// A Field is one named fact.
type Field struct{ Name, Value string }

// A HeatMap is a small table of numbers, shaded from 0 to Max.
type HeatMap struct {
	Title         string
	Rows, Columns []string
	Cells         []int64 // row by row
	Max           int64
	Unit          string // written after each number
	Marked        []int  // the cells that are in force now
}
