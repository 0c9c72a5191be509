package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// sampledP returns the p of a test by random rearrangements of its data. The
// function makes one, and reports whether it is at least as extreme as the data.
//
// It stops early once p is plainly large, by Besag and Clifford's rule, which
// keeps the test valid. The least p is 1 in 100,000. The generator's seed is
// fixed, so the same data always give the same p.
func sampledP(isAsExtreme func(*rand.Rand) bool) float64 {
	const mostDraws, enoughHits = 99_999, 100
	chance := rand.New(rand.NewPCG(1, 2))
	hits := 0
	for draws := 1; draws <= mostDraws; draws++ {
		if isAsExtreme(chance) {
			hits++
		}
		if hits == enoughHits {
			return float64(hits) / float64(draws)
		}
	}
	return float64(hits+1) / (mostDraws + 1)
}

// RankSum returns the two-sided p of the rank-sum test (Mann and Whitney's), by
// dealing the pooled values out again at random. That holds for any ties and sizes.
//
// A deal draws only the values outside the largest tie. Where it would draw
// hundreds, their sum is as good as normal, so the time is at most that of a
// sort and a fixed amount more.
func RankSum(a, b []float64) float64 {
	const manyDrawn = 200
	if len(a) > len(b) {
		a, b = b, a
	}
	r := rank(a, b)
	size := int64(len(a))
	total := int64(len(a) + len(b))
	others := int64(len(r.others))
	if size == 0 || others == 0 {
		return 1
	}
	if size*others/total >= manyDrawn {
		variance := r.squares * float64(size) * float64(total-size) / float64(total) / float64(total-1)
		return 2 * distuv.UnitNormal.Survival(math.Abs(float64(r.sum))/math.Sqrt(variance))
	}

	weights := make([]float64, min(size, others)+1)
	for k := max(0, size+others-total); k < int64(len(weights)); k++ {
		weights[k] = math.Exp(logHypergeometric(k, size, others, total))
	}
	howManyOthers := distuv.NewCategorical(weights, rand.NewPCG(3, 4))
	return sampledP(func(chance *rand.Rand) bool {
		drawn := int(howManyOthers.Rand())
		sum := (size - int64(drawn)) * r.commonest
		for i := range drawn {
			j := i + chance.IntN(len(r.others)-i)
			r.others[i], r.others[j] = r.others[j], r.others[i]
			sum += r.others[i]
		}
		return max(sum, -sum) >= max(r.sum, -r.sum)
	})
}

// A ranking scores each value of two samples by how many values lie below it,
// less how many lie above. Ties get equal scores, and all the scores add up to 0.
type ranking struct {
	sum       int64   // of the first sample's scores
	squares   float64 // the sum of the squares of all the scores
	commonest int64   // the score of the largest tie
	others    []int64 // the scores of the values outside that tie
}

func rank(a, b []float64) (r ranking) {
	a = slices.Sorted(slices.Values(a))
	pooled := slices.Concat(a, b)
	slices.Sort(pooled)
	scores := make([]int64, len(pooled))
	var largestStart, largestEnd int
	for start := 0; start < len(pooled); {
		end := start + 1
		for end < len(pooled) && pooled[end] == pooled[start] {
			end++
		}
		score := int64(start - (len(pooled) - end))
		for i := start; i < end; i++ {
			scores[i] = score
			r.squares += float64(score * score)
		}
		for len(a) > 0 && a[0] == pooled[start] {
			r.sum += score
			a = a[1:]
		}
		if end-start > largestEnd-largestStart {
			largestStart, largestEnd = start, end
			r.commonest = score
		}
		start = end
	}
	r.others = slices.Delete(scores, largestStart, largestEnd)
	return r
}
