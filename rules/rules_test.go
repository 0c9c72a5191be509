package rules_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"frobworld/rules"
)

var (
	spec = rules.Spec{
		Name:   "r",
		Inputs: []rules.Input{{Name: "x"}, {Name: "y"}, {Name: "dna", Len: 19}},
		Min:    math.MinInt64, Max: math.MaxInt64,
	}
	names = rules.Names{
		Ints:  map[string]int64{"STEP": 8, "DNA_UPDATE_PERIOD": 2, "MAX": 3},
		Bools: map[string]bool{"HUNGRY": true},
	}
)

// eval runs source with the given x and y, and 200 in every dna byte.
func eval(source string, x, y int64) (int64, error) {
	rule, err := rules.Compile(spec, source, names)
	if err != nil {
		return 0, err
	}
	return rule.Eval(x, y, 200)
}

func TestValues(t *testing.T) {
	for source, want := range map[string]int64{
		"x/2*2":                            6,
		"x/2%2":                            1,
		"-20*10/1000":                      0,
		"floordiv(-20*10, 1000)":           -1,
		"-x%4":                             -3,
		"\tdna[DNA_UPDATE_PERIOD]%32+5\n":  13,
		"dna[1+1]/step + dna[2]*0":         25,
		"2**10 - -2**2":                    1028,
		"(-1)**9223372036854775807":        -1,
		"0**0":                             1,
		"max(MAX, 1, x) + min(x, y)":       4,
		"abs(y) + floorDiv(x, 2)":          6,
		"x > 5 && !(y >= 0) ? 1 : 2":       1,
		"HUNGRY == true ? 1_000 : 0x10":    1000,
		"x == 7 or x/0 == 1 ? 1 : x/0":     1,
		"if not HUNGRY { 1 } else { +x }":  7,
		"bitxor(bitand(x, 6), bitor(8,1))": 15,
		"bitshl(x, 2) + bitshr(y, 1)":      26,
		"bitushr(-1, 60) + bitnot(0)":      14,
		"bitnand(x, 2)":                    5,
	} {
		if got, err := eval(source, 7, -3); got != want || err != nil {
			t.Errorf("%s = %d, %v; want %d", source, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]string{
		"":                        "empty",
		"x // 2":                  "floordiv",
		"x /* half */":            "comment",
		"x ^ 2":                   "** for a power",
		"010":                     "010 has a leading zero",
		"x*2.7":                   "2.7 is not a whole number",
		"x*.5":                    ".5 is not a whole number",
		"1e3":                     "1e3 is not a whole number",
		"x >> 1":                  "bitshr",
		"x & 1":                   "bitand",
		"x | min(1)":              "bitor",
		"x+1;":                    "one expression",
		"r = x":                   "right-hand side",
		"(int) x":                 "cast",
		"Math.min(x, 1)":          "Java",
		"x − 1":                   "typographic minus",
		"dna[-1]":                 "from 0 to 18",
		"dna[19]":                 "from 0 to 18",
		"dna[0]+dna[1]":           "reads both dna[0] and dna[1]",
		"dna[dna[0]]":             "index cannot depend on dna",
		"dna[x]":                  "index cannot depend on x",
		"dna[1/0]":                "index of dna divides by zero",
		"dna":                     "needs an index",
		"x[0]":                    "single value",
		"dna[0:2]":                "not allowed",
		"STPE":                    "did you mean STEP?",
		"$env":                    "unknown name",
		"now()":                   "unknown function now",
		"sum([1], 2)":             "unknown function sum",
		"1..5":                    "range",
		`"a"`:                     "not allowed",
		"x in [1]":                "not allowed",
		"x ?? 1":                  "not allowed",
		"nil":                     "not allowed",
		"x > 1":                   "? 1 : 0",
		"x ? 1 : 2":               "compare it",
		"HUNGRY ?: false":         "needs a value",
		"HUNGRY < true ? 1 : 0":   "compares numbers",
		"1 < x < 9 ? 1 : 0":       "chained",
		"1 < x < 9 < y ? 1 : 0":   "chained",
		"min(x)":                  "takes 2 arguments, not 1",
		"abs(x, y)":               "takes 1 argument, not 2",
		"(x+1":                    "do not balance",
		"x+":                      "ends too soon",
		"2 x":                     `from "x" on`,
		"99999999999999999999":    "does not fit",
		"x/(y+3)":                 "r divides by zero when x = 7 and y = -3",
		"1%(dna[4]-200)":          "dna[4] = 200",
		"2**63":                   "overflows",
		"x**y":                    "negative power",
		"bitshl(x, 61)":           "overflows",
		"bitshr(x, 64)":           "0 to 63",
		"abs(-2**62*2)":           "overflows",
		strings.Repeat("1+", 3e3): "4 KiB",
	} {
		if _, err := eval(source, 7, -3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got error %v, want one with %q", source, err, want)
		}
	}
}

// Each operation gives the exact result, or an error if that is no int64.
func TestArithmeticAgreesWithBigIntegers(t *testing.T) {
	floor := func(z, a, b *big.Int) *big.Int {
		if b.Sign() < 0 {
			return z.Div(new(big.Int).Neg(a), new(big.Int).Neg(b))
		}
		return z.Div(a, b)
	}
	edgy := rapid.OneOf(rapid.Int64(), rapid.SampledFrom([]int64{math.MinInt64, math.MaxInt64, -1, 0, 1, 1 << 32}))
	for source, exact := range map[string]func(z, a, b *big.Int) *big.Int{
		"x+y": (*big.Int).Add, "x-y": (*big.Int).Sub, "x*y": (*big.Int).Mul,
		"x/y": (*big.Int).Quo, "x%y": (*big.Int).Rem, "floordiv(x, y)": floor,
	} {
		rapid.Check(t, func(t *rapid.T) {
			x, y := edgy.Draw(t, "x"), edgy.Draw(t, "y")
			got, err := eval(source, x, y)
			if y == 0 && strings.ContainsAny(source, "/%,") {
				if err == nil {
					t.Fatalf("%s took a zero divisor", source)
				}
				return
			}
			want := exact(new(big.Int), big.NewInt(x), big.NewInt(y))
			if want.IsInt64() != (err == nil) || err == nil && got != want.Int64() {
				t.Fatalf("%s = %d, %v; want %v", source, got, err, want)
			}
		})
	}
}

func Example() {
	spec := rules.Spec{Name: "update_period", Inputs: []rules.Input{{Name: "dna", Len: 19}}, Min: 1, Max: 100000}
	names := rules.Names{Ints: map[string]int64{"DNA_UPDATE_PERIOD": 2}}
	for _, source := range []string{"dna[DNA_UPDATE_PERIOD]%32+5", "dna[DNA_UPDATE_PERIOD]%32"} {
		rule, err := rules.Compile(spec, source, names)
		if err != nil {
			panic(err)
		}
		fmt.Println(rule.Table([]int64{1, 31, 32}))
	}
	// Output:
	// [6 36 5] <nil>
	// [] update_period is 0 when dna[2] = 32; it must be from 1 to 100000
}
