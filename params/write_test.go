package params

import (
	"testing"
	"unicode/utf8"

	"frobworld/internal/text/tomlfile"
)

func FuzzQuotedTextComesBack(f *testing.F) {
	for _, text := range []string{"", "a\n'", "\na''b\n", "a\"", "\n\ta\\\n\\n\r\n", "a\n\"", "a\n\"\"\"\"\"\"", "a\n\\", "a\n\\\"", "'''\n\x7f\x00é"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip("the reader gives only UTF-8")
		}
		quoted := tomlfile.Quote(text)
		top, err := tomlfile.Parse("f", "a = "+quoted)
		if err != nil || top.Items[0].Text != text {
			t.Fatalf("%s is read back as %v, %v", quoted, top.Items, err)
		}
	})
}
