package frobworld

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"frobworld/internal/input"
)

// A founders file is a CSV with a column for each byte of dna, and a row for each frob.
const (
	maxFounders     = 1_000_000
	maxFounderBytes = 200 << 20
)

func parseGenome(bytes []string) (dna genome, err error) {
	if len(bytes) != dnaLength {
		return dna, fmt.Errorf("a genome has %d numbers, not %d; give one for each byte of dna", dnaLength, len(bytes))
	}
	for i, text := range bytes {
		n, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), 10, 8)
		if err != nil {
			return dna, fmt.Errorf("dna[%d] is %q; it must be a whole number from 0 to 255", i, input.Excerpt(text))
		}
		dna[i] = byte(n)
	}
	return dna, nil
}

// parseFounders reads a founders file, and on an error gives its line. With a
// header, the columns may be in any order, and others may stand among them.
func parseFounders(text string) (genomes []genome, line int, err error) {
	var columns []int // where each byte is, if there is a header
	for row := range strings.Lines(text) {
		line++
		if at := strings.IndexByte(row, '#'); at >= 0 && input.IsComment(row[at:]) {
			row = row[:at]
		}
		cells := input.SplitRow(row)
		switch {
		case !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }):
			continue
		case genomes == nil && columns == nil && !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && unicode.IsDigit(rune(cell[0])) }):
			if columns, err = findByteColumns(cells); err != nil {
				return nil, line, err
			}
			continue
		case len(genomes) == maxFounders:
			return nil, line, errors.New("the file is over the limit of 1 million founders; shorten it")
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
		return nil, line, errors.New("there are no founders here; export them from a run that has living frobs")
	}
	return genomes, 0, nil
}

// findByteColumns returns nil for a line that names no byte, which is a title.
func findByteColumns(header []string) (columns []int, err error) {
	missing := ""
	for _, name := range byteNames() {
		if at := slices.IndexFunc(header, func(cell string) bool { return input.ColumnName(cell) == strings.ToLower(name) }); at >= 0 {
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

// Export writes the living frobs as a founders file, oldest first.
func (w *world) Export(_ string, emit func([]byte)) (finish func()) {
	return func() {
		emit([]byte(strings.Join(byteNames(), ",") + "\n"))
		frobs := slices.SortedFunc(slices.Values(w.frobs), func(a, b *being) int { return cmp.Compare(a.Value.frob.id, b.Value.frob.id) })
		for _, b := range frobs {
			emit(append(b.Value.frob.dna.append(nil, ','), '\n'))
		}
	}
}
