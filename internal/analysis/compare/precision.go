package compare

import (
	"math"
	"strconv"
	"strings"

	"frobworld/internal/analysis/stats"
)

// mostDecimals is where the digits that a program prints give way to the noise of its arithmetic.
const mostDecimals = 9

// decimalsOf returns how many decimals it takes to write all of the values.
func decimalsOf(values []float64) (decimals int) {
	for _, x := range values {
		for isNumber(x) && decimals < mostDecimals && rounded(x, decimals) != x {
			decimals++
		}
	}
	return decimals
}

// digitsOf returns how many significant digits it takes to write all of the values.
func digitsOf(values []float64) (digits int) {
	for _, x := range values {
		if isNumber(x) {
			mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
			digits = max(digits, len(strings.Replace(mantissa, ".", "", 1)))
		}
	}
	return digits
}

func rounded(x float64, decimals int) float64 {
	return math.Round(x*math.Pow10(decimals)) / math.Pow10(decimals)
}

func truncated(x float64, decimals int) float64 {
	const noise = 1e-6 // or 0.29 × 100 would be cut to 28
	return math.Trunc(x*math.Pow10(decimals)+math.Copysign(noise, x)) / math.Pow10(decimals)
}

func shortened(values []float64, decimals int, shorten func(float64, int) float64) []float64 {
	short := make([]float64, len(values))
	for i, x := range values {
		short[i] = shorten(x, decimals)
	}
	return short
}

// printedMeans is [means] for numbers that two programs printed, each in its own way. The side with more decimals is
// shortened to match the other. Nothing shows whether the other rounded or cut its numbers, so it gets the better of the two.
func printedMeans(name, unit string, a, b []float64, lacking string) Measure {
	ofA := decimalsOf(a)
	ofB := decimalsOf(b)
	keptOfA, keptOfB := withoutGaps(a, b)
	m := means(name, unit, keptOfA, keptOfB, lacking)
	if ofA == ofB || m.Untested != "" {
		return m
	}
	fine := a
	coarse := b
	if ofA < ofB {
		fine, coarse = coarse, fine
	}
	decimals := min(ofA, ofB)
	ifRounded := stats.RankSum(withoutGaps(shortened(fine, decimals, rounded), coarse))
	ifTruncated := stats.RankSum(withoutGaps(shortened(fine, decimals, truncated), coarse))
	m.P = max(ifRounded, ifTruncated)
	m.basis.lastDigit = math.Pow10(-decimals)
	return m
}

// A precision is how finely a column is printed: to so many decimals, or so many significant digits.
type precision struct{ decimals, digits int }

func precisionOf(values []float64) precision {
	const leastDigits = 3 // fewer are more likely to be round numbers than a way of printing
	return precision{decimalsOf(values), max(digitsOf(values), leastDigits)}
}

// unit returns the value of the last digit that is printed of x.
func (p precision) unit(x float64) float64 {
	exponent := -p.decimals
	if x != 0 {
		exponent = max(exponent, int(math.Floor(math.Log10(math.Abs(x))))+1-p.digits)
	}
	return math.Pow10(exponent)
}

// couldBeOne reports whether a and b, printed to the given units, could be one
// number: if the coarser of them was rounded, and if it was cut short.
func couldBeOne(a, b, unitOfA, unitOfB float64) (ifRounded, ifTruncated bool) {
	const singlePrecision = 2e-7
	if unitOfA < unitOfB {
		return couldBeOne(b, a, unitOfB, unitOfA)
	}
	slack := unitOfB / 2
	if unitOfA < 1 {
		slack += singlePrecision * math.Abs(a)
	}
	if unitOfA == unitOfB {
		same := math.Abs(a-b) <= slack
		return same, same
	}
	beyond := (b - a) * math.Copysign(1, b)
	return math.Abs(beyond) <= unitOfA/2+slack, beyond >= -slack && beyond < unitOfA+slack
}

// AsPrinted returns exact values as the program that printed some others would have given them: with
// as many decimals, and rounded or cut short, whichever brings the means nearer.
func AsPrinted(exact, printed []float64) []float64 {
	decimals := decimalsOf(printed)
	if decimals >= decimalsOf(exact) {
		return exact
	}
	ifRounded := shortened(exact, decimals, rounded)
	ifTruncated := shortened(exact, decimals, truncated)
	target := meanOfNumbers(printed)
	if math.Abs(meanOfNumbers(ifTruncated)-target) < math.Abs(meanOfNumbers(ifRounded)-target) {
		return ifTruncated
	}
	return ifRounded
}

func meanOfNumbers(values []float64) float64 {
	var moments stats.Moments
	for _, x := range values {
		if isNumber(x) {
			moments.Add(x)
		}
	}
	return moments.Mean
}
