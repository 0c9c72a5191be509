package tomlfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// Set returns the text of the named file with one value changed or added, and all else as it was.
// The value is given as TOML. Names ignore case. It fails if the text, or the result, is not TOML.
func Set(name, text string, table []string, key, value string) (string, error) {
	if _, err := Parse(name, text); err != nil {
		return "", err
	}
	mark := byteOrderMark(text)
	edited := mark + layoutOf(text[len(mark):]).set(table, key, value)
	if _, err := Parse(name, edited); err != nil {
		return "", err
	}
	return edited, nil
}

// byteOrderMark returns the mark at the start of a text that the library passes over, or "".
func byteOrderMark(text string) string {
	for _, mark := range []string{"\ufeff", "\xfe\xff", "\xff\xfe"} {
		if strings.HasPrefix(text, mark) {
			return mark
		}
	}
	return ""
}

// A layout says where the values and tables of a valid file stand, which the library does not tell.
type layout struct {
	text   string
	tokens [][]int // the start and end of each one that is yet to be read
	values []placedValue
	tables []*placedTable // the top level first
}

type placedValue struct {
	path       []string
	start, end int
	table      *placedTable
}

// A placedTable is the top level, a [table] or an {inline table}.
type placedTable struct {
	path     []string
	isInline bool
	isEmpty  bool
	end      int // of its last value, or else of what opens it
}

var token = regexp.MustCompile(inert.String() + `|[\[\]{},=\n]|[^\s\[\]{},=#"']+`)

func layoutOf(text string) *layout {
	l := &layout{text: text}
	l.tokens = slices.DeleteFunc(token.FindAllStringIndex(text, -1), func(at []int) bool { return text[at[0]] == '#' })
	table := l.open(nil, 0)
	for len(l.tokens) > 0 {
		switch l.peek() {
		case "\n":
			l.take()
		case "[":
			start, end := l.takeUntil("\n")
			table = l.open(pathOf(l.text[start:end]), end)
		default:
			l.assignment(table)
		}
	}
	return l
}

func (l *layout) open(path []string, end int) *placedTable {
	table := &placedTable{path: path, isEmpty: true, end: end}
	l.tables = append(l.tables, table)
	return table
}

// peek returns the next token, or "" at the end of the file.
func (l *layout) peek() string {
	if len(l.tokens) == 0 {
		return ""
	}
	return l.text[l.tokens[0][0]:l.tokens[0][1]]
}

// take passes over a token, and returns where it ends.
func (l *layout) take() int {
	if len(l.tokens) == 0 {
		return len(l.text)
	}
	end := l.tokens[0][1]
	l.tokens = l.tokens[1:]
	return end
}

// takeUntil passes over tokens up to one of stops that is outside any list, and returns what they span.
func (l *layout) takeUntil(stops ...string) (start, end int) {
	if len(l.tokens) == 0 {
		return len(l.text), len(l.text)
	}
	start = l.tokens[0][0]
	end = start
	depth := 0
	for len(l.tokens) > 0 && (depth > 0 || !slices.Contains(stops, l.peek())) {
		switch l.peek() {
		case "[":
			depth++
		case "]":
			depth--
		}
		end = l.take()
	}
	return start, end
}

func (l *layout) assignment(table *placedTable) {
	start, end := l.takeUntil("=")
	l.take()
	value := placedValue{path: slices.Concat(table.path, pathOf("["+l.text[start:end]+"]")), table: table}
	if l.peek() == "{" {
		value.start = l.tokens[0][0]
		value.end = l.inlineTable(value.path)
	} else {
		value.start, value.end = l.takeUntil("\n", ",", "}")
	}
	l.values = append(l.values, value)
	table.isEmpty = false
	table.end = value.end
}

// inlineTable reads from { to }, and returns where that ends.
func (l *layout) inlineTable(path []string) int {
	table := l.open(path, l.take())
	table.isInline = true
	for {
		switch l.peek() {
		case "}", "":
			return l.take()
		case ",", "\n":
			l.take()
		default:
			l.assignment(table)
		}
	}
}

// pathOf lets the library take the quotes and dots out of a [header].
func pathOf(header string) []string {
	meta, err := toml.Decode(header, &struct{}{})
	if err != nil || len(meta.Keys()) == 0 {
		return []string{header}
	}
	return meta.Keys()[0]
}

func isWithin(path, table []string) bool {
	return len(path) >= len(table) && slices.EqualFunc(path[:len(table)], table, strings.EqualFold)
}

func (l *layout) set(table []string, key, value string) string {
	path := append(slices.Clone(table), key)
	for _, old := range l.values {
		if strings.EqualFold(strings.Join(old.path, "."), strings.Join(path, ".")) {
			return l.replace(old, value)
		}
	}
	home := l.home(table)
	if home == nil {
		return withBlankLine(l.text) + "[" + l.spell(table, 0) + "]\n" + toml.Key{key}.String() + " = " + value + "\n"
	}
	entry := l.spell(path, len(home.path)) + " = " + value
	at := home.end
	switch {
	case home.isInline && home.isEmpty:
		entry = " " + entry + " "
	case home.isInline:
		entry = ", " + entry
	case at == 0:
		entry += "\n"
	default:
		rest, _, _ := strings.Cut(l.text[at:], "\n")
		at += len(rest)
		entry = "\n" + entry
	}
	return l.text[:at] + entry + l.text[at:]
}

// replace keeps a comment after the value in its column, if there is room.
func (l *layout) replace(old placedValue, value string) string {
	after := l.text[old.end:]
	comment := strings.TrimLeft(after, " ")
	gap := len(after) - len(comment)
	isOneLine := !strings.Contains(l.text[old.start:old.end]+value, "\n")
	if strings.HasPrefix(comment, "#") && gap > 1 && isOneLine {
		after = strings.Repeat(" ", max(gap+old.end-old.start-len(value), 2)) + comment
	}
	return l.text[:old.start] + value + after
}

// home returns the table in which a new key of the given table must be written, or nil if it needs a new header.
func (l *layout) home(table []string) *placedTable {
	nearest := l.tables[0]
	for _, placed := range l.tables {
		if isWithin(table, placed.path) && len(placed.path) > len(nearest.path) {
			nearest = placed
		}
	}
	isDotted := slices.ContainsFunc(l.values, func(v placedValue) bool { return v.table == nearest && isWithin(v.path, table) })
	if nearest.isInline || isDotted || len(nearest.path) == len(table) {
		return nearest
	}
	return nil
}

// spell writes a path from one of its parts on, in the case in which the file has its tables.
func (l *layout) spell(path []string, from int) string {
	spelt := slices.Clone(path)
	adopt := func(known []string) {
		for i := 0; i < min(len(known), len(spelt)) && strings.EqualFold(known[i], spelt[i]); i++ {
			spelt[i] = known[i]
		}
	}
	for _, table := range l.tables {
		adopt(table.path)
	}
	for _, value := range l.values {
		adopt(value.path)
	}
	return toml.Key(spelt[from:]).String()
}

func withBlankLine(text string) string {
	for text != "" && !strings.HasSuffix(text, "\n\n") {
		text += "\n"
	}
	return text
}
