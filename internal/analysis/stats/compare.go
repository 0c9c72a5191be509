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

func aroundT(centre, variance, freedom float64) Interval {
	if variance == 0 {
		return Interval{centre, centre}
	}
	half := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975) * math.Sqrt(variance)
	return Interval{centre - half, centre + half}
}

// Interval returns Student's interval for the mean. It needs two numbers.
func (m Moments) Interval() Interval { return aroundT(m.Mean, m.varianceOfMean(), float64(m.N-1)) }

// Welch returns Welch's interval for b's mean less a's. Each needs two numbers.
func Welch(a, b Moments) Interval {
	ofA := a.varianceOfMean()
	ofB := b.varianceOfMean()
	variance := ofA + ofB
	freedom := variance * variance / (ofA*ofA/float64(a.N-1) + ofB*ofB/float64(b.N-1))
	return aroundT(b.Mean-a.Mean, variance, freedom)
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
	choose := func(n, k int64) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	logChance := func(k int64) float64 { return choose(a.N, k) + choose(b.N, successes-k) - choose(a.N+b.N, successes) }
	seen := logChance(a.K)
	for k := max(0, successes-b.N); k <= min(a.N, successes); k++ {
		if chance := logChance(k); chance <= seen+1e-7 {
			p += math.Exp(chance)
		}
	}
	return min(p, 1)
}

// MannWhitney returns the two-sided p of the rank-sum test, by the normal
// approximation with corrections for ties and continuity.
func MannWhitney(a, b []float64) float64 {
	a = slices.Sorted(slices.Values(a))
	pooled := slices.Sorted(slices.Values(slices.Concat(a, b)))
	na, nb, n := float64(len(a)), float64(len(b)), float64(len(pooled))
	var rankSum, ties float64
	for start, end := 0, 0; start < len(pooled); start = end {
		for end < len(pooled) && pooled[end] == pooled[start] {
			end++
		}
		for len(a) > 0 && a[0] == pooled[start] {
			rankSum += float64(start+end+1) / 2 // tied values share the mean of their ranks
			a = a[1:]
		}
		tied := float64(end - start)
		ties += tied*tied*tied - tied
	}
	variance := na * nb / 12 * (n + 1 - ties/(n*(n-1)))
	if variance <= 1e-9 || math.IsNaN(variance) {
		return 1
	}
	z := (math.Abs(rankSum-na*(n+1)/2) - 0.5) / math.Sqrt(variance)
	return min(2*distuv.UnitNormal.Survival(z), 1)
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
