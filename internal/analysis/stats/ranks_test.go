package stats

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
)

// exactRankSum tries every way to deal out the values, and counts pairs as Mann and Whitney did.
func exactRankSum(a, b []float64) float64 {
	pooled := slices.Concat(a, b)
	lead := func(chosen []int) (lead float64) {
		for _, i := range chosen {
			for _, other := range pooled {
				if pooled[i] != other {
					lead += math.Copysign(1, pooled[i]-other)
				}
			}
		}
		return math.Abs(lead)
	}
	deals := combin.Combinations(len(pooled), len(a))
	asExtreme := 0
	for _, deal := range deals {
		if lead(deal) >= lead(deals[0]) {
			asExtreme++
		}
	}
	return float64(asExtreme) / float64(len(deals))
}

func TestRankSumAgreesWithEveryDeal(t *testing.T) {
	for _, c := range [][2][]float64{
		{drug1[:8], drug2[:8]},
		{{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11, 12}},
		{{1, 2, 9}, {9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9}},
		{{1, 1, 1, 2, 2, 5, 5}, {2, 5, 5, 5, 9, 9}},
		{{3, 3}, {3}},
	} {
		want := exactRankSum(c[0], c[1])
		near(t, "the p", RankSum(c[0], c[1]), want, want/4)
		near(t, "the p when asked again", RankSum(c[0], c[1]), RankSum(c[0], c[1]), 0)
	}
}

// lifetimes returns those of some runs, of which the first few die.
func lifetimes(runs, deaths int) []float64 {
	days := slices.Repeat([]float64{10000}, runs)
	for i := range deaths {
		days[i] = 100
	}
	return days
}

// With only two values, and samples of one size, the rank-sum test is Fisher's.
func TestRankSumOfLargeSamples(t *testing.T) {
	for _, c := range []struct{ runs, a, b int }{{1_000_000, 2, 12}, {20_000, 120, 170}, {20_000, 4000, 4200}} {
		want := Fisher(Count{int64(c.a), int64(c.runs)}, Count{int64(c.b), int64(c.runs)})
		near(t, "the p", RankSum(lifetimes(c.runs, c.a), lifetimes(c.runs, c.b)), want, want/4)
	}
}

func TestRankSumCanOutlastHolmsCorrection(t *testing.T) {
	near(t, "the least p", RankSum(lifetimes(25, 25), lifetimes(300, 6)), 1e-5, 1e-12)
}
