// Package params turns preset text into checked values.
//
// A world describes what it can be given in a [Schema]. A [Catalog] reads
// presets against those schemas, following `extends`, and returns a [Preset],
// from which the world takes its values and compiled rules. [Preset.With]
// applies overrides such as those of --set. Names ignore case throughout.
package params

import (
	"io"
	"slices"
	"strings"

	"frobworld/rules"
)

// A Schema lists everything that a world's presets may set. It holds no
// values: those come from the base preset.
type Schema struct {
	World   string // what a preset writes after `world =`
	Base    string // the built-in preset that gives every parameter and rule a value
	Params  []Param
	Rules   []rules.Spec
	Tables  []Table
	Symbols map[string]int64 // fixed names that rules may read, in upper case
	// AddFields are what an intervention that adds things may give besides, such as their genome.
	AddFields []Param
}

// Kind is the type of a parameter.
type Kind int

// The kinds of parameter.
const (
	Int     Kind = iota // a whole number from Min to Max
	Bool                // true or false
	Decimal             // a fixed-point number; the value, Min and Max count in 1/[One]
	Name                // one of Choices
	Text                // any text, which the world checks
	List                // words or numbers, which the world checks: a TOML array, or text with spaces between them
	Program             // text given in place, or the path of a file that ends in Extension
	Drawing             // lines of glyphs given in place, or the path of a file that holds them
)

// Scope says when in a run a value is read. An intervention can set only one that is read throughout.
type Scope int

// These are the scopes.
const (
	Throughout Scope = iota // The value is read on any day.
	Shape                   // The value fixes the size or the shape of the world, or its columns.
	Genesis                 // Only the making of day 0 reads the value.
)

// One is the value of a [Decimal] parameter that is written 1.
const One = 1_000_000

// A Param describes one value.
type Param struct {
	Name      string
	Help      string // one line
	Section   string // a heading shared by neighbouring parameters
	Kind      Kind
	Min, Max  int64
	Choices   []string
	Extension string // such as ".kf"
	MaxBytes  int64  // the size limit of a Program's file, if it is not 1 MiB
	Stops     bool   // whether it only says when a run ends, so that a saved world can go on past it unchanged
	// Scope says whether an intervention may set it.
	Scope Scope
	// Alias is another name by which a preset may set it. A constant may take that name for itself.
	Alias string
	// AddedLater marks a parameter that is newer than some presets, and so lets a constant
	// have the same name. The world then finds its value under params.NAME, which always works.
	AddedLater bool
	// Default is for the fields of a [Table], and is written as for --set. A
	// field without one is optional: see [Preset.Has].
	Default string
	// Profiles lets one [Name] field of a [Table] set the entry's other fields. It maps each choice to
	// their values, which are written as for --set, with paths that count from the base preset. A field
	// that only other choices have gets its Default. A value that a preset or an override has chosen stays.
	Profiles map[string]map[string]string
	// ReadDrawing, if set, reads the file of a [Drawing], which may then be in a format of the world's own.
	// The preset keeps the drawing that it returns. A file that holds that drawing must give it back.
	ReadDrawing func(name string, file io.Reader) (drawing string, err error)
}

// A Table describes a repeated thing, written [NAME.KEY] in a preset. Its
// values are called NAME.KEY.FIELD. Entries with the same key merge.
type Table struct {
	Name    string
	Help    string
	Fields  []Param
	Keys    []string // the keys allowed; if empty, the user chooses names
	MaxKeys int      // the most entries allowed, if positive
}

// find returns the element whose name is the given one, in any case.
func find[T any](list []T, name string, nameOf func(T) string) (*T, bool) {
	i := slices.IndexFunc(list, func(item T) bool { return strings.EqualFold(nameOf(item), name) })
	if i < 0 {
		return nil, false
	}
	return &list[i], true
}

func namesOf[T any](list []T, nameOf func(T) string) []string {
	names := make([]string, len(list))
	for i, item := range list {
		names[i] = nameOf(item)
	}
	return names
}

func paramName(p Param) string     { return p.Name }
func ruleName(r rules.Spec) string { return r.Name }
func tableName(t Table) string     { return t.Name }
func itself(name string) string    { return name }
