// Package sheet reads rows of results: ours, those that have been through a
// spreadsheet, and those of other simulators.
package sheet

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
)

// A Row is one line of data. It is good only during the call that is given it.
type Row struct {
	*sheet
	cells []string
	line  int
}

type sheet struct {
	path      string
	delimiter rune
	header    []string       // by ColumnName
	columns   map[string]int // nil until the header or the first row
	skipped   []string       // the cells of the last line before that
}

// aliases are the other names that people give the columns.
var aliases = map[string][]string{
	"seed":        {"seeds", "random_seed", "rng_seed", "seed_value", "seed_used"},
	"days":        {"day", "days_survived", "dayssurvived", "survival_days", "days_lived", "num_days", "lifetime", "last_day", "end_day"},
	"survived":    {"survive", "survival", "alive"},
	"mean_period": {"meanperiod", "avg_period", "average_period", "mean_update_period", "period"},
}

// ErrNoResults is wrapped in the error for a file with neither a header nor a row.
var ErrNoResults = errors.New("there are no results here")

// A Reader gives the rows of a file, one at a time.
type Reader struct {
	file     *os.File
	in       *read.Reader
	row      Row
	lastData int // the line of the last row
	atEnd    bool
}

// Open starts to read a file.
func Open(path string, warn func(string)) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, problem.FileError(path, err)
	}
	in, err := read.NewReader(path, file, warn)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Reader{file: file, in: in, row: Row{sheet: &sheet{path: path}}}, nil
}

// Close releases the file.
func (r *Reader) Close() {
	_ = r.file.Close() // it was only read
}

// Next returns the next row, which is good until the next call, or nil after the last.
func (r *Reader) Next() (*Row, error) {
	row := &r.row
	for !r.atEnd {
		row.line = r.in.Line()
		text, err := r.in.ReadLine()
		r.atEnd = errors.Is(err, io.EOF)
		if err != nil && !r.atEnd {
			return nil, err
		}
		isData, err := row.read(text)
		if err != nil {
			return nil, err
		}
		if isData {
			r.lastData = row.line
			return row, nil
		}
		if err := row.checkGap(row.line - r.lastData); err != nil {
			return nil, err
		}
	}
	if row.columns == nil {
		return nil, problem.Errorf(row.path, "%w; %s", ErrNoResults, needs)
	}
	return nil, nil
}

// Unended reports whether the last row or error of Next came from a last line
// that has no line end. A crash may have cut such a line short.
func (r *Reader) Unended() bool { return r.atEnd }

// Has reports whether the file has a column. That is known once Next has been called.
func (r *Reader) Has(column string) bool { return r.row.Has(column) }

// Scan calls visit with each row of a file. If growing, a last line with no end
// is a torn one, and is left out.
func Scan(path string, growing bool, warn func(string), visit func(*Row) error) error {
	rows, err := Open(path, warn)
	if err != nil {
		return err
	}
	defer rows.Close()
	for {
		row, err := rows.Next()
		if growing && rows.Unended() && !errors.Is(err, ErrNoResults) {
			return nil
		}
		if row == nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}

// checkGap refuses too many lines in a row that hold no data, which may never end.
func (r *Row) checkGap(lines int) error {
	const mostTitles, mostEmpty = 10_000, 2_000_000 // a spreadsheet may save a million empty rows
	switch {
	case r.columns == nil && lines > mostTitles:
		return problem.Errorf(r.path, "no results start within the limit of %d lines; %s", mostTitles, needs)
	case lines > mostEmpty:
		return r.Errorf("the lines without results are over the limit of %d in a row; check that this is the right file", mostEmpty)
	}
	return nil
}

const needs = "it needs columns called seed and days, or with no header, those two first"

var numberLike = regexp.MustCompile(`^[-+]?\d[\d.,]*([eE][-+]?\d+)?$`)

func startsAsNumber(cell string) bool {
	return number.AllDigits(cell) || numberLike.MatchString(plainMinus(cell))
}

// read splits a line, and reports whether it holds data.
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
	switch seed := r.Seed(); {
	case !slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" }):
		return false, nil
	case r.header != nil && seed != "" && seed[0] > '9' && ColumnName(seed) == r.header[r.columns["seed"]]:
		return false, nil // the header again, where files were joined
	case r.header != nil && len(r.cells) > len(r.header):
		return false, r.Errorf("this row has %d cells and the header %d; a number may have a comma in it, so put it in quotes or leave the comma out", len(r.cells), len(r.header))
	}
	return true, r.checkSeed()
}

func (r *Row) checkSeed() error {
	if seed := r.Seed(); !startsAsNumber(seed) && !number.Grouped(seed) {
		return r.Errorf("the seed is %q, which is not a number; %s", problem.Excerpt(seed), cmp.Or(problem.Lookalike(seed), "remove the line if it is a total or a remark"))
	}
	return nil
}

// findStart passes over titles, until a header or a first row of data.
func (r *Row) findStart(text string) (isData bool, err error) {
	r.delimiter = Delimiter(text)
	r.cells = SplitRowAt(text, r.delimiter)
	if len(r.cells) >= 2 && startsAsNumber(r.cells[0]) && startsAsNumber(r.cells[1]) {
		r.columns = map[string]int{"seed": 0, "days": 1}
		if third := strings.ToLower(append(r.cells, "")[2]); third == "true" || third == "false" {
			r.columns["survived"] = 2
		}
		return true, r.checkUnderHeading()
	}
	names := make([]string, len(r.cells))
	for i, cell := range r.cells {
		names[i] = ColumnName(cell)
	}
	columns := columnsOf(names)
	_, hasSeed := columns["seed"]
	_, hasDays := columns["days"]
	if !hasSeed || !hasDays || r.delimiter == ' ' && slices.ContainsFunc(r.cells, startsAsNumber) {
		r.skipped = names
		return false, nil
	}
	for i, name := range names {
		if name != "" && columns[name] != i {
			return false, r.Errorf("two columns are called %s; rename or remove one", name)
		}
	}
	r.header, r.columns = names, columns
	return false, nil
}

// checkUnderHeading refuses to guess at columns under a header that names them otherwise.
func (r *Row) checkUnderHeading() error {
	if len(r.skipped) != len(r.cells) || len(r.cells) == 2 && !slices.Contains(aliases["seed"], r.skipped[1]) && r.skipped[1] != "seed" || slices.Contains(r.skipped[1:], "") {
		return nil
	}
	return r.Errorf("the header above has %s; call the two that frob needs seed and days", problem.Excerpt(strings.Join(r.skipped, ", ")))
}

func columnsOf(names []string) map[string]int {
	columns := map[string]int{}
	for i, name := range names {
		columns[name] = i
	}
	for name, others := range aliases {
		for _, other := range others {
			if at, ok := columns[other]; ok && !slices.Contains(names, name) {
				columns[name] = at
				break
			}
		}
	}
	return columns
}

func (r *Row) readJSON(line string) error {
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &object); err != nil {
		return r.Errorf("this is not a line of JSON: %v", err)
	}
	r.header, r.cells = nil, nil
	for _, key := range slices.Sorted(maps.Keys(object)) {
		r.header, r.cells = append(r.header, ColumnName(key)), append(r.cells, strings.TrimSuffix(strings.Trim(string(object[key]), `"`), "null"))
	}
	if r.columns = columnsOf(r.header); !r.Has("seed") {
		return r.Errorf("this line of JSON has no seed; give each run a seed and days")
	}
	if r.delimiter == 0 { // for any row that is not JSON
		r.delimiter = ','
	}
	return r.checkSeed()
}
