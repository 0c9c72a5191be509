package tomlfile

import (
	"fmt"
	"strings"
)

// Quote writes text as a TOML string, over several lines if it has several.
func Quote(text string) string {
	printable := !strings.ContainsFunc(text, func(c rune) bool { return isControl(c) && c != '\n' && c != '\t' })
	if printable && strings.Contains(text, "\n") && !strings.Contains(text, "'''") && !strings.HasSuffix(text, "'") {
		return "'''\n" + text + "'''"
	}
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, c := range text {
		switch {
		case c == '"' || c == '\\':
			quoted.WriteString(`\` + string(c))
		case c == '\n':
			quoted.WriteString(`\n`)
		case isControl(c):
			fmt.Fprintf(&quoted, `\u%04X`, c)
		default:
			quoted.WriteRune(c)
		}
	}
	return quoted.String() + `"`
}
