// Package results reads rows of results: ours, those that have been through a
// spreadsheet, and those of other simulators.
package results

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

	"frobworld/internal/input"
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
	header    []string       // by input.ColumnName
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

// Scan calls visit with each row of a file. If growing, a last line with no end
// is a torn one, and is left out.
func Scan(path string, growing bool, visit func(*Row) error) error {
	file, err := os.Open(path)
	if err != nil {
		return input.FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	in, err := input.NewReader(path, file)
	if err != nil {
		return err
	}
	row := &Row{sheet: &sheet{path: path}}
	for atEnd, lastData := false, 0; !atEnd; {
		row.line = in.Line()
		text, err := in.ReadLine()
		if atEnd = errors.Is(err, io.EOF); err != nil && !atEnd {
			return err
		}
		if atEnd && growing {
			break
		}
		isData, err := row.read(text)
		if err == nil && isData {
			lastData, err = row.line, visit(row)
		} else if err == nil {
			err = row.checkGap(row.line - lastData)
		}
		if err != nil {
			return err
		}
	}
	if row.columns == nil {
		return input.Errorf(path, "there are no results here; %s", needs)
	}
	return nil
}

// checkGap refuses too many lines in a row that hold no data, which may never end.
func (r *Row) checkGap(lines int) error {
	const mostTitles, mostEmpty = 10_000, 2_000_000 // a spreadsheet may save a million empty rows
	switch {
	case r.columns == nil && lines > mostTitles:
		return input.Errorf(r.path, "no results start within the limit of %d lines; %s", mostTitles, needs)
	case lines > mostEmpty:
		return r.Errorf("the lines without results are over the limit of %d in a row; check that this is the right file", mostEmpty)
	}
	return nil
}

const needs = "it needs columns called seed and days, or with no header, those two first"

var numberLike = regexp.MustCompile(`^[-+]?\d[\d.,]*([eE][-+]?\d+)?$`)

func startsAsNumber(cell string) bool {
	return input.AllDigits(cell) || numberLike.MatchString(plainMinus(cell))
}

// read splits a line, and reports whether it holds data.
func (r *Row) read(text string) (bool, error) {
	trimmed := strings.TrimSpace(text)
	switch {
	case trimmed == "" || input.IsComment(trimmed):
		return false, nil
	case trimmed[0] == '{':
		return true, r.readJSON(trimmed)
	case r.columns == nil:
		return r.findStart(text)
	}
	if r.header == nil { // with no header there are no empty cells, so any mix of separators will do
		r.cells = input.SplitRow(text)
	} else {
		r.cells = input.SplitRowAt(text, r.delimiter)
	}
	for len(r.cells) > len(r.header) && r.cells[len(r.cells)-1] == "" {
		r.cells = r.cells[:len(r.cells)-1]
	}
	switch seed := r.Seed(); {
	case !slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" }):
		return false, nil
	case r.header != nil && seed != "" && seed[0] > '9' && input.ColumnName(seed) == r.header[r.columns["seed"]]:
		return false, nil // the header again, where files were joined
	case r.header != nil && len(r.cells) > len(r.header):
		return false, r.Errorf("this row has %d cells and the header %d; a number may have a comma in it, so put it in quotes or leave the comma out", len(r.cells), len(r.header))
	}
	return true, r.checkSeed()
}

func (r *Row) checkSeed() error {
	if seed := r.Seed(); !startsAsNumber(seed) && !input.Grouped(seed) {
		return r.Errorf("the seed is %q, which is not a number; %s", input.Excerpt(seed), cmp.Or(input.Lookalike(seed), "remove the line if it is a total or a remark"))
	}
	return nil
}

// findStart passes over titles, until a header or a first row of data.
func (r *Row) findStart(text string) (isData bool, err error) {
	r.delimiter = input.Delimiter(text)
	r.cells = input.SplitRowAt(text, r.delimiter)
	if len(r.cells) >= 2 && startsAsNumber(r.cells[0]) && startsAsNumber(r.cells[1]) {
		r.columns = map[string]int{"seed": 0, "days": 1}
		if third := strings.ToLower(append(r.cells, "")[2]); third == "true" || third == "false" {
			r.columns["survived"] = 2
		}
		return true, r.checkUnderHeading()
	}
	names := make([]string, len(r.cells))
	for i, cell := range r.cells {
		names[i] = input.ColumnName(cell)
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
	return r.Errorf("the header above has %s; call the two that frob needs seed and days", input.Excerpt(strings.Join(r.skipped, ", ")))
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
		r.header, r.cells = append(r.header, input.ColumnName(key)), append(r.cells, strings.TrimSuffix(strings.Trim(string(object[key]), `"`), "null"))
	}
	if r.columns = columnsOf(r.header); !r.Has("seed") {
		return r.Errorf("this line of JSON has no seed; give each run a seed and days")
	}
	if r.delimiter == 0 { // for any row that is not JSON
		r.delimiter = ','
	}
	return r.checkSeed()
}
