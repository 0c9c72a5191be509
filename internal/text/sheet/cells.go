package sheet

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
)

// Errorf returns an input error at the row's line.
func (r *Row) Errorf(format string, args ...any) error {
	return problem.Errorf(problem.At(r.path, r.line), format, args...)
}

// Has reports whether the file has a column.
func (r *Row) Has(column string) bool {
	_, ok := r.columns[column]
	return ok
}

// Text returns a cell, or "" if there is none. The column is named by its
// heading as written, or else as by [ColumnName].
func (r *Row) Text(column string) string {
	if at, ok := r.columns[column]; ok {
		return r.cell(at)
	}
	return ""
}

func (r *Row) cell(at int) string {
	if at < len(r.cells) {
		return r.cells[at]
	}
	return ""
}

// Seed returns the row's seed. It stays text, since a spreadsheet may have rounded it.
func (r *Row) Seed() string { return plainMinus(r.Text("seed")) }

// plainMinus replaces the minus or dash that a word processor puts before a number.
func plainMinus(cell string) string {
	if first, size := utf8.DecodeRuneInString(cell); first >= utf8.RuneSelf && strings.ContainsRune("−–—‐‑", first) {
		return "-" + cell[size:]
	}
	return cell
}

// Count reads a whole number that is not negative.
func (r *Row) Count(column string) (int64, error) {
	text := r.Text(column)
	n, err := number.CellInt(text)
	switch {
	case text == "":
		err = errors.New("it is empty; fill it in, or remove the row")
	case err == nil && n < 0:
		err = fmt.Errorf("%d is negative; correct it, or remove the row", n)
	}
	if err != nil {
		return 0, r.Errorf("%s: %w", column, err)
	}
	return n, nil
}

// Number reads a number with a decimal point or comma. It is NaN if the cell is empty.
func (r *Row) Number(column string) (float64, error) {
	text := plainMinus(r.Text(column))
	if text == "" {
		return math.NaN(), nil
	}
	if x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil && !math.IsInf(x, 0) {
		if r.delimiter == ',' && strings.Contains(text, ",") && number.Grouped(text) {
			return 0, r.Errorf("%s: the comma of %s may mark decimals or thousands; write it with a point, or with none", column, text)
		}
		return x, nil
	}
	if slices.Contains([]string{"na", "n/a", "#n/a", "null", "none", "-"}, strings.ToLower(text)) {
		return math.NaN(), nil
	}
	if r.foreign != nil && strings.HasPrefix(text, "-nan") { // as C prints 0.0/0
		return math.NaN(), nil
	}
	return 0, r.Errorf("%s: %q is not a number; correct it, or leave the cell empty", column, problem.Excerpt(text))
}

// Truth reads true or false, as spreadsheets write them in several languages.
func (r *Row) Truth(column string) (bool, error) {
	switch strings.ToLower(r.Text(column)) {
	case "true", "t", "1", "1.0", "yes", "y", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar":
		return true, nil
	case "false", "f", "0", "0.0", "no", "n", "falsch", "faux", "falso", "onwaar":
		return false, nil
	}
	return false, r.Errorf("%s is %q; it must be true or false", column, problem.Excerpt(r.Text(column)))
}

// Settings returns the row's set.NAME cells, which tell the points of a sweep apart.
func (r *Row) Settings() (settings string) {
	for i, column := range r.header {
		if strings.HasPrefix(column, "set.") {
			settings += r.cell(i) + "\n"
		}
	}
	return settings
}

// Line returns the number of the line on which the row starts.
func (r *Row) Line() int { return r.line }

// Width returns how many cells the row has.
func (r *Row) Width() int { return len(r.cells) }
