package stats

import (
	"cmp"
	"math"
	"slices"
)

// A Lifetime is how long one run lasted.
type Lifetime struct {
	Days     int64
	Censored bool // it was stopped, rather than dying out
}

// A Step is the share still alive from a day on.
type Step struct {
	Day   int64
	Share float64
	Interval
}

// KaplanMeier returns the survival curve: a step at day 0, and one for each day
// of a death. The intervals are Greenwood's, on the log-log scale.
func KaplanMeier(lifetimes []Lifetime) []Step {
	sorted := slices.SortedFunc(slices.Values(lifetimes), func(a, b Lifetime) int { return cmp.Compare(a.Days, b.Days) })
	curve, share, greenwood := []Step{{0, 1, Interval{1, 1}}}, 1.0, 0.0
	for len(sorted) > 0 {
		day, atRisk, deaths := sorted[0].Days, float64(len(sorted)), 0.0
		for ; len(sorted) > 0 && sorted[0].Days == day; sorted = sorted[1:] {
			if !sorted[0].Censored {
				deaths++
			}
		}
		if deaths == 0 {
			continue
		}
		step := Step{Day: day}
		if share *= 1 - deaths/atRisk; share > 0 {
			greenwood += deaths / (atRisk * (atRisk - deaths))
			spread := math.Exp(z95 * math.Sqrt(greenwood) / -math.Log(share))
			step.Share, step.Interval = share, Interval{math.Pow(share, spread), math.Pow(share, 1/spread)}
		}
		curve = append(curve, step)
	}
	return curve
}

// Median returns the first day by which half have died, if there is one.
func Median(curve []Step) (day int64, ok bool) {
	for _, step := range curve {
		if step.Share <= 0.5+1e-12 {
			return step.Day, true
		}
	}
	return 0, false
}
