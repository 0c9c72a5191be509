package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// MomentsOf returns the moments of some numbers.
func MomentsOf(xs []float64) (m Moments) {
	for _, x := range xs {
		m.Add(x)
	}
	return m
}

func (m Moments) varianceOfMean() float64 { return m.SD() * m.SD() / float64(m.N) }

// aroundT returns Student's interval if it lies within the range of the data, and otherwise that range.
func aroundT(centre, variance, freedom float64, seen Interval) (interval Interval, ok bool) {
	half := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975) * math.Sqrt(variance)
	if centre-half < seen.Low || centre+half > seen.High {
		return seen, false
	}
	return Interval{centre - half, centre + half}, true
}

// Interval returns Student's interval for the mean.
//
// It reports false, and returns the range of the numbers, if they do not vary or
// if the interval would reach beyond that range. They are then too few or too
// skewed for the method, which knows nothing of what values are possible.
func (m Moments) Interval() (interval Interval, ok bool) {
	seen := Interval{m.Min, m.Max}
	if m.Min == m.Max {
		return seen, false
	}
	return aroundT(m.Mean, m.varianceOfMean(), float64(m.N-1), seen)
}

// Welch returns Welch's interval for b's mean less a's. Like [Moments.Interval], it reports
// false if either does not vary, or if it would reach beyond every difference between their numbers.
func Welch(a, b Moments) (interval Interval, ok bool) {
	seen := Interval{b.Min - a.Max, b.Max - a.Min}
	if a.Min == a.Max || b.Min == b.Max {
		return seen, false
	}
	ofA := a.varianceOfMean()
	ofB := b.varianceOfMean()
	variance := ofA + ofB
	freedom := variance * variance / (ofA*ofA/float64(a.N-1) + ofB*ofB/float64(b.N-1))
	return aroundT(b.Mean-a.Mean, variance, freedom, seen)
}

// A Count is K successes in N trials.
type Count struct{ K, N int64 }

// Share returns K/N.
func (c Count) Share() float64 { return float64(c.K) / float64(c.N) }

// Newcombe returns Newcombe's score interval for b's proportion less a's.
func Newcombe(a, b Count) Interval {
	aroundA := Wilson(a.K, a.N)
	aroundB := Wilson(b.K, b.N)
	difference := b.Share() - a.Share()
	below := math.Hypot(b.Share()-aroundB.Low, aroundA.High-a.Share())
	above := math.Hypot(aroundB.High-b.Share(), a.Share()-aroundA.Low)
	return Interval{difference - below, difference + above}
}

// Fisher returns the two-sided p of Fisher's exact test for equal proportions.
func Fisher(a, b Count) (p float64) {
	successes := a.K + b.K
	logChance := func(k int64) float64 { return logHypergeometric(k, a.N, successes, a.N+b.N) }
	seen := logChance(a.K)
	for k := max(0, successes-b.N); k <= min(a.N, successes); k++ {
		if chance := logChance(k); chance <= seen+1e-7 {
			p += math.Exp(chance)
		}
	}
	return min(p, 1)
}

// logHypergeometric returns the log of the chance that k of the things drawn from a total are marked ones.
func logHypergeometric(k, drawn, marked, total int64) float64 {
	choose := func(n, k int64) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	return choose(drawn, k) + choose(total-drawn, marked-k) - choose(total, marked)
}

// Majority returns the p of the exact test that the best of some rivals wins more than half of
// all trials. It allows for that rival having been picked for its wins, by Bonferroni's method.
func Majority(wins Count, rivals int) float64 {
	losses := wins.N - wins.K
	asFewLosses := distuv.Binomial{N: float64(wins.N), P: 0.5}.CDF(float64(losses))
	return min(asFewLosses*float64(rivals), 1)
}

// Holm adjusts p-values, so that the chance of any false alarm among them is at most the threshold.
func Holm(ps []float64) []float64 {
	order := make([]int, len(ps))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(ps[i], ps[j]) })
	adjusted := make([]float64, len(ps))
	floor := 0.0
	for rank, i := range order {
		floor = min(max(floor, ps[i]*float64(len(ps)-rank)), 1)
		adjusted[i] = floor
	}
	return adjusted
}
