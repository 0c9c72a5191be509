package number

import (
	"math/big"
	"strings"
	"testing"
)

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

func FuzzNumber(f *testing.F) {
	for _, text := range []string{"−1_000", "+.50", "1,000", "9223372036854775808"} {
		f.Add(text)
	}
	f.Fuzz(checkNumber)
}

// checkNumber compares what we accept with exact arithmetic.
func checkNumber(t *testing.T, text string) {
	means := func(n, unit int64) bool {
		exact, ok := new(big.Rat).SetString(strings.NewReplacer("−", "-", "_", "").Replace(text))
		return ok && exact.Cmp(big.NewRat(n, unit)) == 0
	}
	if n, err := Int(text); err == nil && !means(n, 1) {
		t.Fatalf("%q is read as %d", text, n)
	}
	if n, err := Fixed(text, 3); err == nil {
		if again, err := Fixed(FormatFixed(n, 3), 3); !means(n, 1000) || again != n || err != nil {
			t.Fatalf("%q is read as %d thousandths, and then as %d, %v", text, n, again, err)
		}
	}
}
