package f7

import (
	"fmt"
	"strings"
	"testing"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
)

var readable = map[string]string{
	"":                                    `"g" g.x:1 `,
	"ab\ncd\n\nef":                        `"g" g.x:1 ABCDEF`,
	"org":                                 `"g" g.x:1 ORG`,
	"/*7*/ab\ncd":                         `"g" g.x:1 ABCD`,
	"\n //7 \nab\ncd":                     `"g" g.x:2 ABCD`,
	"//7":                                 `"g" g.x:1 `,
	"/*7*/A\nB\n//7\nC\n/*7*/\n\t/*7*/ D": `"g 1" g.x:1 AB | "g 2" g.x:3 C | "g 3" g.x:5  | "g 4" g.x:6 D`,

	"org:\nname:Ann\ngenotype:/*7*/AB":                                `"Ann" g.x:3 AB`,
	"org:\ngenotype:~\n//7\nAB\n\nCD\n~\nname:a: b \\~ c\n":           `"a: b ~ c" g.x:3 ABCD`,
	"org:\nname:~\nAnn\n# Lee~\ngenotype:~ /*7*/AB ~ \n":              `"Ann\n# Lee" g.x:5 AB`,
	" Org: \n Genotype : /*7*/A\norg:\ngenotype:/*7*/B":               `"g 1" g.x:2 A | "g 2" g.x:4 B`,
	"# a\nsim_params:\nx:~\norg:\n~\n\norg:\n# b\ngenotype:/*7*/A":    `"g" g.x:9 A`,
	"org:\ninfo:~\n\ngenotype:X\n\\~~\nuser1:\nnum:3\ngenotype:/*7*/": `"g" g.x:8 `,
}

func TestRead(t *testing.T) {
	for text, want := range readable {
		var p Population
		err := p.Read("g.x", text)
		var got []string
		for _, m := range p.Members {
			got = append(got, fmt.Sprintf("%q %s %s", m.Name, m.Source, m.Genome))
		}
		if err != nil || strings.Join(got, " | ") != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

var unreadable = map[string]string{
	"/*7*/AB1":           "g:1:8: '1' is not a letter",
	"//7\nAB\n/*7*/ C1":  "g:3:8: '1' is not a letter",
	"//7AB":              "g:1:1: '/' is not a letter from A to Z; a marker must begin its line",
	"/*7*/A /*7*/B":      "g:1:8: '/' is not a letter from A to Z; a marker must begin its line",
	"/*7*/A\n/*4*/<X>X":  "g:2:1: this is in the encoding f4",
	"/*F*/AB":            "g:1:1: this is in the encoding fF",
	"//0s\np:":           "g:1:1: this is in the encoding f0s",
	"\n//0\np:":          "g:2:1: this is f0 text already",
	"My title\n//7\nABC": "g:1:1: this text stands before the first marker, on line 2",
	"genotype:AB":        "g:1:9: ':' is not a letter from A to Z; in a .gen file",

	"org:\nname:Ann\ngenotype:XXX":                `g:3:10: the genotype "Ann" has no marker, which in a .gen file means the encoding f1`,
	"org:\nname:Ann\ngenotype:~\n//0\np:\n~":      `g:4:1: the genotype "Ann" is f0 text`,
	"org:\ngenotype:/*9*/UDL\nname:Ann":           `g:2:10: the genotype "Ann" is in the encoding f9`,
	"org:\ngenotype:~\n//7\nA\nB2~":               "g:5:2: '2' is not a letter",
	"org:\ngenotype:~\n/*7*/AB":                   "g:2:10: this ~ has no closing ~",
	"org:\ngenotype:~\n/*7*/A\norg:\ngenotype:~":  "g:4:4: ':' is not a letter from A to Z; in a .gen file",
	"org:\nname:~\na~b~\ngenotype:/*7*/":          "g:3:3: text follows the ~ that closes the value of line 2",
	"org:\ngenotype:/*7*/AB\nCD":                  `g:3:1: "CD" is not a field`,
	"org:\nname:Ann\n\ngenotype:/*7*/A":           "g:1:1: this org: has no genotype",
	"org:\ngenotype:/*7*/A\n\ngenotype:/*7*/B":    "g:4:1: the field genotype belongs to no object",
	"org:\ngenotype:/*7*/A\ngenotype:/*7*/B":      "g:3: the org: of line 1 has a genotype already",
	"ogr:\ngenotype:/*7*/A\n\norg:":               "g:1:1: this object has a genotype, but it does not begin with org:",
	"#include \"b.gen\"\norg:\ngenotype:/*7*/A":   "g:1:1: frob does not follow #include",
	"sim_params:\nnotes:~\norg:\ngenotype:/*7*/~": "g: the file has no genotype",
}

func TestReadErrors(t *testing.T) {
	for text, want := range unreadable {
		err := new(Population).Read("g", text)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	err := new(Population).Read("g", "org:\ngenotype:/*7*/"+strings.Repeat("A", read.MaxFile+1))
	if err == nil || !strings.HasPrefix(err.Error(), "g:2: the genome is over the limit of 1 MiB") {
		t.Errorf("a long genome: %v", err)
	}
	nearlyFull := Population{Members: make([]*Member, MaxGenomes-1)}
	err = nearlyFull.Read("g", "/*7*/A\n/*7*/B")
	if err == nil || !strings.HasPrefix(err.Error(), "g:2: this is over the limit of 100000 genomes") {
		t.Errorf("many genomes: %v", err)
	}
	nearlyFull = Population{letters: maxTotalLetters - 1}
	err = nearlyFull.Read("g", "/*7*/A\n/*7*/B")
	if err == nil || !strings.HasPrefix(err.Error(), "g:2: genome 2 takes the letters over the limit of 10000000") {
		t.Errorf("many letters: %v", err)
	}
}

func TestNamesStayText(t *testing.T) {
	names := map[string]string{"a\r\nb\rc": "a\nb\nc", "a\nb\\": "a\nb\\ ", "caf\xe9": "caf\uFFFD"}
	for _, name := range []string{"~", " ~a~", `a\~`, `a\`, "\n", "a\n\norg:\ngenotype:~\nX~", "# Żuk ", "~\n~"} {
		names[name] = name
	}
	for name, want := range names {
		var p Population
		err := p.Read("g", Org(name, "/*7*/AB")+Org("next", "/*7*/C"))
		if err != nil || len(p.Members) != 2 {
			t.Fatalf("%q: %d genomes, %v", name, len(p.Members), err)
		}
		if got := p.Members[0]; got.Name != want || got.String() != "AB" {
			t.Errorf("%q: got %q with %s", name, got.Name, got.Genome)
		}
	}
}

// FuzzRead requires an error that says where, or else genomes that can be saved and read again.
func FuzzRead(f *testing.F) {
	for text := range readable {
		f.Add(text)
	}
	for text := range unreadable {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		text, err := read.All("g", strings.NewReader(raw), MaxFile, nil)
		if err != nil {
			return
		}
		var first, second Population
		err = first.Read("g", text)
		if err != nil {
			if !problem.IsPlaced(err) || !strings.HasPrefix(err.Error(), "g:") {
				t.Fatalf("the error does not say where: %v", err)
			}
			return
		}
		var saved strings.Builder
		for _, m := range first.Members {
			saved.WriteString(Org(m.Name, m.Marked()))
		}
		err = second.Read("g", saved.String())
		if err != nil || len(second.Members) != len(first.Members) {
			t.Fatalf("%d genomes came back as %d: %v", len(first.Members), len(second.Members), err)
		}
		for i, m := range first.Members {
			if again := second.Members[i]; again.Name != m.Name || again.Genome != m.Genome {
				t.Fatalf("%q %s came back as %q %s", m.Name, m.Genome, again.Name, again.Genome)
			}
		}
	})
}
