package read

import (
	"errors"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"frobworld/internal/text/problem"
)

// FuzzText holds the three ways to read a file to the same text.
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
		byLine, _ := NewReader("f", strings.NewReader(saved), nil)
		for i, want := range strings.Split(text, "\n") {
			number := byLine.Line()
			if got, err := byLine.ReadLine(); got != want || number != i+1 || err != nil && !errors.Is(err, io.EOF) {
				t.Fatalf("line %d is %q, %v; want line %d, %q", number, got, err, i+1, want)
			}
		}
		byCharacter, _ := NewReader("f", strings.NewReader(saved), nil)
		for _, want := range text {
			if got, err := byCharacter.Next(); got != want || err != nil {
				t.Fatalf("got %q, %v; want %q", got, err, want)
			}
		}
		windows := wide("\ufeff\r\n"+strings.ReplaceAll(text, "\n", "\r\n"), false)
		if again, err := All("f", strings.NewReader(windows), 8*MaxFile, nil); again != "\n"+text {
			t.Fatalf("in UTF-16 %q is %q, %v", text, again, err)
		}
	})
}
