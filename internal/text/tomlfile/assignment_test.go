package tomlfile

import (
	"strings"
	"testing"
)

func FuzzAssignment(f *testing.F) {
	f.Add("soup.if=.weight=3")
	f.Fuzz(func(t *testing.T, text string) {
		name, value, ok := CutAssignment(text)
		if ok != strings.Contains(text, "=") || ok && name+"="+value != text {
			t.Fatalf("%q is cut into %q and %q", text, name, value)
		}
	})
}
