package input

import (
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzText holds the three ways to read a file to the same text.
func FuzzText(f *testing.F) {
	for _, saved := range []string{"a\r\nb\rc\n", "\ufeffé\x93\x1a", wide("\ufeffa\r\n𝄞", true), "12\n3\x00", "PK\x03\x04"} {
		f.Add(saved)
	}
	f.Fuzz(func(t *testing.T, saved string) {
		text, err := ReadAll("f", strings.NewReader(saved), MaxFile)
		if err != nil {
			if mistake, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(mistake.Where, "f") {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00\x1a\ufeff") {
			t.Fatalf("%q is not clean", text)
		}
		byLine, _ := NewReader("f", strings.NewReader(saved))
		for i, want := range strings.Split(text, "\n") {
			number := byLine.Line()
			if got, err := byLine.ReadLine(); got != want || number != i+1 || err != nil && !errors.Is(err, io.EOF) {
				t.Fatalf("line %d is %q, %v; want line %d, %q", number, got, err, i+1, want)
			}
		}
		byCharacter, _ := NewReader("f", strings.NewReader(saved))
		for _, want := range text {
			if got, err := byCharacter.Next(); got != want || err != nil {
				t.Fatalf("got %q, %v; want %q", got, err, want)
			}
		}
		windows := wide("\ufeff\r\n"+strings.ReplaceAll(text, "\n", "\r\n"), false)
		if again, err := ReadAll("f", strings.NewReader(windows), 8*MaxFile); again != "\n"+text {
			t.Fatalf("in UTF-16 %q is %q, %v", text, again, err)
		}
	})
}

func FuzzNumberAndRow(f *testing.F) {
	for _, text := range []string{"−1_000", "+.50", "1,000", "9223372036854775808", `a; "b;""c" ;`, "1\t\t2", "soup.if=.weight=3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkNumber(t, text)
		checkRow(t, strings.NewReplacer("\n", "", "\r", "").Replace(text))
		if name, value, ok := CutAssignment(text); ok != strings.Contains(text, "=") || ok && name+"="+value != text {
			t.Fatalf("%q is cut into %q and %q", text, name, value)
		}
	})
}

// checkNumber compares what we accept with exact arithmetic.
func checkNumber(t *testing.T, text string) {
	means := func(n, unit int64) bool {
		exact, ok := new(big.Rat).SetString(strings.NewReplacer("−", "-", "_", "").Replace(text))
		return ok && exact.Cmp(big.NewRat(n, unit)) == 0
	}
	if n, err := Int(text); err == nil && !means(n, 1) {
		t.Fatalf("%q is read as %d", text, n)
	}
	if n, err := Fixed(text, 3); err == nil {
		if again, err := Fixed(FormatFixed(n, 3), 3); !means(n, 1000) || again != n || err != nil {
			t.Fatalf("%q is read as %d thousandths, and then as %d, %v", text, n, again, err)
		}
	}
}

// checkRow writes a row's cells again, in quotes and with each delimiter.
func checkRow(t *testing.T, row string) {
	cells := SplitRow(row)
	quoted := make([]string, len(cells))
	for i, cell := range cells {
		quoted[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	for _, delimiter := range []string{",", ";", "\t"} {
		if again := SplitRow(strings.Join(quoted, delimiter)); len(cells) > 1 && !slices.Equal(again, cells) {
			t.Fatalf("with %q, %q comes back as %q", delimiter, cells, again)
		}
	}
}
