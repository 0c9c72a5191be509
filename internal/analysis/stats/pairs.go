package stats

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// A side is what one seed gave in one of two experiments.
type side []Observation

// sidesOf sorts observations of groups 0 and 1 by seed: those of the seeds that have values in both, and those of the rest.
func sidesOf(observations []Observation) (shared [][2]side, alone [2][]side) {
	bySeed := map[int64][2]side{}
	for _, o := range observations {
		sides := bySeed[o.Seed]
		sides[o.Group] = append(sides[o.Group], o)
		bySeed[o.Seed] = sides
	}
	for _, seed := range slices.Sorted(maps.Keys(bySeed)) {
		sides := bySeed[seed]
		switch {
		case sides[1] == nil:
			alone[0] = append(alone[0], sides[0])
		case sides[0] == nil:
			alone[1] = append(alone[1], sides[1])
		default:
			shared = append(shared, sides)
		}
	}
	return shared, alone
}

// sums are the count, sum and sum of squares of one group's values in one stratum.
type sums struct{ n, values, squares float64 }

// PairDiffers returns the p of a test of whether groups 0 and 1 are alike within each stratum.
// They may share all their seeds, some or none.
//
// If they are alike, it does not matter which group a value came from. So a seed that both have is
// swapped between them at random, and the other seeds are dealt out again. A seed moves whole, so its
// runs may be correlated in any way. Each deal is measured by the sum over the strata of Welch's t, squared.
func PairDiffers(observations []Observation) float64 {
	scores, strata := standardized(observations)
	shared, alone := sidesOf(scores)
	rest := slices.Concat(alone[0], alone[1])
	totals := make([][2]sums, strata)
	add := func(s side, group int) {
		for _, o := range s {
			total := &totals[o.Stratum][group]
			total.n++
			total.values += o.Value
			total.squares += float64(o.Value * o.Value)
		}
	}
	measure := func(swap func() int) float64 {
		clear(totals)
		for _, sides := range shared {
			group := swap()
			add(sides[0], group)
			add(sides[1], 1-group)
		}
		for _, s := range rest[:len(alone[0])] {
			add(s, 0)
		}
		for _, s := range rest[len(alone[0]):] {
			add(s, 1)
		}
		return distance(totals)
	}
	seen := measure(func() int { return 0 })
	const work, fewestDraws = 30_000_000, 4_999 // large experiments get fewer draws
	draws := min(max(work/(len(scores)+1), fewestDraws), mostDraws)
	return sampledPWithin(draws, func(chance *rand.Rand) bool {
		chance.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		return measure(func() int { return chance.IntN(2) }) >= seen*(1-1e-9) // a tie counts, whatever the rounding
	})
}

// standardized gives the values of each stratum a mean of 0 and an sd of 1, and drops the strata that do not vary.
func standardized(observations []Observation) (scores []Observation, strata int) {
	for _, o := range observations {
		strata = max(strata, o.Stratum+1)
	}
	moments := make([]Moments, strata)
	for _, o := range observations {
		moments[o.Stratum].Add(o.Value)
	}
	for _, o := range observations {
		if m := moments[o.Stratum]; m.Min < m.Max {
			o.Value = (o.Value - m.Mean) / m.SD()
			scores = append(scores, o)
		}
	}
	return scores, strata
}

// distance adds up Welch's t, squared. Each group's variance gains one typical value, so that it is never 0.
func distance(totals [][2]sums) (sum float64) {
	variance := func(s sums) float64 { return (s.squares - s.values*s.values/s.n + 1) / (s.n * s.n) }
	for _, groups := range totals {
		a := groups[0]
		b := groups[1]
		if a.n > 0 && b.n > 0 {
			gap := b.values/b.n - a.values/a.n
			sum += gap * gap / (variance(a) + variance(b))
		}
	}
	return sum
}

// A Pair is two samples of one value for each seed, which may share all their seeds, some or none.
type Pair struct {
	A, B     Moments
	Shared   int
	products float64 // the sum over the shared seeds of the product of their two deviations from the mean
}

// PairOf sums up observations of groups 0 and 1, in one stratum.
func PairOf(observations []Observation) Pair {
	var moments [2]Moments
	for _, o := range observations {
		moments[o.Group].Add(o.Value)
	}
	shared, _ := sidesOf(observations)
	p := Pair{A: moments[0], B: moments[1], Shared: len(shared)}
	for _, sides := range shared {
		p.products += float64((sides[0][0].Value - p.A.Mean) * (sides[1][0].Value - p.B.Mean))
	}
	return p
}

// correlation returns that of the two means, from a sum of products.
func (p Pair) correlation(products float64) float64 {
	return products / cmp.Or(math.Sqrt(p.A.squares*p.B.squares), 1)
}

// Means returns the interval for B's mean less A's. It is Welch's if no seed is shared, and the
// paired t interval if all are. It reports false where [Welch] would, and if every seed moves alike.
func (p Pair) Means() (interval Interval, ok bool) {
	if p.Shared == 0 || p.A.Min == p.A.Max || p.B.Min == p.B.Max {
		return Welch(p.A, p.B)
	}
	seen := Interval{p.B.Min - p.A.Max, p.B.Max - p.A.Min}
	ofA := p.A.varianceOfMean()
	ofB := p.B.varianceOfMean()
	variance := ofA + ofB - 2*p.correlation(p.products)*math.Sqrt(ofA*ofB)
	if variance <= 1e-9*ofA {
		return seen, false
	}
	return aroundT(p.B.Mean-p.A.Mean, variance, float64(min(p.A.N, p.B.N)-1), seen)
}

// Shares returns the interval for B's share of ones less A's. It is Newcombe's, with his
// allowance for the correlation of paired samples.
func (p Pair) Shares() Interval {
	correlation := p.correlation(min(p.products, max(p.products-0.5, 0))) // his correction for continuity
	combined := func(x, y float64) float64 { return math.Sqrt(max(x*x+y*y-2*correlation*x*y, 0)) }
	aroundA := WilsonAround(p.A.Mean, float64(p.A.N))
	aroundB := WilsonAround(p.B.Mean, float64(p.B.N))
	difference := p.B.Mean - p.A.Mean
	below := combined(p.B.Mean-aroundB.Low, aroundA.High-p.A.Mean)
	above := combined(aroundB.High-p.B.Mean, p.A.Mean-aroundA.Low)
	return Interval{difference - below, difference + above}
}
