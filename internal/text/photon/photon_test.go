package photon

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"frobworld/internal/text/texttest"
)

const declared = Heading + "\nstruct P { A B { C } E[N] { F } }\n"

// readAll returns the values of each P, and skips other records.
func readAll(from io.Reader) (string, error) {
	var values []string
	file := NewReader("p.txt", from)
	for record := range file.Records() {
		if record.Name() != "P" {
			continue
		}
		values = append(values, record.Text("A"), fmt.Sprint(record.Field("B").Int("C", -9, 9)))
		for _, element := range record.Field("E").Elements() {
			values = append(values, element.Text("F"))
		}
	}
	return strings.Join(values, ","), file.Err()
}

func TestEverySpellingReadsAlike(t *testing.T) {
	for _, text := range []string{
		declared + "P a -1 { x y }",
		declared + "p \"a\" \"-1\" 2 x\r\n\"\\171\"#end",
		declared + "struct Q{A[N]{B}}Q{1 2}P a -1{x y}",
		declared + "struct P { e[m] { z f } unknown B{C} A = a } P { 0 x 0 y } 7 -1",
		"\uFEFF  # photon, in ascii\n" + declared + "P a # 5\n -1 { x y }\f",
	} {
		got, err := readAll(iotest.OneByteReader(strings.NewReader(text)))
		if got != "a,-1,x,y" || err != nil {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
}

func TestATokenMayCrossTheEndOfTheBuffer(t *testing.T) {
	const record = "P \"a\\tb\" -1 { xyz } # note\n"
	got, err := readAll(strings.NewReader(declared + strings.Repeat(record, 70_000)))
	if got+"," != strings.Repeat("a\tb,-1,xyz,", 70_000) || err != nil {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestQuotedTextComesBack(t *testing.T) {
	const text = "a \"b\" \\ \n1\t# é\x7f"
	if got, err := readAll(strings.NewReader(declared + "P " + Quote(text) + " 0 0")); got != text+",0" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"Q 1":                                  "3: the record Q has not been declared",
		"P a\n10 0":                            `4: C of B is "10"; it must be a whole number from -9 to 9`,
		"P a 1x 0":                             `3: C of B is "1x"`,
		"P a 1\n{ x\n\n":                       "4: the file ends where F of P should be",
		"P a 1 2000000000 x":                   "3: the file ends where F of P should be",
		"P a 1 -1":                             `3: "-1" is where { or a count for the list E should be`,
		"P a 1 0\n5":                           `4: "5" is where the name of a record should be`,
		"P \"a\n\" 1 0":                        "3: a string lacks its closing quote",
		"P \"a":                                "3: the file ends within a string",
		`P "\0" 1 0`:                           "3: a string has an unknown escape",
		"P " + strings.Repeat("a", MaxToken+1): "3: a word or string is over the limit",
		"struct P { A }\nP 1":                  "4: the declaration of P lacks the field B",
		"struct P { A { B } }\nP 1":            "4: A must be declared as a plain field",
		"struct P { A B { C } E }\nP 1 2 3":    "4: E must be declared as a list",
		"struct P[N] { A }\nP 0":               "4: P is declared as a list",
		"struct P { A a }":                     "3: P declares A twice",
		"struct P[N] { A = 1 }":                "3: the elements of P hold nothing",
		"struct P[N M] { A }":                  `3: "M" is where ] after the length of P should be`,
		"struct" + strings.Repeat(" A {", 99):  "3: the declarations are over the limit",
	} {
		if _, err := readAll(strings.NewReader(declared + text)); err == nil || !strings.HasPrefix(err.Error(), "p.txt:"+want) {
			t.Errorf("%.40q gives %v, want %s", text, err, want)
		}
	}
}

// endless gives its text again and again.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestInputThatNeverEndsMeetsALimit(t *testing.T) {
	_, err := readAll(io.MultiReader(strings.NewReader(declared+"P a 1 {"), endless(strings.Repeat(" x", 4096))))
	if err == nil || !strings.Contains(err.Error(), "this record is over the limit") {
		t.Errorf("a list without end gives %v", err)
	}
	file := NewReader("p.txt", io.MultiReader(strings.NewReader(declared), endless(strings.Repeat(" ", 4096))))
	file.size += MaxBytes - 1<<20 // as if most of it had been read
	for range file.Records() {
		t.Error("there is a record")
	}
	if err := file.Err(); err == nil || !strings.Contains(err.Error(), "over the limit of 1024 MiB") {
		t.Errorf("space without end gives %v", err)
	}
}

func FuzzReader(f *testing.F) {
	f.Add(declared + "P a -1 { x y } struct P { A = \"\\n\" B { C } E[N] { F G[N] { H } } } P 1 1 x 0")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := readAll(strings.NewReader(text)); err != nil {
			texttest.Placed(t, err, "p.txt", text)
		}
	})
}
