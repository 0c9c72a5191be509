package frobworld

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
)

// A founders file is a CSV with a column for each byte of dna, and a row for each frob.
const (
	maxFounders     = 1_000_000
	maxFounderBytes = 200 << 20
	maxTitles       = 1000
)

func parseGenome(bytes []string) (dna genome, err error) {
	if len(bytes) != dnaLength {
		return dna, fmt.Errorf("a genome has %d numbers, not %d; give one for each byte of dna", dnaLength, len(bytes))
	}
	for i, text := range bytes {
		n, err := number.CellInt(text)
		if err != nil || n < 0 || n > math.MaxUint8 {
			advice := "it must be a whole number from 0 to 255"
			if err != nil {
				advice = cmp.Or(problem.Lookalike(text), advice)
			}
			return dna, fmt.Errorf("dna[%d] is %q; %s", i, problem.Excerpt(text), advice)
		}
		dna[i] = byte(n)
	}
	return dna, nil
}

// parseFounders reads a founders file, and on an error gives its line. With a
// header, the columns may be in any order, and others may stand among them.
func parseFounders(text string) (genomes []genome, line int, err error) {
	if line := lineOverLimit(text); line > 0 {
		return nil, line, errors.New("the file is over the limit of 1 million founders; shorten it")
	}
	var columns []int  // where each byte is, if there is a header
	var delimiter rune // of that header
	titles := 0
	records := bufio.NewScanner(strings.NewReader(text))
	records.Buffer(nil, len(text)+1) // so that it cannot fail
	records.Split(sheet.ScanRecords(func(lines string) bool { return isFounderRow(lines, columns != nil) }))
	nextLine := 1
	for records.Scan() {
		row := records.Text()
		line = nextLine
		nextLine += strings.Count(row, "\n")
		cells := splitFounder(uncommented(row), delimiter)
		if len(cells) == 0 {
			continue
		}
		if genomes == nil && columns == nil && isHeading(cells) {
			titles++
			if titles > maxTitles {
				return nil, line, fmt.Errorf("no founders start within the limit of %d lines; check that this is the right file", maxTitles)
			}
			columns, err = findByteColumns(cells)
			if err != nil {
				return nil, line, err
			}
			if columns != nil {
				delimiter = sheet.Delimiter(uncommented(row))
			}
			continue
		}
		bytes := cells
		if columns != nil {
			bytes = make([]string, dnaLength)
			for i, column := range columns {
				if column < len(cells) {
					bytes[i] = cells[column]
				}
			}
		}
		dna, err := parseGenome(bytes)
		if err != nil {
			return nil, line, err
		}
		genomes = append(genomes, dna)
	}
	if genomes == nil {
		return nil, max(line, 1), errors.New("there are no founders here; export them from a run that has living frobs")
	}
	return genomes, 0, nil
}

// splitFounder returns a row's cells, without the empty ones at its end. It keeps to the
// header's delimiter unless that gives too few, since a cell of text may hold another.
func splitFounder(row string, delimiter rune) (cells []string) {
	if delimiter != 0 && delimiter != ' ' {
		cells = sheet.SplitRowAt(row, delimiter)
	}
	if len(cells) < dnaLength {
		cells = sheet.SplitRow(row)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// isFounderRow reports whether several lines are one row, or the header. Only a
// file with a header has room for cells of text.
func isFounderRow(lines string, underHeader bool) bool {
	if !sheet.IsRecord(lines, sheet.Delimiter(lines)) {
		return false
	}
	columns, _ := findByteColumns(sheet.SplitRow(lines)) // a faulty header is reported when it is read
	return underHeader || columns != nil
}

func uncommented(row string) string {
	at := strings.IndexByte(row, '#')
	if at < 0 || !sheet.IsComment(row[at:]) {
		return row
	}
	inQuotes := strings.Count(row[:at], `"`)%2 == 1
	if inQuotes && strings.Contains(strings.TrimSpace(row), "\n") {
		return row // a cell of several lines is never a comment
	}
	return row[:at]
}

// lineOverLimit returns the line of the first founder too many, or 0. Counting
// them takes a small part of the time that reading them would.
func lineOverLimit(text string) (line int) {
	founders := 0
	for row := range strings.Lines(text) {
		line++
		if !hasDigits(uncommented(row), dnaLength) {
			continue
		}
		founders++
		if founders > maxFounders {
			return line
		}
	}
	return 0
}

func hasDigits(row string, count int) bool {
	for i := 0; i < len(row) && count > 0; i++ {
		if row[i] >= '0' && row[i] <= '9' {
			count--
		}
	}
	return count == 0
}

// isHeading tells a header or a title, such as "Lab 2, run 17", from a founder with a mistake in it.
func isHeading(cells []string) bool {
	numbers := 0
	for _, cell := range cells {
		if hasDigits(cell[:min(len(cell), 1)], 1) {
			numbers++
		}
	}
	hasLetters := strings.ContainsFunc(strings.Join(cells, ""), unicode.IsLetter)
	return numbers == 0 || numbers < dnaLength/2 && hasLetters
}

// findByteColumns returns nil for a line that names no byte, which is a title.
func findByteColumns(header []string) (columns []int, err error) {
	missing := ""
	for i, cell := range header {
		header[i] = sheet.ColumnName(cell)
	}
	for _, name := range byteNames() {
		if at := slices.Index(header, strings.ToLower(name)); at >= 0 {
			columns = append(columns, at)
		} else {
			missing = cmp.Or(missing, name)
		}
	}
	if columns != nil && missing != "" {
		return nil, fmt.Errorf("the column %s is missing; a founder needs all %d bytes", missing, dnaLength)
	}
	return columns, nil
}

func (g *genome) append(dst []byte, separator byte) []byte {
	for _, b := range g {
		dst = append(strconv.AppendUint(dst, uint64(b), 10), separator)
	}
	return dst[:len(dst)-1]
}

func foundersHeading() string { return strings.Join(byteNames(), ",") + "\n" }

// Export writes the living frobs as a founders file, oldest first.
func (w *world) Export(_ string, emit func([]byte)) (finish func()) {
	return func() {
		emit([]byte(foundersHeading()))
		for _, b := range w.frobsByID() {
			emit(append(b.Value.frob.dna.append(nil, ','), '\n'))
		}
	}
}
