package f7

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

const square = `Z AAAAA BCLQU BCLQU BCLQU  YYYYB BCNDG BCLQU BCLQU  AAAAC BCNDG BCNDG BCLQU  YYYYD BCLQU BCNDG BCLQU Z
	Z AAAAA YYYYB AAAAA AAAAC YYYYB YYYYD AAAAC AAAAA YYYYD AAAAA Z`

func genome(t *testing.T, text string) Genome {
	t.Helper()
	g, err := Parse("test", text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func oneLine(m *Model) string { return strings.ReplaceAll(strings.TrimSpace(m.F0()), "\n", " / ") }

func TestVectors(t *testing.T) {
	data, err := os.ReadFile("../../testdata/f7.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		var vector struct{ F7, F0 string }
		if err := json.Unmarshal([]byte(line), &vector); err != nil {
			t.Fatal(err)
		}
		if got := Convert(genome(t, vector.F7), Defaults()).F0(); got != vector.F0 {
			t.Errorf("line %d: got\n%swant\n%s", i+1, got, vector.F0)
		}
	}
}

func TestTokens(t *testing.T) {
	for _, c := range []struct {
		letters string
		value   int
		number  string
	}{
		{"AAAAF", 5, "-499.995"}, {"BCKEI", 499000, "-1"}, {"BCLQU", 500000, "0"}, {"BCNDG", 501000, "1"},
		{"YYYYB", 11406097, "-93.903"}, {"YYYYD", 11406099, "-93.901"}, {"ZABCD", 11425131, "-74.869"},
		{"NAAAA", int(DefaultThreshold), "440.688"}, {"ZZZZZ", int(MaxThreshold), "381.375"},
	} {
		if got := (&decoder{letters: c.letters}).next(); got.value != c.value || got.number().String() != c.number {
			t.Errorf("%s is %d and %v, want %d and %s", c.letters, got.value, got.number(), c.value, c.number)
		}
	}
}

func TestSmallGenomes(t *testing.T) {
	const squareF0 = "p:0, 0, 0 / p:1, 0, 0 / p:1, 1, 0 / p:0, 1, 0 / j:0, 1 / j:1, 2 / j:2, 3 / j:3, 0"
	for _, c := range []struct{ name, f7, f0 string }{
		{"empty", "", "p:0, 0, 0"},
		{"a tag alone", "A", "p:0, 0, 0"},
		{"a stored part", "ZAAAAABCNDGBCNDGBCNDGZ", "p:1, 1, 1"},
		{"an unfinished part", "ZAAAAABCNDGBCNDGBCND", "p:0, 0, 0"},
		{"a long joint", "ZAAAAABCLQUBCLQUBCLQUYYYYBBCTAWBCLQUBCLQUZZAAAAAYYYYBZ", "p:0, 0, 0 / p:1.998, 0, 0 / j:0, 1"},
		{"at the threshold", "Z AAAAA BCLQU BCLQU BCLQU NAAAA BCNDG BCKEI", "p:0, 0, 0, fr=0.578, ing=1, as=0.001"},
		{"past the threshold", "Z AAAAA BCLQU BCLQU BCLQU NAAAB BCNDG BCKEI", "p:0, 0, 0"},
		{"the square", square, squareF0},
		{
			"the square with neurons",
			square + "ZAAAAAAAAAAAAAAAYYYYBAAAACAAAABAAAACAAAAFAAAADZZAAAAAAAAABBCNDGAAAABAAAAABCKEIZ",
			squareF0 + ` / n:d="N" / n:p=1, d="T" / n:j=3, d="|" / c:0, 1, 1 / c:2, 0, -1`,
		},
	} {
		if got := oneLine(Convert(genome(t, c.f7), Defaults())); got != c.f0 {
			t.Errorf("%s: got %s, want %s", c.name, got, c.f0)
		}
	}
}

// TestJointsExample is example 4.1 of the description.
func TestJointsExample(t *testing.T) {
	text := "Z" + strings.Repeat("AAAAA BCLQU BCLQU BCLQU", 7) +
		"Z Z AAAAA AAAAB AAAAC AAAAD AAAAA AAAAB AAAAE AAAAF AAAAC AAAAG AAAAD AAAAE AAAAF AAAAG"
	got := oneLine(&Model{Joints: Convert(genome(t, text), Options{Threshold: NeverExtend}).Joints})
	if want := "j:0, 1 / j:0, 2 / j:0, 3 / j:2, 4 / j:2, 5 / j:3, 6"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// TestNeuronsExample is example 5.1, whose body no genome can build.
func TestNeuronsExample(t *testing.T) {
	d := newDecoder(genome(t, "AAAAA AAAAA AAAAA  AAAAB AAAAD AAAAF  AAAAC AAAAE AAAAQ"), Options{Classes(), NeverExtend})
	d.tag, d.model = 'Z', Model{Parts: make([]Part, 4), Joints: make([]Joint, 2)}
	d.readNeurons()
	if got, want := oneLine(&Model{Neurons: d.model.Neurons}), `n:d="N" / n:p=1, d="S" / n:d="*"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestActiveClasses(t *testing.T) {
	g := genome(t, square+"Z YYYYY AAAAA AAAAA  YYYYY AAAAB AAAAA  YYYYY YYYYY AAAAA")
	for list, want := range map[string][]string{"twist, s": {"@", "S", "N"}, "S @": {"S", "@", "N"}, "|": {"|", "|", "N"}} {
		active, err := ParseClasses(list)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, neuron := range Convert(g, Options{active, NeverExtend}).Neurons {
			got = append(got, neuron.Class.Symbol)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %s: got %v, want %v", list, got, want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"ab\n\tc1":      `g:2:3: '1' is not a letter from A to Z; delete it`,
		"\u00a0A\u0412": "g:1:3: '\u0412' (U+0412) is not a letter from A to Z; type a plain Latin",
		"A\u200b":       `g:1:2: '\u200b' is not`,
		"//0\np:":       "this is f0 text already",
		"//7\nAB":       "delete the format marker",
		"AB # mine":     "g:1:4: '#' is not a letter from A to Z; a genome has no comments",
	} {
		if _, err := Parse("g", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
