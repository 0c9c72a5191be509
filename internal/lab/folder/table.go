package folder

import (
	"errors"
	"os"
	"slices"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/table"
)

// A tableReader gives the records of runs.csv or series.csv in order, and checks them against their sums.
type tableReader struct {
	folder     *Folder
	name, path string
	columns    []string
	headings   []string // the names that the file has for them; nil before the first row
	encoder    *table.Encoder

	rows  *sheet.Reader // nil once there are no more
	sums  *sumReader
	ahead []*record // read, but not yet taken
	count int       // of the rows read so far

	// annotated says that the file has more than frob wrote, such as a title or a column of the user's.
	annotated bool
	warned    bool // of a cell that is not a number
}

// openTable reads a missing file as one with no rows.
func (f *Folder) openTable(name string, columns []string, sums *sumReader) (*tableReader, error) {
	t := &tableReader{
		folder:  f,
		name:    name,
		path:    f.path(name),
		columns: columns,
		encoder: table.NewEncoder(table.CSV, columns),
		sums:    sums,
	}
	if !exists(t.path) {
		return t, nil
	}
	var err error
	t.rows, err = sheet.Open(t.path, f.warn)
	if err != nil {
		sums.close()
		return nil, err
	}
	return t, nil
}

func (t *tableReader) close() {
	t.stopReading()
	t.sums.close()
}

func (t *tableReader) stopReading() {
	if t.rows != nil {
		t.rows.Close()
		t.rows = nil
	}
}

// peek returns the next record, or nil at the end. If that is not the one that
// is expected, a spreadsheet may have sorted the rows, and peek puts them in order.
func (t *tableReader) peek(expected key) (*record, error) {
	if err := t.readAhead(1); err != nil {
		return nil, err
	}
	if len(t.ahead) == 1 && t.ahead[0].key != expected {
		const spreadsheetRows = 1 << 20 // the most that one holds
		if err := t.readAhead(spreadsheetRows); err != nil {
			return nil, err
		}
		slices.SortStableFunc(t.ahead, func(a, b *record) int { return a.compare(b.key) })
	}
	if len(t.ahead) == 0 {
		return nil, nil
	}
	return t.ahead[0], nil
}

// skip passes over the record that peek returned.
func (t *tableReader) skip() { t.ahead = t.ahead[1:] }

// errTorn says that a record is the start of a line that a crash cut short.
var errTorn = errors.New("the last line is torn")

// A lastCell says whether a line without a line end has all of its last cell.
type lastCell int

const (
	cutShort lastCell = iota
	perhapsWhole
	surelyWhole
)

// take passes over the record that peek returned, and returns its sum if it has
// one. A last line without a line end was either torn by a crash or saved so by
// an editor. Unless its sum fits, judge tells which.
func (t *tableReader) take(judge func() lastCell) (*sum, error) {
	r := t.ahead[0]
	t.skip()
	stored := t.sums.next()
	switch {
	case r.unended && r.short:
		return nil, errTorn
	case stored != nil && stored.checksum == checksum(r.text):
		return stored, nil
	case stored != nil && (!r.unended || judge() == surelyWhole):
		const fault = "this line is not what frob wrote: a value has been changed, or given another number format"
		return nil, t.errorAt(r, "%s; restore the file, or use a new folder", fault)
	case r.unended && (stored != nil || judge() == cutShort):
		return nil, errTorn
	}
	return nil, nil
}

func (t *tableReader) readAhead(records int) error {
	for t.rows != nil && len(t.ahead) < records {
		r, err := t.readRecord()
		if err != nil && !t.isTorn(err) {
			return err
		}
		if r == nil {
			t.stopReading()
			break
		}
		t.ahead = append(t.ahead, r)
	}
	return nil
}

// isTorn reports whether a crash explains an error: it is in an unended last line, or there is no whole header.
func (t *tableReader) isTorn(err error) bool {
	if !errors.Is(err, sheet.ErrNoResults) {
		return t.rows.Unended()
	}
	info, err := os.Stat(t.path)
	return err == nil && info.Size() < int64(len(t.encoder.Header()))
}

func (t *tableReader) readRecord() (*record, error) {
	row, err := t.rows.Next()
	if row == nil {
		return nil, err
	}
	if t.headings == nil {
		if err := t.matchHeadings(); err != nil {
			return nil, err
		}
	}
	r, err := t.parse(row)
	if err != nil {
		return nil, err
	}
	r.unended = t.rows.Unended()
	t.count++
	t.annotated = t.annotated || row.Width() > len(t.columns) || row.Line() != t.count+1
	return r, nil
}

func (t *tableReader) matchHeadings() error {
	for _, column := range t.columns {
		heading := headingOf(t.rows, column)
		isNeeded := t.folder.hasSums() || column == "run" || column == "survived"
		if isNeeded && !t.rows.Has(heading) {
			return problem.Errorf(problem.At(t.path, 1), "the column %s is missing; restore the file, or use a new folder", column)
		}
		t.headings = append(t.headings, heading)
	}
	return nil
}
