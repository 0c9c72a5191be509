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

// KaplanMeier returns the survival curve: a step at day 0, and one for each day on
// which the share or its interval changes. The intervals are Greenwood's, on the
// log-log scale. That has no width while all or none are alive, so there they are Wilson's.
func KaplanMeier(lifetimes []Lifetime) []Step {
	sorted := slices.SortedFunc(slices.Values(lifetimes), func(a, b Lifetime) int { return cmp.Compare(a.Days, b.Days) })
	allAlive := func(day int64) Step { return Step{day, 1, WilsonAround(1, float64(len(sorted)))} }
	curve := []Step{allAlive(0)}
	share := 1.0
	greenwood := 0.0
	for len(sorted) > 0 {
		day := sorted[0].Days
		atRisk := float64(len(sorted))
		deaths := 0.0
		for len(sorted) > 0 && sorted[0].Days == day {
			if !sorted[0].Censored {
				deaths++
			}
			sorted = sorted[1:]
		}
		if deaths == 0 {
			if share == 1 && len(sorted) > 0 {
				curve = append(curve, allAlive(day))
			}
			continue
		}
		effectiveSize := atRisk / share // Peto's; it is the number of runs if none was stopped
		share *= 1 - deaths/atRisk
		step := Step{Day: day, Share: share, Interval: WilsonAround(0, effectiveSize)}
		if share > 0 {
			greenwood += deaths / (atRisk * (atRisk - deaths))
			spread := math.Exp(z95 * math.Sqrt(greenwood) / -math.Log(share))
			step.Interval = Interval{math.Pow(share, spread), math.Pow(share, 1/spread)}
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
