package compare

import (
	"math"
	"slices"
	"sort"

	"frobworld/internal/analysis/stats"
)

// A basis is what the power of a test depends on.
type basis struct {
	reference, sample float64 // how many values each side has
	isShare           bool
	sd                float64 // of the values, on the side where they vary more
	lastDigit         float64 // the value of their last printed digit, if one side has fewer than the other
}

// unseen returns the largest difference that the test might miss at the level
// alpha, if the sample and the reference had the given multiples of their runs.
func (m Measure) unseen(moreReference, moreSample, alpha float64) float64 {
	a := m.basis.reference * moreReference
	b := m.basis.sample * moreSample
	if m.basis.isShare {
		return 100 * stats.UnseenShare(m.Reference/100, a, b, alpha)
	}
	return m.basis.sd * stats.UnseenShift(a, b, alpha)
}

// weighPower finds how large a difference could have gone unseen by tests at
// the level alpha, and how many runs would show one of half that size.
func (c *Comparison) weighPower(alpha float64) {
	const mostRuns = 100 * maxRows
	var main []Measure
	for _, m := range c.tested() {
		// Where most runs survive, lifetimes do not shift as a whole, and survival says it better.
		if m.Name == "cut off" || m.Name == "lifetime" && !c.mostDie {
			continue
		}
		unseen := m.unseen(1, 1, alpha)
		if !isNumber(unseen) || unseen == 0 {
			continue
		}
		m.Unseen = unseen + m.basis.lastDigit/2 // the doubt between rounding and cutting
		if m.Main {
			main = append(main, *m)
		}
	}
	if main == nil {
		return
	}
	runs := sort.Search(mostRuns, func(runs int) bool {
		moreSample := float64(runs+1) / float64(len(c.Sample.Runs))
		moreReference := max(float64(runs+1)/float64(len(c.Reference.Runs)), 1)
		return !slices.ContainsFunc(main, func(m Measure) bool {
			return m.unseen(moreReference, moreSample, alpha) > m.unseen(1, 1, alpha)/2
		})
	})
	c.RunsNeeded = roundUp(max(runs+1, enoughRuns))
}

// roundUp rounds a count up to two significant digits.
func roundUp(n int) int64 {
	step := max(math.Pow10(int(math.Log10(float64(n)))-1), 1)
	return int64(math.Ceil(float64(n)/step) * step)
}
