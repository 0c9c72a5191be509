// Package sheet reads rows of results: ours, those that have been through a
// spreadsheet, and those of other simulators.
package sheet

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
)

// ErrNoResults is wrapped in the error for a file with neither a header nor a row.
var ErrNoResults = errors.New("there are no results here")

// A Reader gives the rows of a file, one at a time.
type Reader struct {
	file     *os.File
	in       *read.Stream
	records  *bufio.Scanner
	row      Row
	lines    int // how many have been read
	lastData int // the line of the last row
	unended  bool
}

// Open starts to read a file. If warn is not nil, it is told of a doubtful encoding.
func Open(path string, warn func(string)) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, problem.FileError(path, err)
	}
	in, err := read.NewStream(path, file, warn)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	r := newReader(&sheet{path: path}, in)
	r.file = file
	r.in = in
	return r, nil
}

func newReader(s *sheet, text io.Reader) *Reader {
	r := &Reader{records: bufio.NewScanner(text), row: Row{sheet: s}}
	r.records.Buffer(nil, read.MaxFile)
	r.records.Split(ScanRecords(r.row.isRow))
	return r
}

// Close releases the file.
func (r *Reader) Close() {
	_ = r.file.Close() // it was only read
}

// Next returns the next row, which is good until the next call, or nil after the last.
func (r *Reader) Next() (*Row, error) {
	row := &r.row
	for r.records.Scan() {
		record := r.records.Text()
		row.line = r.lines + 1
		r.lines += strings.Count(record, "\n")
		text, isEnded := strings.CutSuffix(record, "\n")
		if !isEnded && r.records.Err() != nil {
			break // this is only the part of a line that comes before a fault
		}
		r.unended = !isEnded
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
	switch err := r.records.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, read.LongLine(row.path, r.lines+1)
	case err != nil:
		r.unended = r.unended || r.in != nil && r.in.EndsInZeros()
		return nil, err
	case row.columns == nil:
		return nil, problem.Errorf(row.path, "%w; %s", ErrNoResults, needs)
	}
	return nil, nil
}

// Unended reports whether the last row or error of Next came from a last line
// that has no line end. A crash may have cut such a line short.
func (r *Reader) Unended() bool { return r.unended }

// Has reports whether the file has a column. That is known once Next has been called.
func (r *Reader) Has(column string) bool { return r.row.Has(column) }

// checkGap refuses too many lines in a row that hold no data, which may never end.
func (r *Row) checkGap(lines int) error {
	const mostTitles = 10_000
	const mostEmpty = 2_000_000 // a spreadsheet may save a million empty rows
	switch {
	case r.columns == nil && lines > mostTitles:
		return problem.Errorf(r.path, "no results start within the limit of %d lines; %s", mostTitles, needs)
	case lines > mostEmpty:
		return r.Errorf("the lines without results are over the limit of %d in a row; check that this is the right file", mostEmpty)
	}
	return nil
}
