package sheet

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Foreign says how to read a table that another program printed. Such a table may
// also have rules between its rows, and headings of several words above columns parted by spaces.
type Foreign struct {
	Renames []Rename
	Known   []string // the names that we have for columns, as we spell them
}

// A Rename gives a column one of our names.
type Rename struct {
	Theirs string // a heading, or for a table with no header, a position from 1
	Ours   string
	Forced bool // whether it holds even if another column has our name
}

// Position returns the position that the rename is for, or 0 if it is for a heading.
func (r Rename) Position() int {
	position, _ := strconv.Atoi(r.Theirs)
	return max(position, 0)
}

// Names returns the names that a column goes by, ours first.
func (f *Foreign) Names(column string) []string {
	names := append([]string{column}, aliases[column]...)
	for _, rename := range f.Renames {
		if ColumnName(rename.Ours) == column && rename.Position() == 0 {
			names = append(names, rename.Theirs)
		}
	}
	return names
}

// NewReader starts to read decoded text. Messages call it by path.
func (f *Foreign) NewReader(path string, text io.Reader) *Reader {
	return newReader(&sheet{path: path, foreign: f}, text)
}

// NewRow returns a row for cells that were found by other means. [Row.Fill] gives it each record in turn.
func (f *Foreign) NewRow(path string, headings []string) *Row {
	r := &Row{sheet: &sheet{path: path, foreign: f, delimiter: ','}}
	r.setHeader(headings)
	return r
}

// Fill makes the row hold the cells of a line.
func (r *Row) Fill(line int, cells []string) error {
	r.line = line
	r.cells = cells
	return r.checkSeed()
}

// Skipped returns how many lines so far were titles, comments or rules.
func (r *Reader) Skipped() int { return r.row.skipped }

// HasHeader reports whether the table names its columns.
func (r *Row) HasHeader() bool { return r.header != nil }

// Cells returns the row's cells, in order.
func (r *Row) Cells() []string { return r.cells }

// Renamed returns the renames that were applied, and those that were not because the table has a column of that name.
func (r *Row) Renamed() (applied, unapplied []Rename) { return r.applied, r.unapplied }

// IsShort reports whether cells are missing from a row parted by spaces, so that the rest may have moved.
func (r *Row) IsShort() bool { return r.delimiter == ' ' && len(r.cells) < len(r.header) }

// StartsWithRun reports whether the seed and the days are the first two columns.
func (r *Row) StartsWithRun() bool { return max(r.columns["seed"], r.columns["days"]) == 1 }

// Columns returns a name for each column that has one: ours if it has one, or else its
// heading as [ColumnName] reduces it. The methods that read a cell accept each name.
func (r *Row) Columns() []string { return r.names }

// setHeader names the columns.
func (r *Row) setHeader(headings []string) {
	headings, r.applied, r.unapplied = r.foreign.rename(headings)
	r.header = columnNames(headings)
	r.columns = columnsOf(headings, r.header)
	if r.foreign == nil {
		return
	}
	r.names = nil
	for at, name := range r.header {
		if name != "" {
			name = r.nameOf(at, headings[at])
			r.columns[name] = at
			r.names = append(r.names, name)
		}
	}
}

func (r *Row) nameOf(at int, heading string) string {
	name := r.header[at]
	if slices.Contains(r.header[:at], name) || slices.Contains(r.header[at+1:], name) {
		return heading
	}
	for _, ours := range []string{"seed", "days", "survived"} {
		if place, ok := r.columns[ours]; ok && place == at {
			return ours
		}
	}
	// Known names are matched without their underscores too, since Java writes frob_mass as frobMass.
	isSame := func(known string) bool { return joined(known) == joined(name) && !r.isOther(ColumnName(known), at) }
	if i := slices.IndexFunc(r.foreign.Known, isSame); i >= 0 {
		return r.foreign.Known[i]
	}
	for ours := range aliases {
		if place, ok := r.columns[ours]; ok && place == at {
			return ours
		}
	}
	return name
}

// isOther reports whether a name belongs to a column other than the given one.
func (r *Row) isOther(name string, at int) bool {
	place, ok := r.columns[name]
	return ok && place != at
}

func joined(name string) string { return strings.ReplaceAll(ColumnName(name), "_", "") }

// rename returns the headings with our names in place of theirs. A nil Foreign changes nothing.
func (f *Foreign) rename(headings []string) (renamed []string, applied, unapplied []Rename) {
	if f == nil || len(f.Renames) == 0 {
		return headings, nil, nil
	}
	names := columnNames(headings)
	renamed = slices.Clone(headings)
	isMoved := func(name string) bool {
		return slices.ContainsFunc(f.Renames, func(r Rename) bool { return ColumnName(r.Theirs) == name })
	}
	for _, rename := range f.Renames {
		at := slices.Index(names, ColumnName(rename.Theirs))
		if at < 0 || rename.Position() > 0 {
			continue
		}
		other := slices.Index(names, ColumnName(rename.Ours))
		if other >= 0 && !isMoved(names[other]) {
			if !rename.Forced {
				unapplied = append(unapplied, rename)
				continue
			}
			renamed[other] = ""
		}
		renamed[at] = rename.Ours
		applied = append(applied, rename)
	}
	return renamed, applied, unapplied
}

func (f *Foreign) isHeader(cells []string, delimiter rune) bool {
	renamed, _, _ := f.rename(cells)
	return isHeader(renamed, delimiter)
}

var wideGap = regexp.MustCompile(`\s{2,}`)

// headersOf returns the ways to read a line as a header. Where spaces part the columns, a
// heading may be several words: those that are closer together than the rest, or that make a name of ours.
func (f *Foreign) headersOf(line string, cells []string, delimiter rune) [][]string {
	ways := [][]string{cells}
	if f != nil && delimiter == ' ' && !strings.Contains(line, `"`) && !slices.ContainsFunc(cells, startsAsNumber) {
		ways = [][]string{wideGap.Split(strings.TrimSpace(line), -1), f.joinNames(cells), cells}
	}
	return slices.DeleteFunc(ways, func(way []string) bool { return !f.isHeader(way, delimiter) })
}

func (f *Foreign) joinNames(words []string) []string {
	names := columnNames(f.Known)
	for ours, others := range aliases {
		names = append(names, ours)
		names = append(names, others...)
	}
	for _, rename := range f.Renames {
		names = append(names, ColumnName(rename.Theirs))
	}
	const mostWords = 4
	var headings []string
	for len(words) > 0 {
		size := min(mostWords, len(words))
		for size > 1 && !slices.Contains(names, ColumnName(strings.Join(words[:size], " "))) {
			size--
		}
		headings = append(headings, strings.Join(words[:size], " "))
		words = words[size:]
	}
	return headings
}

// chooseHeader takes, of the ways to read the header, the one that fits the first row.
func (r *Row) chooseHeader() error {
	ways := r.ways
	r.ways = nil
	if slices.ContainsFunc(r.cells, isTruth) { // then "Days Survived" is two headings
		if at := slices.IndexFunc(ways, hasSurvived); at >= 0 {
			ways = ways[at:]
		}
	}
	at := slices.IndexFunc(ways, func(way []string) bool { return len(way) == len(r.cells) })
	if at < 0 {
		at = max(slices.IndexFunc(ways, func(way []string) bool { return len(way) > len(r.cells) }), 0)
	}
	return r.takeHeader(ways[at])
}

func isTruth(cell string) bool {
	return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false")
}

func hasSurvived(headings []string) bool { return slices.Contains(columnNames(headings), "survived") }

func (r *Row) takeHeader(headings []string) error {
	r.setHeader(headings)
	renamed, _, _ := r.foreign.rename(headings)
	return r.checkHeader(renamed)
}

// nameByPosition applies the renames to a table with no header, and reports whether they place the seed or the days.
func (r *Row) nameByPosition() (isPlaced bool, err error) {
	for _, rename := range r.foreign.Renames {
		if rename.Position() > 0 {
			name := ColumnName(rename.Ours)
			r.columns[name] = rename.Position() - 1
			r.columns[rename.Ours] = rename.Position() - 1
			r.names = append(r.names, name)
			r.applied = append(r.applied, rename)
			isPlaced = isPlaced || name == "seed" || name == "days"
		}
	}
	for _, name := range slices.Concat(r.names, []string{"days"}) {
		for _, needed := range []string{"seed", "days"} {
			if name != needed && r.columns[name] == r.columns[needed] {
				const message = "column %d would be both %s and %s; give each its position, as in --column 2=seed --column 3=days"
				return false, r.Errorf(message, r.columns[name]+1, name, needed)
			}
		}
	}
	return isPlaced, nil
}

// namesOthers reports whether the two headings above a table show that its columns are not the seed and the days.
func (f *Foreign) namesOthers(headings []string) bool {
	if f == nil {
		return false
	}
	others := slices.Concat(f.Names("survived"), f.Names("mean_period"), columnNames(f.Known))
	isOther := func(heading string) bool { return heading != "survival" && slices.Contains(others, heading) }
	return slices.Contains(f.Names("days"), headings[0]) || slices.ContainsFunc(headings, isOther)
}

// isRule reports whether a line only divides a table, as ----+---- does.
func isRule(line string) bool {
	hasText := strings.ContainsFunc(line, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	return !hasText && strings.ContainsAny(line, "-=_*─═`")
}
