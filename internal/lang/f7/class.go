package f7

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// A Site is the kind of thing that a neuron sits on.
type Site uint8

// The sites. A class whose site is Nowhere needs none, and may have any.
const (
	Nowhere Site = iota
	OnPart
	OnJoint
)

// AnyNumber is the Inputs of a class that has no limit.
const AnyNumber = math.MaxInt32

// A Class is a kind of neuron.
type Class struct {
	Symbol string // its name in f0
	Word   string // a name that needs no quotes in a shell
	Inputs int    // the most that it takes
	Output bool
	Site   Site

	properties []property
}

// A property is a field of f0 that an extended record sets.
type property struct {
	name        string
	least, most Milli
}

var (
	partProperties  = []property{{"fr", 0, 4 * Unit}, {"ing", 0, Unit}, {"as", 0, Unit}}
	jointProperties = []property{{"stif", 0, Unit}, {"rotstif", 0, Unit}, {"stam", 0, Unit}}

	sigmoid = &Class{Symbol: "N", Word: "sigmoid", Inputs: AnyNumber, Output: true, properties: []property{
		{"in", 0, Unit}, {"fo", 0, 999 * Unit}, {"si", -99999 * Unit, 99999 * Unit}, {"s", -Unit, Unit},
	}}
	classes = []*Class{
		sigmoid,
		{Symbol: "G", Word: "tilt", Output: true, Site: OnJoint},
		{Symbol: "T", Word: "touch", Output: true, Site: OnPart, properties: []property{{"r", 0, Unit}}},
		{Symbol: "S", Word: "smell", Output: true, Site: OnPart},
		{Symbol: "*", Word: "constant", Output: true},
		{Symbol: "|", Word: "bend", Inputs: 1, Site: OnJoint, properties: []property{{"p", Unit / 100, Unit}, {"r", 0, Unit}}},
		{Symbol: "@", Word: "twist", Inputs: 1, Site: OnJoint, properties: []property{{"p", Unit / 100, Unit}}},
	}
)

// Classes returns the classes that Framsticks makes active by default, in its order.
func Classes() []*Class { return slices.Clone(classes) }

// ParseClasses reads symbols or words, with commas or spaces between them.
func ParseClasses(text string) ([]*Class, error) {
	var active []*Class
	for _, name := range strings.FieldsFunc(text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
		i := slices.IndexFunc(classes, func(c *Class) bool {
			return strings.EqualFold(name, c.Symbol) || strings.EqualFold(name, c.Word)
		})
		if i < 0 {
			return nil, fmt.Errorf("frob has no neuron class %q; %s", problem.Excerpt(name), classAdvice())
		}
		if slices.Contains(active, classes[i]) {
			return nil, fmt.Errorf("class %s is listed twice; list it once", classes[i].Symbol)
		}
		active = append(active, classes[i])
	}
	if len(active) == 0 {
		return nil, fmt.Errorf("the list is empty; %s", classAdvice())
	}
	return active, nil
}

func classAdvice() string {
	var names []string
	for _, c := range classes {
		names = append(names, c.Symbol+" ("+c.Word+")")
	}
	return "choose from " + words.List(names, "and") + ", with commas between them"
}
