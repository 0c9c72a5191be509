package sheet

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
)

// A Row is one record of data. It is good only until the next is read.
type Row struct {
	*sheet
	cells []string
	line  int
}

// A sheet is what the rows of one file share.
type sheet struct {
	path      string
	delimiter rune
	header    []string       // by ColumnName
	columns   map[string]int // by every name that each goes by; nil until the header or the first row
	lineAbove []string       // the cells of the last line before that

	foreign            *Foreign // nil for a table of ours
	headerLine         string
	names              []string   // see Columns
	ways               [][]string // to read the header, until the first row settles it
	applied, unapplied []Rename
	skipped            int // see Skipped
}

const needs = "it needs columns called seed and days, or with no header, those two first"

var numberLike = regexp.MustCompile(`^[-+]?\d[\d.,]*([eE][-+]?\d+)?$`)

func startsAsNumber(cell string) bool {
	return number.AllDigits(cell) || numberLike.MatchString(plainMinus(cell))
}

// isRow reports whether several lines are one row, or the header.
func (r *Row) isRow(lines string) bool {
	delimiter := r.delimiter
	if r.header == nil {
		delimiter = Delimiter(lines)
	}
	if !IsRecord(lines, delimiter) {
		return false
	}
	cells := SplitRowAt(lines, delimiter)
	return r.columns != nil || startsWithNumbers(cells) || r.foreign.isHeader(cells, delimiter)
}

func startsWithNumbers(cells []string) bool {
	return len(cells) >= 2 && startsAsNumber(cells[0]) && startsAsNumber(cells[1])
}

func isHeader(cells []string, delimiter rune) bool {
	columns := columnsOf(cells, columnNames(cells))
	_, hasSeed := columns["seed"]
	_, hasDays := columns["days"]
	isSentence := delimiter == ' ' && slices.ContainsFunc(cells, startsAsNumber)
	return hasSeed && hasDays && !isSentence
}

// read splits a record, and reports whether it holds data.
func (r *Row) read(text string) (bool, error) {
	trimmed := strings.TrimSpace(text)
	switch {
	case trimmed == "":
		return false, nil
	case IsComment(trimmed) || r.foreign != nil && isRule(trimmed):
		r.skipped++
		return false, nil
	case trimmed[0] == '{':
		return true, r.readJSON(trimmed)
	case r.columns == nil:
		return r.findStart(text)
	}
	if r.header == nil { // with no header there are no empty cells, so any mix of separators will do
		r.cells = SplitRow(text)
	} else {
		r.cells = SplitRowAt(text, r.delimiter)
	}
	if len(r.ways) > 1 {
		if err := r.chooseHeader(); err != nil {
			return false, err
		}
	}
	for len(r.cells) > len(r.header) && r.cells[len(r.cells)-1] == "" {
		r.cells = r.cells[:len(r.cells)-1]
	}
	switch {
	case !slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" }):
		return false, nil
	case r.repeatsHeader(trimmed):
		return false, nil
	case r.header != nil && len(r.cells) > len(r.header):
		return false, r.Errorf("this row has %d cells and the header %d; "+
			"a number may have a comma in it, so put it in quotes or leave the comma out", len(r.cells), len(r.header))
	}
	return true, r.checkSeed()
}

// repeatsHeader reports whether a line is the header again, as where files were joined.
func (r *Row) repeatsHeader(line string) bool {
	seed := r.Seed()
	if r.header == nil || seed == "" || seed[0] <= '9' {
		return false
	}
	return ColumnName(seed) == r.header[r.columns["seed"]] || line == r.headerLine
}

func (r *Row) checkSeed() error {
	if seed := r.Seed(); !startsAsNumber(seed) && !number.Grouped(seed) {
		advice := cmp.Or(problem.Lookalike(seed), "remove the line if it is a total or a remark")
		return r.Errorf("the seed is %q, which is not a number; %s", problem.Excerpt(seed), advice)
	}
	return nil
}

// findStart passes over titles, until a header or a first row of data.
func (r *Row) findStart(text string) (isData bool, err error) {
	r.delimiter = Delimiter(text)
	r.cells = SplitRowAt(text, r.delimiter)
	r.ways = r.foreign.headersOf(text, r.cells, r.delimiter)
	switch {
	case startsWithNumbers(r.cells):
		r.ways = nil
		r.columns = map[string]int{"seed": 0, "days": 1}
		if len(r.cells) > 2 && isTruth(r.cells[2]) {
			r.columns["survived"] = 2
		}
		if r.foreign != nil {
			if isPlaced, err := r.nameByPosition(); isPlaced || err != nil {
				return true, err
			}
		}
		return true, r.checkUnderHeading()
	case len(r.ways) > 0:
		r.headerLine = strings.TrimSpace(text)
		return false, r.takeHeader(r.ways[0])
	}
	r.lineAbove = columnNames(r.cells)
	if slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" }) {
		r.skipped++
	}
	return false, nil
}

// checkUnderHeading refuses to guess at columns under a header that names them otherwise.
func (r *Row) checkUnderHeading() error {
	if len(r.lineAbove) != len(r.cells) || slices.Contains(r.lineAbove[1:], "") {
		return nil // the line above is a title
	}
	seedIsSecond := r.lineAbove[1] == "seed" || slices.Contains(aliases["seed"], r.lineAbove[1])
	if len(r.cells) == 2 && !seedIsSecond && !r.foreign.namesOthers(r.lineAbove) {
		return nil // two columns are the seed and the days, whatever they are called
	}
	headings := problem.Excerpt(strings.Join(r.lineAbove, ", "))
	advice := "call the two that frob needs seed and days"
	if r.foreign != nil {
		advice += ", or name them with --column THEIRS=OURS"
	}
	return r.Errorf("the header above has %s; %s", headings, advice)
}

func (r *Row) readJSON(line string) error {
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &object); err != nil {
		return r.Errorf("this is not a line of JSON: %v", err)
	}
	keys := slices.Sorted(maps.Keys(object))
	r.cells = nil
	for _, key := range keys {
		cell := strings.Trim(string(object[key]), `"`)
		r.cells = append(r.cells, strings.TrimSuffix(cell, "null"))
	}
	r.ways = nil
	r.setHeader(keys)
	if !r.Has("seed") {
		return r.Errorf("this line of JSON has no seed; give each run a seed and days")
	}
	if r.delimiter == 0 { // for any row that is not JSON
		r.delimiter = ','
	}
	return r.checkSeed()
}
