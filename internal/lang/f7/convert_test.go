package f7

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const square = `Z AAAAA BCLQU BCLQU BCLQU  YYYYB BCNDG BCLQU BCLQU  AAAAC BCNDG BCNDG BCLQU  YYYYD BCLQU BCNDG BCLQU Z
	Z AAAAA YYYYB AAAAA AAAAC YYYYB YYYYD AAAAC AAAAA YYYYD AAAAA Z`

func genome(t testing.TB, text string) Genome {
	t.Helper()
	g, err := Parse("test", text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func oneLine(m *Model) string { return strings.ReplaceAll(strings.TrimSpace(m.F0()), "\n", " / ") }

func TestVectors(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/f7.jsonl")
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
		index   int // among four parts
	}{
		{"AAAAF", 5, "-499.995", 1}, {"BCKEI", 499000, "-1", 0}, {"BCLQU", 500000, "0", 0}, {"BCNDG", 501000, "1", 0},
		{"YYYYB", 11406097, "-93.903", 1}, {"YYYYD", 11406099, "-93.901", 3}, {"ZABCD", 11425131, "-74.869", 3},
		{"NAAAA", int(DefaultThreshold), "440.688", 0}, {"ZZZZZ", int(MaxThreshold), "381.375", 3},
	} {
		got := (&decoder{letters: c.letters}).next()
		if got.value != c.value || got.number().String() != c.number || got.value%4 != c.index {
			t.Errorf("got %d and %v, want %+v", got.value, got.number(), c)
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

// TestTagsExample is example 2.1 of the description.
func TestTagsExample(t *testing.T) {
	filling := strings.Repeat("QWERT", 12) // whole records in any section
	text := ""
	for _, tag := range []string{"A", "B", "C", "B", "H"} {
		text += tag + filling + tag
	}
	table := Explain(genome(t, text), Options{Classes(), NeverExtend})
	var got []string
	for _, match := range regexp.MustCompile(`Section \d: (\w+)\n# +\d+  (\w) `).FindAllStringSubmatch(table, -1) {
		got = append(got, match[2]+" "+match[1])
	}
	if want := []string{"A parts", "B joints", "C neurons", "B connections", "H parts"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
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
