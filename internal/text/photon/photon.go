// Package photon reads the notation of Evolve 5.0's worlds, terrains and preferences.
//
// A file declares the shape of each kind of record, and then gives records as bare data:
//
//	# PHOTON ASCII
//	struct PATH { NAME START { X Y } TURNS[N] { ANGLE } }
//	PATH "home" 3 4 { 90 180 }
//
// START is a group, and TURNS is a list, whose data is in braces or follows a
// count. Fields are found by name, in capitals, whatever their order and case in the file.
package photon

import (
	"bytes"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"frobworld/internal/text/problem"
)

// Heading is the first line of a file.
const Heading = "# PHOTON ASCII"

// The limits of a file.
const (
	MaxBytes  = 1 << 30
	MaxToken  = 1 << 12 // bytes of a word or a string
	maxValues = 1 << 22 // of one record, counting its groups and lists
	maxText   = 1 << 26 // bytes of one record's values
	maxFields = 1 << 12 // of all declarations together
	maxDepth  = 8       // of groups and lists within each other
)

var heading = regexp.MustCompile(`(?i)^\x{FEFF}?[ \t]*#[^\n]*photon[^\n]*ascii`)

// Recognises reports whether a file that starts with these bytes is in this notation.
func Recognises(start []byte) bool { return heading.Match(start) }

// A Reader gives the records of one file. It keeps the first fault that it or its
// caller finds. After that it has no more records, and every value is the least allowed.
type Reader struct {
	scanner
	shapes map[string]*field
	fields int    // how many have been declared
	nodes  []node // of the present record, each before those that it contains
	text   []byte // of its values
}

// NewReader starts to read a file, which messages call by name.
func NewReader(name string, from io.Reader) *Reader {
	r := &Reader{scanner: newScanner(name, from), shapes: map[string]*field{}}
	r.fill()
	if !Recognises(r.rest) {
		r.FailAt(1, "this is not a file of Evolve 5.0, whose first line is %q", Heading)
	}
	r.rest = bytes.TrimPrefix(r.rest, []byte("\uFEFF"))
	r.advance()
	return r
}

// Records yields each record. It is good only until the next.
func (r *Reader) Records() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for r.kind != end {
			line := r.tokenLine
			name := r.takeName("the name of a record")
			if name == "STRUCT" {
				r.declare()
				continue
			}
			shape := r.shapes[name]
			if shape == nil {
				r.FailAt(line, "the record %s has not been declared", problem.Excerpt(name))
				return
			}
			r.nodes = r.nodes[:0]
			r.text = r.text[:0]
			r.readData(shape, shape)
			if r.err != nil {
				return
			}
			r.nodes[0].line = int32(line)
			if !yield(Value{reader: r, field: shape}) || r.err != nil {
				return
			}
		}
	}
}

// Declares reports whether a kind of record has been declared so far, with a field of this name.
func (r *Reader) Declares(record, name string) bool {
	return r.shapes[record] != nil && r.shapes[record].has(name)
}

// A node is one value of a record.
type node struct {
	line     int32
	after    int32 // the index of the first node that it does not contain
	from, to int32 // a plain field's place in the text; a list has its length in to
}

// A Value is a record, or a group, a list or a list's element within one.
type Value struct {
	reader    *Reader
	field     *field // nil if it is missing
	index     int32
	isElement bool
}

// Name returns the name of the record or field, in capitals.
func (v Value) Name() string {
	if v.field == nil {
		return ""
	}
	return v.field.name
}

// Line returns the line on which the value starts.
func (v Value) Line() int { return int(v.reader.nodes[v.index].line) }

// Fail notes a fault at the value's line.
func (v Value) Fail(format string, args ...any) {
	v.reader.FailAt(v.Line(), format, args...)
}

// Has reports whether the file declares a field.
func (v Value) Has(name string) bool { return v.field != nil && v.field.has(name) }

func (v Value) isList() bool { return v.field != nil && v.field.isList && !v.isElement }

// Field returns a group or a list that the value holds.
func (v Value) Field(name string) Value {
	if v.isList() {
		v.Fail("%s is declared as a list, which it must not be", v.Name())
	} else if v.field != nil {
		index := v.index + 1
		for _, f := range v.field.fields {
			if f.name == name {
				return Value{reader: v.reader, field: f, index: index}
			}
			index = v.reader.nodes[index].after
		}
		v.Fail("the declaration of %s lacks the field %s", v.Name(), name)
	}
	return Value{reader: v.reader}
}

// Len returns the length of a list.
func (v Value) Len() int {
	if !v.isList() {
		v.Fail("%s must be declared as a list, as in %[1]s[N]", v.Name())
		return 0
	}
	return int(v.reader.nodes[v.index].to)
}

// Elements yields the elements of a list with their positions, and stops at a fault.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		element := Value{reader: v.reader, field: v.field, index: v.index + 1, isElement: true}
		for i := range v.Len() {
			if v.reader.err != nil || !yield(i, element) {
				return
			}
			element.index = v.reader.nodes[element.index].after
		}
	}
}

func (v Value) bytes() []byte {
	if v.field == nil {
		return nil
	}
	if v.field.fields != nil {
		v.Fail("%s must be declared as a plain field", v.Name())
		return nil
	}
	n := v.reader.nodes[v.index]
	return v.reader.text[n.from:n.to]
}

// Text returns the word or string in a field.
func (v Value) Text(name string) string { return string(v.Field(name).bytes()) }

// Int returns the whole number in a field, which must be within some bounds.
func (v Value) Int(name string, least, most int64) int64 {
	plain := v.Field(name)
	text := plain.bytes()
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || n < least || n > most {
		plain.Fail("%s of %s is %q; it must be a whole number from %d to %d", name, v.Name(), problem.Excerpt(string(text)), least, most)
	}
	if v.reader.err != nil {
		return least
	}
	return n
}

// Quote returns text as a string of the notation. It cannot hold a zero byte.
func Quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, c := range []byte(text) {
		switch {
		case c == '"' || c == '\\':
			quoted.Write([]byte{'\\', c})
		case c < ' ' || c == 0x7f:
			quoted.Write([]byte{'\\', '0' + c>>6, '0' + c>>3&7, '0' + c&7})
		default:
			quoted.WriteByte(c)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}
