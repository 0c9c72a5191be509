package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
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
		if got := RankSum(c[0], c[1]); got < 0.85*want || got > 1.7*want {
			t.Errorf("%v: the p is %v, not %v", c, got, want)
		}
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

// tailsOfRankSums returns the chance of each sum of ranks, or of a smaller one, for a sample of the
// given size. The ranks count from 0, and those from tiedFrom on are one tie, which counts as the given rank.
func tailsOfRankSums(size, total, tiedFrom, tiedRank int) []float64 {
	ways := make([][]float64, size+1)
	for k := range ways {
		ways[k] = make([]float64, size*total)
	}
	ways[0][0] = 1 / combin.GeneralizedBinomial(float64(total), float64(size))
	for rank := range total {
		if rank >= tiedFrom {
			rank = tiedRank
		}
		for k := size; k > 0; k-- {
			floats.Add(ways[k][rank:], ways[k-1][:size*total-rank])
		}
	}
	return floats.CumSum(ways[size], ways[size])
}

// Holm's correction for a class uses p's near 0.00001, so these must not be too small, nor much too large.
func TestRankSumHoldsFarIntoTheTail(t *testing.T) {
	const total = 321
	chance := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		size, deaths int
		mostRatio    float64
	}{{5, total - 1, 1.3}, {25, total - 1, 1.1}, {25, 80, 8}, {10, 80, 30}, {25, 8, 100}} {
		tiedRank := (c.deaths + total - 1) / 2
		tails := tailsOfRankSums(c.size, total, c.deaths, tiedRank)
		checked := 0
		for range 300 {
			lean := 1 + 40*chance.Float64()*chance.Float64()
			order := make([]int, total)
			keys := make([]float64, total)
			for i := range keys {
				keys[i] = chance.ExpFloat64() * math.Pow(lean, min(float64(i)/float64(c.deaths), 1))
			}
			floats.Argsort(keys, order)
			values := make([]float64, total)
			for i, rank := range order {
				values[i] = float64(rank)
				if rank >= c.deaths {
					values[i] = float64(tiedRank)
				}
			}
			sum := int(floats.Sum(values[:c.size]))
			want := tails[sum]
			if want > 0.01 || want < 1e-8 {
				continue
			}
			if mirrored := c.size*(total-1) - sum; mirrored <= len(tails) {
				want += max(tails[len(tails)-1]-tails[mirrored-1], 0)
			}
			checked++
			if got := RankSum(values[:c.size], values[c.size:]); got < 0.9*want || got > c.mostRatio*want {
				t.Errorf("%+v: the p is %.3g, not %.3g", c, got, want)
			}
		}
		if checked < 10 {
			t.Errorf("%+v: only %d samples were in the tail", c, checked)
		}
	}
}

func TestRankSumCanOutlastHolmsCorrection(t *testing.T) {
	if p := RankSum(lifetimes(25, 25), lifetimes(300, 6)); !(p < 1e-20) {
		t.Errorf("the p is %v", p)
	}
}
