package sheet

import (
	"regexp"
	"strings"
)

// Delimiter guesses what parts the cells of a row: a tab, a semicolon, a comma
// or a bar, in that order, since the later ones may stand inside a cell. It
// returns a space if the row has none of them outside quotes.
func Delimiter(row string) rune {
	bare := strings.Trim(row, " \n")
	if strings.Contains(bare, `"`) {
		var outside strings.Builder
		for i, part := range strings.Split(bare, `"`) {
			if i%2 == 0 {
				outside.WriteString(part)
			}
		}
		bare = outside.String()
	}
	for _, delimiter := range "\t;,|" {
		if strings.ContainsRune(bare, delimiter) {
			return delimiter
		}
	}
	return ' '
}

// SplitRow splits a row at the delimiter that it seems to have.
func SplitRow(row string) []string { return SplitRowAt(row, Delimiter(row)) }

// SplitRowAt splits a row into cells, without their quotes and padding. A
// delimiter of a space stands for any run of white space.
func SplitRowAt(row string, delimiter rune) []string {
	var cells []string
	quoted := strings.Contains(row, `"`)
	switch {
	case delimiter == ' ' && !quoted:
		return strings.Fields(row)
	case !quoted:
		cells = strings.Split(row, string(delimiter))
	default:
		if delimiter == ' ' {
			row = strings.Join(strings.Fields(row), " ")
		}
		reader := newCSVReader(row, delimiter)
		reader.LazyQuotes = true
		cells, _ = reader.Read() // with lazy quotes, only an empty row fails
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

var sheetError = regexp.MustCompile(`^#(N/A|(VALUE|REF|DIV/0|NUM|NULL|WERT|VALEUR)!|NAME\?)`)

// IsComment reports whether text starts with a # that is not a spreadsheet's
// mark for a failed formula, such as #N/A.
func IsComment(text string) bool {
	return strings.HasPrefix(text, "#") && !sheetError.MatchString(text)
}
