package tomlfile

import (
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// Opening returns the lines of comment with which a file begins, each with its line end.
func Opening(text string) string {
	var opening strings.Builder
	for line := range strings.Lines(text) {
		if !isComment(line) {
			break
		}
		opening.WriteString(strings.TrimSpace(line) + "\n")
	}
	return opening.String()
}

// Comment returns the lines of comment just above a value, and then the comment
// at the end of its line, each with a line end. It takes as long as [Value.Where].
func (v Value) Comment() string {
	number, found := v.line()
	if !found {
		return ""
	}
	lines := slices.Collect(strings.Lines(v.file.text))
	own := number - 1
	first := own
	for first > 0 && isComment(lines[first-1]) {
		first--
	}
	return Opening(strings.Join(lines[first:own], "") + trailingComment(lines[own]))
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// trailingComment lets the library judge which # is not inside a string.
func trailingComment(line string) string {
	for i, letter := range line {
		if letter == '#' && toml.Unmarshal([]byte(line[:i]), &struct{}{}) == nil {
			return line[i:]
		}
	}
	return ""
}
