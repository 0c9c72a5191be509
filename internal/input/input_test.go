package input

import (
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

func wide(text string, bigEndian bool) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	const want = "a “é”\n\nb\n"
	for name, saved := range map[string]string{
		"UTF-8":        want,
		"BOM and CRLF": "\ufeffa “é”\r\n\r\nb\r\n",
		"CR":           "a “é”\r\rb\r",
		"Windows-1252": "a \x93\xe9\x94\r\n\r\nb\r\n\x1a",
		"UTF-16LE":     wide("\ufeffa “é”\r\n\r\nb\r\n", false),
		"UTF-16BE":     wide("\ufeff"+want, true),
		"bare UTF-16":  wide(want, false),
	} {
		if got, err := ReadAll(name, iotest.OneByteReader(strings.NewReader(saved)), MaxFile); got != want || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestWhatIsNotTextIsNamed(t *testing.T) {
	for saved, want := range map[string]string{
		"PK\x03\x04...":                "spreadsheet",
		`{\rtf1\ansi 25}`:              "rich text",
		"12\n34\x00":                   "f:2: a zero byte",
		strings.Repeat("#", MaxFile+1): "limit of 1 MiB",
	} {
		if _, err := ReadAll("f", strings.NewReader(saved), MaxFile); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", saved, err, want)
		}
	}
}

func TestFixed(t *testing.T) {
	for text, want := range map[string]string{
		"0.05": "0.05", "-.5": "-0.5", "+3": "3", "2.": "2", "−1.250": "-1.25", "0": "0", "1_000": "1000",
		"0.0001": "more than 3 decimals", "0,5": "decimal point", ".": "not a number", "1e3": "not a number", "9223372036854776": "too large",
	} {
		n, err := Fixed(text, 3)
		if err == nil && FormatFixed(n, 3) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %d, %v; want %s", text, n, err, want)
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"WORLD_WIDTH", "WORLD_HEIGHT", "INIT_FROBS"}
	for typed, want := range map[string]string{"WORLD_WIDHT": "WORLD_WIDTH", "init_frob": "INIT_FROBS", "height": "WORLD_HEIGHT", "colour": "", "": ""} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
