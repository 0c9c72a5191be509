package sheet

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"strings"

	"frobworld/internal/text/read"
)

// ScanRecords splits text into records, each with its line end. A record is one
// line, or several if a quoted cell holds line ends.
//
// A quote may also be a stray one, in a title or a comment, and must not then
// swallow the rows below it. So lines are joined only if isRow accepts them together.
func ScanRecords(isRow func(lines string) bool) bufio.SplitFunc {
	return func(data []byte, atEOF bool) (int, []byte, error) {
		var firstLine, size int // in bytes
		quotes := 0
		for line := range bytes.Lines(data) {
			if !atEOF && line[len(line)-1] != '\n' {
				break
			}
			if size == 0 {
				firstLine = len(line)
			}
			size += len(line)
			quotes += bytes.Count(line, []byte(`"`))
			if quotes%2 == 0 {
				break
			}
		}
		isOpen := quotes%2 == 1
		if size == 0 || isOpen && !atEOF && len(data) < read.MaxFile {
			return 0, nil, nil // more must be read
		}
		if size > firstLine && (isOpen || !isRow(string(data[:size]))) {
			size = firstLine
		}
		return size, data[:size], nil
	}
}

// IsRecord reports whether several lines are one record of CSV, with every quote
// in its place. They are not if the first and the last are each a whole row, as
// where two rows end in a ditto mark.
func IsRecord(text string, delimiter rune) bool {
	if delimiter == ' ' || IsComment(strings.TrimSpace(text)) {
		return false
	}
	records, err := newCSVReader(text, delimiter).ReadAll()
	if err != nil || len(records) != 1 {
		return false
	}
	lines := strings.Split(strings.TrimSpace(text), "\n")
	first := SplitRowAt(lines[0], delimiter)
	last := SplitRowAt(lines[len(lines)-1], delimiter)
	return len(first) < len(records[0]) || len(last) < len(records[0])
}

func newCSVReader(text string, delimiter rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = delimiter
	reader.TrimLeadingSpace = delimiter != '\t'
	return reader
}
