// Package table writes rows as CSV, TSV or JSON lines.
package table

import (
	"encoding/json"
	"fmt"
	"strings"

	"frobworld/engine"
)

// Format is a way to write rows.
type Format string

// The formats.
const (
	CSV   Format = "csv"
	TSV   Format = "tsv"
	JSONL Format = "jsonl"
)

// ParseFormat reads the name of a format.
func ParseFormat(name string) (Format, error) {
	switch f := Format(strings.ToLower(name)); f {
	case CSV, TSV, JSONL:
		return f, nil
	}
	return "", fmt.Errorf("unknown format %q; it must be csv, tsv or jsonl", name)
}

// An Encoder writes rows of fixed columns. It is safe for concurrent use.
type Encoder struct {
	format  Format
	columns []string
	leads   []string // what stands before each value
}

// NewEncoder returns an encoder for the given columns.
func NewEncoder(format Format, columns []string) *Encoder {
	e := &Encoder{format: format, columns: columns, leads: make([]string, len(columns))}
	for i, column := range columns {
		switch {
		case format == JSONL && i == 0:
			e.leads[i] = "{" + jsonString(column) + ":"
		case format == JSONL:
			e.leads[i] = "," + jsonString(column) + ":"
		case i == 0: // nothing stands before the first cell
		case format == TSV:
			e.leads[i] = "\t"
		default:
			e.leads[i] = ","
		}
	}
	return e
}

// Header returns the line that names the columns. JSON lines have none.
func (e *Encoder) Header() []byte {
	if e.format == JSONL {
		return nil
	}
	names := make([]engine.Value, len(e.columns))
	for i, column := range e.columns {
		names[i] = engine.Text(column)
	}
	return e.Append(nil, names)
}

// Append appends one line, with a value for each column.
func (e *Encoder) Append(dst []byte, row []engine.Value) []byte {
	for i := range row {
		dst = append(dst, e.leads[i]...)
		v := &row[i]
		switch {
		case e.format == JSONL && v.IsEmpty():
			dst = append(dst, "null"...)
		case e.format == JSONL && v.IsText():
			dst = append(dst, jsonString(v.String())...)
		case v.IsText():
			dst = append(dst, cell(v.String())...)
		default:
			dst = v.Append(dst)
		}
	}
	if e.format == JSONL {
		dst = append(dst, '}')
	}
	return append(dst, '\n')
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // every string can be marshalled
	return string(quoted)
}

// cell keeps text as text, and on one line. A leading apostrophe stops a
// spreadsheet from taking it for a formula.
func cell(text string) string {
	if strings.ContainsAny(text, "\t\r\n") {
		text = strings.Join(strings.Fields(text), " ")
	}
	if text != "" && strings.ContainsRune("=+-@", rune(text[0])) {
		text = "'" + text
	}
	if strings.ContainsAny(text, `,"`) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// TextOrEmpty returns a cell that holds some text, or an empty cell if there is none. In JSON that is null.
func TextOrEmpty(text string) engine.Value {
	if text == "" {
		return engine.Value{}
	}
	return engine.Text(text)
}
