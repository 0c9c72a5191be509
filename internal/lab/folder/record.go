package folder

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
)

// A key orders the rows of a table. In runs.csv its day is 0.
type key struct{ run, day int64 }

func (k key) compare(other key) int {
	return cmp.Or(cmp.Compare(k.run, other.run), cmp.Compare(k.day, other.day))
}

// A record is one row of runs.csv or series.csv, as frob would write it,
// however it has been saved since.
type record struct {
	key
	values  []engine.Value // in the folder's columns
	text    []byte         // those values as a line of CSV
	line    int
	unended bool // it is a last line without a line end, which a crash may have cut short
	short   bool // it has fewer cells than there are columns
}

func (t *tableReader) parse(row *sheet.Row) (*record, error) {
	index, err := row.Count("run")
	if err != nil {
		return nil, err
	}
	f := t.folder
	if index >= f.Plan.Runs() || !f.Shard.Has(index) {
		return nil, row.Errorf("run %d is not in this folder's plan; restore the file", index)
	}
	point, seed := f.Plan.Locate(index)
	if !f.isSeed(row.Seed(), seed) {
		return nil, row.Errorf("this line is not what frob wrote: run %d has seed %d in this folder's plan; restore the file", index, seed)
	}
	labels := f.Plan.RunLabels(point)
	r := &record{key: key{run: index}, line: row.Line(), short: row.Width() < len(t.columns)}
	r.values = make([]engine.Value, len(t.columns))
	firstLabel := len(t.columns) - len(labels)
	for i, column := range t.columns {
		heading := t.headings[i]
		switch {
		case i >= firstLabel:
			r.values[i] = t.label(row, heading, labels[i-firstLabel].Value)
		case column == "seed":
			r.values[i] = engine.Int(seed)
		case column == "run":
			r.values[i] = engine.Int(index)
		case column == "day":
			r.day, err = row.Count(heading)
			r.values[i] = engine.Int(r.day)
		default:
			r.values[i], err = t.value(row, i)
		}
		if err != nil {
			return nil, err
		}
	}
	r.text = t.encoder.Append(nil, r.values)
	return r, nil
}

// isSeed allows for a spreadsheet, which rounds a number of twelve digits or more.
func (f *Folder) isSeed(text string, seed int64) bool {
	if strings.TrimSuffix(text, ".0") == strconv.FormatInt(seed, 10) {
		return true
	}
	isLong := seed >= 1e11 || seed <= -1e11
	looksRounded := strings.ContainsAny(text, "eE") || strings.HasSuffix(text, "0")
	return isLong && (looksRounded || !f.hasSums())
}

// label returns the plan's value for a set.NAME cell, unless the cell says
// something else, and is either cut short or has a checksum to refuse it.
func (t *tableReader) label(row *sheet.Row, heading string, planned engine.Value) engine.Value {
	text := row.Text(heading)
	plain := func(text string) string { return strings.Join(strings.Fields(strings.TrimLeft(text, "'")), " ") }
	if strings.EqualFold(plain(text), plain(planned.String())) {
		return planned
	}
	if x, err := row.Number(heading); err == nil && x == run.Number(planned) {
		return planned
	}
	isCutShort := t.rows.Unended() && strings.HasPrefix(plain(planned.String()), plain(text))
	if isCutShort || t.folder.hasSums() {
		return engine.Text(text)
	}
	return planned
}

// value reads a cell that the plan does not fix.
func (t *tableReader) value(row *sheet.Row, column int) (engine.Value, error) {
	heading := t.headings[column]
	text := row.Text(heading)
	switch {
	case t.columns[column] == "days":
		days, err := row.Count(heading)
		return engine.Int(days), err
	case t.columns[column] == "survived":
		survived, err := row.Truth(heading)
		return engine.Bool(survived), err
	case text == "":
		return engine.Value{}, nil
	case isWrittenByFrob(text):
		return engine.Literal(text), nil
	}
	x, err := row.Number(heading)
	switch {
	case err != nil:
		return engine.Text(text), t.notANumber(t.columns[column], err)
	case !math.IsNaN(x):
		return engine.Literal(strconv.FormatFloat(x, 'f', -1, 64)), nil
	case text == "NA": // which is how R saves an empty cell
		return engine.Value{}, nil
	}
	return engine.Text(text), nil
}

// isWrittenByFrob reports whether text is a number in the form that rows have.
func isWrittenByFrob(text string) bool {
	whole, decimals, hasPoint := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	if number.AllDigits(whole) && (!hasPoint || number.AllDigits(decimals)) {
		return true
	}
	return text == "NaN" || text == "+Inf" || text == "-Inf"
}

// notANumber refuses text where a summary needs a number. A chart does without, after a warning.
// Any other column may hold text, and if the folder has checksums, they refuse what was changed.
func (t *tableReader) notANumber(column string, fault error) error {
	if t.isSummarised(column) {
		return fault
	}
	if isCharted(t.folder.Plan.First, column) && !t.folder.hasSums() && !t.warned {
		t.warned = true
		t.folder.warn(fault.Error() + "; the charts leave out any such cell")
	}
	return nil
}

func (t *tableReader) isSummarised(column string) bool {
	model := t.folder.Plan.First
	return t.name == runsFile && (slices.Contains(model.Headline, column) || slices.Contains(model.Species, column))
}

func isCharted(model *engine.Model, column string) bool {
	return slices.ContainsFunc(model.Charts, func(chart engine.Chart) bool { return slices.Contains(chart.Metrics, column) })
}

// errorAt places an error at a record's line.
func (t *tableReader) errorAt(r *record, format string, args ...any) error {
	return problem.Errorf(problem.At(t.path, r.line), format, args...)
}
