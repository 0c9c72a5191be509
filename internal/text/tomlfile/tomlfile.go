// Package tomlfile reads TOML into values that keep their order and know their
// line, so that every complaint about a key can point at it.
package tomlfile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"frobworld/internal/text/problem"
)

// Kind is the TOML type of a value.
type Kind int

// The kinds. Dates and times are all Other, since no file of ours has a use for them.
const (
	Other Kind = iota
	Integer
	Float
	Bool
	String
	Array
	Table
)

// A Value is one value of a file.
type Value struct {
	Key   string // as written; an array's elements have the array's key
	Kind  Kind
	Text  string  // a string's content, or a number or boolean in plain decimal
	Items []Value // an array's elements, or a table's entries in file order

	file *file
	raw  toml.Primitive
}

type file struct {
	name  string
	text  string
	meta  toml.MetaData
	order map[string]int // by dotted key, when the key first appears
}

// Parse reads text as the named file and returns its top-level table. Keys of
// one table that differ only in case are an error.
func Parse(name, text string) (Value, error) {
	if err := checkDepth(name, text); err != nil {
		return Value{}, err
	}
	var top map[string]toml.Primitive
	meta, err := toml.Decode(text, &top)
	if err != nil {
		return Value{}, syntaxError(name, text, err)
	}
	f := &file{name: name, text: text, meta: meta, order: map[string]int{}}
	for i, key := range slices.Backward(meta.Keys()) {
		for depth := range key {
			f.order[key[:depth+1].String()] = i
		}
	}
	items, err := f.entries(nil, top)
	return Value{Kind: Table, Items: items, file: f}, err
}

func (f *file) entries(path toml.Key, table map[string]toml.Primitive) ([]Value, error) {
	type placed struct {
		path  toml.Key
		order int
	}
	keys := make([]placed, 0, len(table))
	for _, key := range slices.Sorted(maps.Keys(table)) {
		full := append(slices.Clone(path), key)
		keys = append(keys, placed{full, f.order[full.String()]})
	}
	slices.SortStableFunc(keys, func(a, b placed) int { return a.order - b.order })

	var items []Value
	seen := map[string]Value{}
	for _, key := range keys {
		v, err := f.value(key.path, table[key.path[len(path)]])
		if err != nil {
			return nil, err
		}
		if first, repeated := seen[strings.ToUpper(v.Key)]; repeated {
			return nil, v.Errorf("%s repeats %s (%s), since names ignore case; remove one", v.Key, first.Key, first.Where())
		}
		seen[strings.ToUpper(v.Key)] = v
		items = append(items, v)
	}
	return items, nil
}

func (f *file) value(path toml.Key, raw toml.Primitive) (Value, error) {
	v := Value{Key: path[len(path)-1], file: f, raw: raw}
	var decoded any
	if err := f.meta.PrimitiveDecode(raw, &decoded); err != nil {
		return v, problem.Errorf(f.name, "%v", err)
	}
	if _, isTable := decoded.(map[string]any); !isTable {
		return v.holding(decoded), nil
	}
	var table map[string]toml.Primitive
	if err := f.meta.PrimitiveDecode(raw, &table); err != nil {
		return v, problem.Errorf(f.name, "%v", err)
	}
	items, err := f.entries(path, table)
	v.Kind, v.Items = Table, items
	return v, err
}

func (v Value) holding(decoded any) Value {
	switch d := decoded.(type) {
	case int64:
		v.Kind, v.Text = Integer, strconv.FormatInt(d, 10)
	case float64:
		v.Kind, v.Text = Float, strconv.FormatFloat(d, 'f', -1, 64)
	case bool:
		v.Kind, v.Text = Bool, strconv.FormatBool(d)
	case string:
		v.Kind, v.Text = String, d
	case []map[string]any:
		v.Kind = Array
	case []any:
		element := v
		v.Kind = Array
		for _, item := range d {
			v.Items = append(v.Items, element.holding(item))
		}
	}
	return v
}

// A locator refuses to be decoded. The library reveals where a key stands only
// in such an error.
type locator struct{}

func (*locator) UnmarshalTOML(any) error { return errors.New("locating") }

// Where returns "file:line". It takes time in proportion to the file, so call
// it only for a message.
func (v Value) Where() string {
	if line, found := v.line(); found {
		return problem.At(v.file.name, line)
	}
	return v.file.name
}

func (v Value) line() (line int, found bool) {
	if v.Key == "" {
		return 0, false
	}
	meta := v.file.meta // decoding changes it, and goroutines may share the file
	err := meta.PrimitiveDecode(v.raw, &locator{})
	if failure, ok := errors.AsType[toml.ParseError](err); ok && failure.Position.Line > 0 {
		return lineAt(v.file.text, failure.Position.Start), true
	}
	if len(v.Items) > 0 { // a table that is only implied by a dotted key
		return v.Items[0].line()
	}
	return 0, false
}

// Errorf returns an input error at the value's line.
func (v Value) Errorf(format string, args ...any) error {
	return problem.Errorf(v.Where(), format, args...)
}

// Describe words the value for a complaint about its type.
func (v Value) Describe() string {
	switch v.Kind {
	case Integer:
		return "the number " + v.Text
	case Float:
		return "a number with a decimal point or an exponent"
	case Bool:
		return v.Text
	case String:
		return fmt.Sprintf("the quoted text %q", problem.Excerpt(v.Text))
	case Array:
		return "a list"
	case Table:
		return "a table"
	default:
		return "a date or time"
	}
}

// Get returns the table's entry for key, in any case.
func (v Value) Get(key string) (Value, bool) {
	i := slices.IndexFunc(v.Items, func(item Value) bool { return strings.EqualFold(item.Key, key) })
	if i < 0 {
		return Value{}, false
	}
	return v.Items[i], true
}

// CheckFormat refuses a file whose key "format" has another value than the one that this frob reads. The key may be left out.
func (v Value) CheckFormat(format int) error {
	stated, ok := v.Get("format")
	if !ok || stated.Text == strconv.Itoa(format) { // in quotes too, as stored experiment files may have it
		return nil
	}
	const message = "format is %s, and this frob reads format %d; upgrade frob, or write format = %d"
	return stated.Errorf(message, stated.Describe(), format, format)
}
