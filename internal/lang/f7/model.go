package f7

import (
	"fmt"
	"strings"

	"frobworld/internal/text/words"
)

// A Model is a body and its neurons. Objects refer to each other by index.
type Model struct {
	Parts       []Part
	Joints      []Joint
	Neurons     []Neuron
	Connections []Connection
}

// Summary counts the objects, in words.
func (m *Model) Summary() string {
	return words.List([]string{
		words.Count(int64(len(m.Parts)), "part"), words.Count(int64(len(m.Joints)), "joint"),
		words.Count(int64(len(m.Neurons)), "neuron"), words.Count(int64(len(m.Connections)), "connection"),
	}, "and")
}

// A Setting is the value that an extended record gave to a property.
type Setting struct {
	Name  string
	Value Milli
}

func (s Setting) String() string { return s.Name + "=" + s.Value.String() }

// A Part is a ball of the body.
type Part struct {
	At       Vector
	Settings []Setting
}

// A Joint is a stick between two parts.
type Joint struct {
	From, To int
	Settings []Setting
}

// A Place is where a neuron sits. The zero Place is nowhere.
type Place struct {
	Site  Site
	Index int // of the part or the joint
}

func (p Place) String() string {
	switch p.Site {
	case OnPart:
		return fmt.Sprintf("on part %d", p.Index)
	case OnJoint:
		return fmt.Sprintf("on joint %d", p.Index)
	default:
		return "unattached"
	}
}

// A Neuron is a sensor, a muscle, or a unit that computes.
type Neuron struct {
	Class    *Class
	Place    Place
	Settings []Setting
}

// A Connection feeds the output of one neuron to an input of another, or of itself.
type Connection struct {
	Receiver, Source int
	Weight           Milli
}

// Marker is the first line of a genotype in f0.
const Marker = "//0\n"

// F0 returns the model's text, a line for each object. A file needs [Marker] before it.
func (m *Model) F0() string {
	var text strings.Builder
	writeLines(&text, m.Parts)
	writeLines(&text, m.Joints)
	writeLines(&text, m.Neurons)
	writeLines(&text, m.Connections)
	return text.String()
}

func writeLines[T fmt.Stringer](text *strings.Builder, objects []T) {
	for _, object := range objects {
		text.WriteString(object.String() + "\n")
	}
}

// String returns the part's line of f0.
func (p Part) String() string { return "p:" + p.At.String() + fields(p.Settings, ", ", ", ") }

// String returns the joint's line of f0.
func (j Joint) String() string {
	return fmt.Sprintf("j:%d, %d%s", j.From, j.To, fields(j.Settings, ", ", ", "))
}

// String returns the neuron's line of f0.
func (n Neuron) String() string {
	class := `d="` + n.Class.Symbol + fields(n.Settings, ":", ",") + `"`
	switch n.Place.Site {
	case OnPart:
		return fmt.Sprintf("n:p=%d, %s", n.Place.Index, class)
	case OnJoint:
		return fmt.Sprintf("n:j=%d, %s", n.Place.Index, class)
	default:
		return "n:" + class
	}
}

// String returns the connection's line of f0.
func (c Connection) String() string {
	return fmt.Sprintf("c:%d, %d, %v", c.Receiver, c.Source, c.Weight)
}

func fields(settings []Setting, opening, separator string) string {
	text := ""
	for _, setting := range settings {
		text += opening + setting.String()
		opening = separator
	}
	return text
}
