package paint

import (
	"math"
	"strconv"
)

// Commas writes a count with its thousands set apart.
func Commas(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Short writes a number in a few characters, for an axis or a legend.
func Short(x float64) string {
	suffix := ""
	for _, next := range []string{"k", "M", "G", "T"} {
		if size := math.Abs(x); size >= 1e4 || suffix != "" && size >= 1e3 {
			x /= 1000
			suffix = next
		}
	}
	if math.Abs(x) >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64) + suffix
	}
	return strconv.FormatFloat(x, 'g', 3, 64) + suffix
}

// Step returns the least of 1, 2 and 5 times a power of ten that is at least x.
func Step(x float64) float64 {
	if x <= 0 || math.IsNaN(x) {
		return 1
	}
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= x*(1-1e-9) {
			return multiple * power
		}
	}
	return 10 * power
}
