package tomlfile

import (
	"regexp"
	"strings"
)

var assignment = regexp.MustCompile(`(?s)^((?:[^=]|=\.[A-Za-z])*)=(.*)$`)

// CutAssignment splits NAME=VALUE. A dotted name may hold an = of its own, as soup.if=.weight does.
func CutAssignment(text string) (name, value string, ok bool) {
	name, value, ok = strings.Cut(text, "=")
	if parts := assignment.FindStringSubmatch(text); parts != nil && strings.Count(name, ".") == 1 {
		return parts[1], parts[2], true
	}
	return name, value, ok
}
