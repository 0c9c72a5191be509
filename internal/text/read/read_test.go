package read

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
		if got, err := All(name, iotest.OneByteReader(strings.NewReader(saved)), MaxFile, nil); got != want || err != nil {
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
		if _, err := All("f", strings.NewReader(saved), MaxFile, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", saved, err, want)
		}
	}
}
