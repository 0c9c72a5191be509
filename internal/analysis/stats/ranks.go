package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// RankSum returns the two-sided p of the rank-sum test (Mann and Whitney's): the chance that
// dealing the pooled values out again at random would set the samples at least as far apart.
//
// It uses Skovgaard's saddlepoint approximation. Unlike the normal curve, that holds for
// ties and small samples, and unlike trying deals at random, it reaches any distance into
// the tail. Where ties make the sum move in large steps, it errs towards a larger p.
func RankSum(a, b []float64) float64 {
	const nearTheMiddle = 1.5 // standard deviations, within which the normal curve serves
	if len(a) > len(b) {
		a, b = b, a
	}
	r := rank(a, b)
	if len(a) == 0 || len(r.ties) == 1 {
		return 1
	}
	distance := math.Abs(r.sum)
	if z := (distance - r.step/2) / r.spread; z < nearTheMiddle {
		return min(2*distuv.UnitNormal.Survival(z), 1)
	}
	above := r.tail(distance)
	slices.Reverse(r.ties)
	for i := range r.ties {
		r.ties[i].score *= -1
	}
	return min(above+r.tail(distance), 1)
}

// A ranking scores each value of two samples by how many values lie below it,
// less how many lie above. Ties get equal scores, and all the scores add up to 0.
type ranking struct {
	ties        []tie   // in rising order
	size, total float64 // how many values are in the first sample, and in both
	sum         float64 // of the first sample's scores
	spread      float64 // the standard deviation of that sum over all deals
	step        float64 // the widest gap between neighbouring scores
}

// A tie is one or more equal values.
type tie struct{ score, count float64 }

func rank(a, b []float64) ranking {
	a = slices.Sorted(slices.Values(a))
	pooled := slices.Concat(a, b)
	slices.Sort(pooled)
	r := ranking{size: float64(len(a)), total: float64(len(pooled))}
	var squares float64
	for start := 0; start < len(pooled); {
		end := start + 1
		for end < len(pooled) && pooled[end] == pooled[start] {
			end++
		}
		t := tie{score: float64(start - (len(pooled) - end)), count: float64(end - start)}
		for len(a) > 0 && a[0] == pooled[start] {
			r.sum += t.score
			a = a[1:]
		}
		if start > 0 {
			r.step = max(r.step, t.score-r.ties[len(r.ties)-1].score)
		}
		squares += t.count * t.score * t.score
		r.ties = append(r.ties, t)
		start = end
	}
	r.spread = math.Sqrt(squares * r.size * (r.total - r.size) / r.total / (r.total - 1))
	return r
}

// largestSum returns the sum of the deal that gives the first sample the highest values.
func (r *ranking) largestSum() (sum float64) {
	left := r.size
	for _, t := range slices.Backward(r.ties) {
		taken := min(left, t.count)
		sum += taken * t.score
		left -= taken
	}
	return sum
}

// tail returns the chance that a deal gives at least the given sum, which is well above 0.
//
// Suppose that each value joined the first sample on the toss of its own coin. Newton's method
// finds how the coins must be tilted to give that sum and the sample's size on average, and
// the chance follows from how far they had to be tilted.
func (r *ranking) tail(sum float64) float64 {
	if sum > r.largestSum() {
		return 0
	}
	target := (sum - r.step/2) / r.spread // the correction for continuity
	at := r.tilted(0, 0, target)
	for range 100 {
		slope := (at.sizeVariance*at.sumError - at.covariance*at.sizeError) / at.determinant()
		offset := (at.sumVariance*at.sizeError - at.covariance*at.sumError) / at.determinant()
		if slope*at.sumError+offset*at.sizeError < 1e-8 {
			break
		}
		next := r.tilted(at.slope-slope, at.offset-offset, target)
		for part := 0.5; !(next.cost < at.cost) && part > 1e-9; part /= 2 {
			next = r.tilted(at.slope-part*slope, at.offset-part*offset, target)
		}
		at = next
	}
	z := math.Sqrt(-2 * at.cost)
	scaledSlope := at.slope * math.Sqrt(at.determinant()/(r.size*(1-r.size/r.total)))
	return distuv.UnitNormal.CDF(-z - math.Log(scaledSlope/z)/z)
}

// A tilt adds offset + slope × score to the log of the odds of each coin. Scores are in units of the spread.
type tilt struct {
	slope, offset       float64
	cost                float64 // convex, and least where both errors are 0
	sumError, sizeError float64 // the mean sum and size, less those that are wanted

	sumVariance, sizeVariance, covariance float64
}

func (t tilt) determinant() float64 { return t.sumVariance*t.sizeVariance - t.covariance*t.covariance }

func (r *ranking) tilted(slope, offset, target float64) tilt {
	at := tilt{slope: slope, offset: offset, cost: -slope*target - offset*r.size, sumError: -target, sizeError: -r.size}
	share := r.size / r.total
	for _, t := range r.ties {
		score := t.score / r.spread
		heads := share * math.Exp(offset+slope*score)
		both := heads + 1 - share
		mean := t.count * heads / both
		variance := mean * (1 - share) / both
		at.cost += t.count * math.Log(both)
		at.sizeError += mean
		at.sumError += mean * score
		at.sizeVariance += variance
		at.covariance += variance * score
		at.sumVariance += variance * score * score
	}
	return at
}
