package photon

import (
	"slices"
	"strconv"
	"strings"

	"frobworld/internal/text/problem"
)

// A field is what a declaration says of a record, or of a part of one.
type field struct {
	name     string
	fields   []*field // nil for a plain field
	isList   bool
	constant []byte // not nil if the declaration gives its value, so that records do not
}

func (f *field) has(name string) bool {
	return slices.ContainsFunc(f.fields, func(inner *field) bool { return inner.name == name })
}

// takesData reports whether a record has anything to say of the field.
func (f *field) takesData() bool {
	if f.fields == nil {
		return f.constant == nil
	}
	return f.isList || slices.ContainsFunc(f.fields, (*field).takesData)
}

// declare reads what follows the word "struct".
func (r *Reader) declare() {
	record := r.readField(0)
	if !record.takesData() || record.fields == nil {
		r.FailAt(r.lastLine, "the declaration of %s needs fields, in braces", record.name)
	}
	r.shapes[record.name] = record
}

func (r *Reader) readField(depth int) *field {
	f := &field{name: r.takeName("the name of a field")}
	r.fields++
	if r.fields > maxFields || depth > maxDepth {
		r.FailAt(r.lastLine, "the declarations are over the limit of %d fields, %d deep", maxFields, maxDepth)
	}
	if r.takes('=') {
		if !r.isAtValue() {
			r.expected("the value of " + f.name)
		}
		f.constant = append([]byte{}, r.token...)
		r.advance()
		return f
	}
	if r.takes('[') {
		f.isList = true
		r.takeName("a name for the length of " + f.name)
		if !r.takes(']') {
			r.expected("] after the length of " + f.name)
		}
	}
	if !r.takes('{') {
		if f.isList {
			r.expected("{ and the fields of " + f.name)
		}
		return f
	}
	for r.err == nil && (f.fields == nil || !r.takes('}')) {
		inner := r.readField(depth + 1)
		if f.has(inner.name) {
			r.FailAt(r.lastLine, "%s declares %s twice", f.name, inner.name)
		}
		f.fields = append(f.fields, inner)
	}
	if f.isList && !slices.ContainsFunc(f.fields, (*field).takesData) {
		r.FailAt(r.lastLine, "the elements of %s hold nothing", f.name)
	}
	return f
}

// readData appends the nodes of one field of a record.
func (r *Reader) readData(f, record *field) {
	index := r.addNode()
	switch {
	case f.isList:
		length := r.readElements(f, record)
		r.nodes[index].to = length
	case f.fields != nil:
		for _, inner := range f.fields {
			r.readData(inner, record)
		}
	case f.constant != nil:
		r.keepText(index, f.constant)
	case r.isAtValue():
		r.keepText(index, r.token)
		r.advance()
	default:
		r.expected(f.name + " of " + record.name)
	}
	r.nodes[index].after = int32(len(r.nodes))
}

func (r *Reader) addNode() (index int) {
	if len(r.nodes) >= maxValues || len(r.text) > maxText {
		r.FailAt(r.tokenLine, "this record is over the limit of %d values or %d MiB; divide it into several", maxValues, maxText>>20)
	}
	r.nodes = append(r.nodes, node{line: int32(r.tokenLine)})
	return len(r.nodes) - 1
}

func (r *Reader) keepText(index int, text []byte) {
	r.nodes[index].from = int32(len(r.text))
	r.text = append(r.text, text...)
	r.nodes[index].to = int32(len(r.text))
}

func (r *Reader) readElements(list, record *field) (length int32) {
	if r.takes('{') {
		for ; r.err == nil && !r.takes('}'); length++ {
			r.readElement(list, record)
		}
		return length
	}
	count, err := strconv.ParseUint(string(r.token), 10, 31)
	if r.kind != word || err != nil {
		r.expected("{ or a count for the list " + list.name)
	}
	r.advance()
	for ; r.err == nil && length < int32(count); length++ {
		r.readElement(list, record)
	}
	return length
}

func (r *Reader) readElement(list, record *field) {
	index := r.addNode()
	for _, inner := range list.fields {
		r.readData(inner, record)
	}
	r.nodes[index].after = int32(len(r.nodes))
}

// expected notes that the present token is not what must come next.
func (r *Reader) expected(what string) {
	if r.kind == end {
		r.FailAt(r.lastLine, "the file ends where %s should be, so it was cut short; copy it again", what)
	} else {
		r.FailAt(r.tokenLine, "%q is where %s should be", problem.Excerpt(string(r.token)), what)
	}
}

// takeName returns the present token in capitals, and goes past it.
func (r *Reader) takeName(what string) string {
	if r.kind != word || !isName(r.token) {
		r.expected(what)
		return ""
	}
	name := strings.ToUpper(string(r.token))
	r.advance()
	return name
}

func isName(text []byte) bool {
	for i, c := range text {
		isLetter := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
		mayFollow := c >= '0' && c <= '9' || c == '_' || c == '-'
		if !isLetter && (i == 0 || !mayFollow) {
			return false
		}
	}
	return true
}
