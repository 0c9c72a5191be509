package read

import (
	"io"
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
		"PK\x03\x04\x14\x00":           "a zip archive; unpack it",
		"%PDF-1.4\n":                   ".pdf",
		"frob saved world, format 1\n": "a saved world",
		"5\r\n1\x1a2":                  "f:2: a number has a ^Z",
		`{\rtf1\ansi 25}`:              ".rtf",
		"12\n34\x00":                   "f:2: a zero byte",
		strings.Repeat("#", MaxFile+1): "limit of 1 MiB",
	} {
		if _, err := All("f", strings.NewReader(saved), MaxFile, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", saved, err, want)
		}
	}
}

func TestJoinedAndMisleadingFilesOpen(t *testing.T) {
	for saved, want := range map[string]string{
		"\ufeff1\r\n\x1a\ufeff2\r\n\x1a": "1\n2\n",
		"1\r\ufeff\n2":                   "1\n\n2",
		"12\x1a\x1a":                     "12",
		"é \xe9":                         "é é",
		"BM is a title":                  "BM is a title",
		"MZ\n1":                          "MZ\n1",
		"see %PDF-1.4":                   "see %PDF-1.4",
	} {
		if got, err := All("f", strings.NewReader(saved), MaxFile, nil); got != want || err != nil {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}

func TestWindows1252IsWarnedOfOnce(t *testing.T) {
	for saved, want := range map[string]int{"\xcf\xf0 \xe8\n\xe2": 1, "При": 0, wide("\ufeffПри", false): 0} {
		warnings := 0
		stream, err := NewStream("f", iotest.OneByteReader(strings.NewReader(saved)), func(string) { warnings++ })
		if err == nil {
			_, err = io.ReadAll(stream)
		}
		if warnings != want || err != nil {
			t.Errorf("%q: got %d warnings, %v", saved, warnings, err)
		}
	}
}
