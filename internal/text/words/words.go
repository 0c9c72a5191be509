// Package words puts numbers, lists and commands into sentences for the user.
package words

import (
	"fmt"
	"regexp"
	"strings"
)

// List joins words as a sentence would: "a, b or c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Count writes a number with its noun: "1 run", "25 runs".
func Count(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=,+@%-]+$`)

// ShellWord quotes text, if it needs that, for a command that the user may paste.
func ShellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case !strings.ContainsAny(text, "\"$`!"):
		return `"` + text + `"` // which every shell reads
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
