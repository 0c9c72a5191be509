package tomlfile

import (
	"testing"
	"unicode/utf8"

	"frobworld/internal/text/texttest"
)

func FuzzTOML(f *testing.F) {
	for _, text := range []string{"a = 1\n[b.c]\nd = [1.5, 'x', {e = true}]\n", "[[a]]\nb = 1979-05-27\n", `p = "C:\Users"`, "a = '''\nb'''\nA = 2", "a = “b”"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip("the reader gives only UTF-8")
		}
		var locate func(Value)
		locate = func(v Value) {
			texttest.Placed(t, v.Errorf("%s", v.Describe()), "f", text)
			for _, item := range v.Items {
				locate(item)
			}
		}
		if top, err := Parse("f", text); err != nil {
			texttest.Placed(t, err, "f", text)
		} else {
			locate(top)
		}
	})
}
