package stats

import (
	"math"
	"strconv"
)

// Percent writes a proportion with one decimal, or more if that would hide that
// it is not 0% or 100%.
func Percent(p float64) string {
	decimals := 1
	for gap := 100 * min(p, 1-p); gap > 1e-9 && gap < 0.095; gap *= 10 {
		decimals++
	}
	return strconv.FormatFloat(100*p, 'f', decimals, 64) + "%"
}

// WilsonText writes the Wilson interval of a count, as in "46.4% to 56.1%".
func WilsonText(count Count) string {
	interval := Wilson(count.K, count.N)
	return Percent(interval.Low) + " to " + Percent(interval.High)
}

// Figure writes an estimate with two decimals, or enough for three significant digits.
func Figure(x float64) string {
	decimals := 2
	for size := math.Abs(x); size > 1e-9 && size < 1; size *= 10 {
		decimals++
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// P writes the p of a test, with its name.
func P(p float64) string {
	if p < 1e-4 {
		return "p < 0.0001"
	}
	return "p = " + strconv.FormatFloat(p, 'g', 2, 64)
}

// Amount writes a count, or a mean of counts. Only a small mean that is not whole has decimals.
func Amount(x float64) string {
	size := math.Abs(x)
	switch {
	case size >= 99.95 || math.Abs(x-math.Round(x)) < 1e-9:
		return strconv.FormatFloat(math.Round(x)+0, 'f', 0, 64) // adding 0 turns -0 into 0
	case size >= 1:
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return Figure(x)
}
