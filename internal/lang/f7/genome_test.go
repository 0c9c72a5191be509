package f7

import (
	"strings"
	"testing"
)

func TestParseTidies(t *testing.T) {
	if got := genome(t, " az\tAZ\u00a0m\r\n\nN ").String(); got != "AZAZMN" {
		t.Errorf("got %s, want AZAZMN", got)
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"ab\n\tc1":      `g:2:3: '1' is not a letter from A to Z; delete it`,
		"\u00a0A\u0412": "g:1:3: '\u0412' (U+0412) is not a letter from A to Z; type a plain Latin",
		"A\u200b":       `g:1:2: '\u200b' is not`,
		"//0\np:":       "this is f0 text already",
		"AB//7":         "a marker must begin its line",
		"AB # mine":     "g:1:4: '#' is not a letter from A to Z; a genome has no comments",
	} {
		if _, err := Parse("g", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOptionErrors(t *testing.T) {
	for text, want := range map[string]string{"": "empty", "N,Sin": `no neuron class "Sin"`, "T,touch": "T is listed twice"} {
		if _, err := ParseClasses(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("classes %q: got %v, want %s", text, err, want)
		}
	}
	for text, want := range map[string]string{"-1": "from 0 to 11881375", "11881376": "from 0 to 11881375", "half": "or write off"} {
		if _, err := ParseThreshold(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("threshold %q: got %v, want %s", text, err, want)
		}
	}
}
