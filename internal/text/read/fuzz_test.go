package read

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"frobworld/internal/text/problem"
)

// FuzzText holds a whole file and a stream to the same text.
func FuzzText(f *testing.F) {
	for _, saved := range []string{"a\r\nb\rc\n", "\ufeffé\x93\x1a", wide("\ufeffa\r\n𝄞", true), "12\n3\x00", "PK\x03\x04"} {
		f.Add(saved)
	}
	f.Fuzz(func(t *testing.T, saved string) {
		text, err := All("f", strings.NewReader(saved), MaxFile, nil)
		if err != nil {
			if mistake, ok := errors.AsType[*problem.Error](err); !ok || !strings.HasPrefix(mistake.Where, "f") {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00\x1a\ufeff") {
			t.Fatalf("%q is not clean", text)
		}
		stream, err := NewStream("f", iotest.OneByteReader(strings.NewReader(saved)), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(stream); string(got) != text || err != nil {
			t.Fatalf("a byte at a time it is %q, %v; want %q", got, err, text)
		}
		windows := wide("\ufeff\r\n"+strings.ReplaceAll(text, "\n", "\r\n"), false)
		if again, err := All("f", strings.NewReader(windows), 8*MaxFile, nil); again != "\n"+text {
			t.Fatalf("in UTF-16 %q is %q, %v", text, again, err)
		}
	})
}
