package sensitivity

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"frobworld/internal/analysis/stats"
)

// FewestValues is how many each side of a difference between means needs for an interval.
const FewestValues = 5

// PairedShares compares two rows of 0s and 1s on the seeds that both have.
// The interval is Tango's score interval, and the test is McNemar's exact one.
func PairedShares(base, moved []float64) Effect {
	var t pairs
	for seed := range base {
		change := moved[seed] - base[seed]
		switch {
		case math.IsNaN(change):
			continue
		case change > 0:
			t.gained++
		case change < 0:
			t.lost++
		}
		t.count++
	}
	if t.count == 0 {
		return Unknown()
	}
	e := Effect{Size: (t.gained - t.lost) / t.count, HasInterval: true}
	e.Low = t.limit(e.Size, -1)
	e.High = t.limit(e.Size, 1)
	e.P = stats.McNemar(int64(t.gained), int64(t.lost))
	return e
}

// pairs counts the seeds, and those that went from 0 to 1 and from 1 to 0.
type pairs struct{ count, gained, lost float64 }

// limit finds by bisection the last difference, on the way from inside to outside, that the score test accepts.
func (t pairs) limit(inside, outside float64) float64 {
	critical := distuv.UnitNormal.Quantile(1 - stats.Alpha/2)
	for range 40 {
		middle := (inside + outside) / 2
		if math.Abs(t.score(middle)) < critical {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside
}

// score says how many standard errors the counts lie from a supposed difference.
func (t pairs) score(difference float64) float64 {
	// The likeliest chance of a loss, given that difference, is the root of a quadratic.
	a := 2 * t.count
	b := (2*t.count-t.gained+t.lost)*difference - t.gained - t.lost
	c := -t.lost * difference * (1 - difference)
	loss := (math.Sqrt(max(b*b-4*a*c, 0)) - b) / (2 * a)
	return (t.gained - t.lost - t.count*difference) / math.Sqrt(t.count*(2*loss+difference*(1-difference)))
}

// PairedMeans compares the means of two rows, each over the seeds that it has a value for.
// Each seed is one unit. So if all seeds are in both rows this is the paired t test, and if none is,
// it is Welch's with fewer degrees of freedom. Using only whole pairs would keep just the hardiest seeds.
func PairedMeans(base, moved []float64) Effect {
	before := Moments(base)
	after := Moments(moved)
	if before.N == 0 || after.N == 0 {
		return Unknown()
	}
	size := after.Mean - before.Mean
	fewer := float64(min(before.N, after.N))
	if fewer < FewestValues {
		return Effect{Size: size, P: math.NaN()}
	}
	var variance float64
	for seed := range base {
		pull := influence(moved[seed], after) - influence(base[seed], before)
		variance += pull * pull
	}
	// Student's p is too small where values come in clumps, and a few fall in one clump by luck.
	// So p is never less than the chance that two such sets of values lie wholly apart.
	leastP := 2 * math.Exp(-combin.LogGeneralizedBinomial(2*fewer, fewer))
	scale := max(scaleOf(before), scaleOf(after))
	switch {
	case isNegligible(variance, scale) && isNegligible(size*size, scale):
		return Effect{P: 1}
	case isNegligible(variance, scale):
		return Effect{Size: size, P: leastP}
	}
	e := studentEffect(size, variance, fewer-1)
	e.P = max(e.P, leastP)
	return e
}

// influence is a value's part in the error of its mean. The squares add up to the variance of that mean.
func influence(value float64, of stats.Moments) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return (value - of.Mean) / math.Sqrt(float64(of.N)*float64(of.N-1))
}
