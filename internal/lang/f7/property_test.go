package f7_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"frobworld/internal/lang/f7"
	"frobworld/internal/text/problem"
)

// The properties below mean nothing unless the validator can fail.
func TestValidator(t *testing.T) {
	const stick = "p:0, 0, 0 / p:1, 0, 0 / j:0, 1 / "
	for text, want := range map[string]string{
		"p:0, 0, 0 / p:2, 0, 0 / j:0, 1":          "<nil>",
		"p:0, 0, 0 / p:0, 0, 0 / j:0, 1":          "<nil>",
		"p:2.001, 0, 0 / p:4.001, 0, 0 / j:0, 1":  "too long",
		"# nothing":                               "no parts",
		"p:0, 0, 0 / p:1, 0, 0":                   "not in one piece",
		"p:0, 0, 0 / j:0, 1 / p:1, 0, 0":          "later object",
		"p:0, 0, 0 / j:0, 0":                      "itself",
		"p:0, 0, 0, fr=4.001":                     "out of range",
		"p:0, 0, 0, stam=1":                       "unknown field",
		"p:0, NaN, 0":                             "unreadable number",
		"x:0":                                     "unknown prefix",
		stick + "j:1, 0":                          "twice",
		stick + `n:d="Q"`:                         "unknown class",
		stick + `n:p=0, d="G"`:                    "wrong attachment",
		stick + `n:j=1, d="G"`:                    "missing",
		stick + `n:j=0, d="@:p=0.009"`:            "out of range",
		stick + `n:j=0, d="@" / c:0, 0, 1`:        "no output",
		stick + `n:d="*" / c:0, 0, 1`:             "too many inputs",
		stick + `n:d="N" / c:0, 0, 1 / c:0, 0, 1`: "<nil>",
		stick + `n:j=0, d="|" / n:d="*" / c:0, 1, 1 / c:0, 1, 1`: "too many inputs",
	} {
		if got := fmt.Sprint(validate("//0\n" + strings.ReplaceAll(text, " / ", "\n"))); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

var (
	explainedLetters = regexp.MustCompile(`(?m)^# +\d+  ([A-Z]+) `)
	explainedObjects = regexp.MustCompile(`=> \w+ \d+ is (.*\n)`)
)

// check requires a valid model, and an explanation that has every letter and every object.
func check(genome f7.Genome, options f7.Options) error {
	f0, table := f7.Convert(genome, options).F0(), f7.Explain(genome, options)
	if err := validate(f7.Marker + table + f0); err != nil {
		return err
	}
	var letters strings.Builder
	for _, match := range explainedLetters.FindAllStringSubmatch(table, -1) {
		letters.WriteString(match[1])
	}
	if letters.String() != genome.String() {
		return fmt.Errorf("the explanation has the letters %s", letters.String())
	}
	byKind := map[byte]string{}
	for _, match := range explainedObjects.FindAllStringSubmatch(table, -1) {
		byKind[match[1][0]] += match[1]
	}
	if explained := byKind['p'] + byKind['j'] + byKind['n'] + byKind['c']; explained != f0 {
		return fmt.Errorf("the explanation has the objects\n%s", explained)
	}
	return nil
}

// spell writes a value as a token.
func spell(value int) string {
	var letters [5]byte
	for i := range letters {
		letters[4-i], value = 'A'+byte(value%26), value/26
	}
	return string(letters[:])
}

// crowded makes well-formed sections whose parts lie about a joint's length
// apart. Uniform letters almost never do, and that is where rounding matters.
func crowded(t *rapid.T) string {
	thousandths := rapid.SampledFrom([]int{0, 1, 1154, 1155, 1200, 1414, 1600, 1999, 2000, 2001, 4001, -1999, -2000})
	coordinate := rapid.Map(thousandths, func(n int) string { return spell(500_000 + n) })
	index := rapid.StringMatching(`[AY]AA[A-Y]{2}`)
	text := "Z"
	for range rapid.IntRange(2, 8).Draw(t, "parts") {
		text += rapid.SampledFrom([]string{"AAAAA", "YYYYY"}).Draw(t, "label")
		text += strings.Join(rapid.SliceOfN(coordinate, 3, 3).Draw(t, "position"), "")
	}
	for range 3 {
		text += "ZZ" + strings.Join(rapid.SliceOfN(index, 12, 60).Draw(t, "tokens"), "")
	}
	return text
}

func TestEveryGenomeIsValid(t *testing.T) {
	uniform := rapid.Custom(func(t *rapid.T) string {
		generator := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		return f7.Random(rapid.SampledFrom([]int{100, 300, 1000, 3000}).Draw(t, "letters"), generator.IntN).String()
	})
	classes := rapid.SliceOfNDistinct(rapid.SampledFrom(f7.Classes()), 1, -1, rapid.ID)
	thresholds := rapid.OneOf(rapid.Just(f7.NeverExtend), rapid.Map(rapid.IntRange(0, int(f7.MaxThreshold)), func(n int) f7.Threshold { return f7.Threshold(n) }))
	for name, texts := range map[string]*rapid.Generator[string]{
		"uniform": uniform, "crowded": rapid.Custom(crowded),
		"short": rapid.StringMatching(`[A-Z]{0,200}`), "few letters": rapid.StringMatching(`[ABZ]{0,600}`),
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			genome, err := f7.Parse("test", texts.Draw(t, "genome"))
			other := f7.Options{Classes: classes.Draw(t, "classes"), Threshold: thresholds.Draw(t, "threshold")}
			if err := errors.Join(err, check(genome, f7.Defaults()), check(genome, other)); err != nil {
				t.Fatal(err)
			}
		}))
	}
}

func FuzzConvert(f *testing.F) {
	for _, text := range []string{
		"", "a b\n", "//0\np:", "ZAAAAABCLQUBCLQUBCLQUYYYYBBCTAWBCLQUBCLQUZZAAAAAYYYYBZ",
		muscles(400), chain(400), f7.Random(1000, rand.New(rand.NewPCG(1, 1)).IntN).String(),
	} {
		f.Add(text, int32(f7.DefaultThreshold))
		f.Add(text, int32(f7.NeverExtend))
	}
	f.Fuzz(func(t *testing.T, text string, threshold int32) {
		genome, err := f7.Parse("fuzz", text)
		if err != nil {
			if _, ok := errors.AsType[*problem.Error](err); !ok {
				t.Fatalf("%v is not an input error", err)
			}
			// Most mutations are not letters; folding them keeps the decoder busy.
			genome, err = f7.Parse("fuzz", strings.Map(func(c rune) rune { return 'A' + (c+13)%26 }, text))
		}
		if err := errors.Join(err, check(genome, f7.Options{Classes: f7.Classes(), Threshold: f7.Threshold(threshold)})); err != nil {
			t.Fatal(err)
		}
	})
}
