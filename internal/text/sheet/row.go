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

// A Row is one record of data. It is good only during the call that is given it.
type Row struct {
	*sheet
	cells []string
	line  int
}

type sheet struct {
	path      string
	delimiter rune
	header    []string       // by ColumnName
	columns   map[string]int // by every name that each goes by; nil until the header or the first row
	skipped   []string       // the cells of the last line before that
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
	return r.columns != nil || startsWithNumbers(cells) || isHeader(cells, delimiter)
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
	case trimmed == "" || IsComment(trimmed):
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
	for len(r.cells) > len(r.header) && r.cells[len(r.cells)-1] == "" {
		r.cells = r.cells[:len(r.cells)-1]
	}
	seed := r.Seed()
	switch {
	case !slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" }):
		return false, nil
	case r.header != nil && seed != "" && seed[0] > '9' && ColumnName(seed) == r.header[r.columns["seed"]]:
		return false, nil // the header again, where files were joined
	case r.header != nil && len(r.cells) > len(r.header):
		return false, r.Errorf("this row has %d cells and the header %d; "+
			"a number may have a comma in it, so put it in quotes or leave the comma out", len(r.cells), len(r.header))
	}
	return true, r.checkSeed()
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
	switch {
	case startsWithNumbers(r.cells):
		r.columns = map[string]int{"seed": 0, "days": 1}
		if len(r.cells) > 2 && (strings.EqualFold(r.cells[2], "true") || strings.EqualFold(r.cells[2], "false")) {
			r.columns["survived"] = 2
		}
		return true, r.checkUnderHeading()
	case isHeader(r.cells, r.delimiter):
		r.header = columnNames(r.cells)
		r.columns = columnsOf(r.cells, r.header)
		return false, r.checkHeader(r.cells)
	}
	r.skipped = columnNames(r.cells)
	return false, nil
}

// checkUnderHeading refuses to guess at columns under a header that names them otherwise.
func (r *Row) checkUnderHeading() error {
	if len(r.skipped) != len(r.cells) || slices.Contains(r.skipped[1:], "") {
		return nil // the line above is a title
	}
	seedIsSecond := r.skipped[1] == "seed" || slices.Contains(aliases["seed"], r.skipped[1])
	if len(r.cells) == 2 && !seedIsSecond {
		return nil // two columns are the seed and the days, whatever they are called
	}
	headings := problem.Excerpt(strings.Join(r.skipped, ", "))
	return r.Errorf("the header above has %s; call the two that frob needs seed and days", headings)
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
	r.header = columnNames(keys)
	r.columns = columnsOf(keys, r.header)
	if !r.Has("seed") {
		return r.Errorf("this line of JSON has no seed; give each run a seed and days")
	}
	if r.delimiter == 0 { // for any row that is not JSON
		r.delimiter = ','
	}
	return r.checkSeed()
}
