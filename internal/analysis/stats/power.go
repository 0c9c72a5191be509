package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// z80 is the point of the normal distribution with 80% below it. A difference counts as
// one that a test would show if the test shows it 8 times in 10.
const z80 = 0.8416212335729143

// UnseenShift returns the least shift, in standard deviations, that the rank-sum test would show between samples
// of sizes a and b at the two-sided level alpha, by Noether's formula. It is infinite if the samples are too small for any.
func UnseenShift(a, b, alpha float64) float64 {
	z := z80 - distuv.UnitNormal.Quantile(alpha/2)
	chanceOfHigher := 0.5 + z*math.Sqrt((1/a+1/b)/12)
	if chanceOfHigher >= 1 {
		return math.Inf(1)
	}
	return math.Sqrt2 * distuv.UnitNormal.Quantile(chanceOfHigher)
}

// UnseenShare returns the largest change, up or down, from a proportion in a sample of size a that Fisher's
// test might not show in one of size b at the two-sided level alpha, by Fleiss's formula.
func UnseenShare(share, a, b, alpha float64) float64 {
	z := -distuv.UnitNormal.Quantile(alpha / 2)
	weight := 1/a + 1/b
	rise := func(from float64) float64 {
		unseen := 0.0
		seen := 1 - from
		for range 30 {
			change := (unseen + seen) / 2
			to := from + change
			pooled := (a*from + b*to) / (a + b)
			needed := weight/2 + z*math.Sqrt(pooled*(1-pooled)*weight) + z80*math.Sqrt(from*(1-from)/a+to*(1-to)/b)
			if change >= needed {
				seen = change
			} else {
				unseen = change
			}
		}
		return seen
	}
	return max(rise(share), rise(1-share))
}
