package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// FindLoop looks for a cycle that two series go round together, one after the other, as prey and
// predators do. Unlike [FindCycle] it does not need turns of an even length. The range is the second's.
//
// Each series is either high or low, which gives four states, and each change is a quarter turn one
// way or the other. Chance goes both ways alike. A loop needs three net turns, and few steps back.
func FindLoop(first, second []float64) (Cycle, bool) {
	const leastShare = 0.75 // of the steps, that are not undone
	from := len(first) / 10
	if len(first)-from < fewestTurns*shortestPeriod || floats.HasNaN(first[from:]) || floats.HasNaN(second[from:]) {
		return Cycle{}, false
	}
	xs := sides(first[from:])
	ys := sides(second[from:])
	var net, steps, began, ended int
	for i := 1; i < len(xs); i++ {
		if xs[i-1] == 0 || ys[i-1] == 0 || xs[i] == xs[i-1] && ys[i] == ys[i-1] {
			continue
		}
		if steps == 0 {
			began = i
		}
		ended = i
		steps++
		net += (xs[i-1]*ys[i] - ys[i-1]*xs[i]) / 2 // 0 if both change at once
	}
	quarters := math.Abs(float64(net))
	if quarters < 4*fewestTurns || quarters < leastShare*float64(steps) {
		return Cycle{}, false
	}
	cycle := Cycle{Period: 4 * float64(ended-began) / (quarters - 1), From: from}
	cycle.Low, cycle.High = cycle.RangeOf(second)
	return cycle, true
}

// sides returns 1 where a series was last well above its trend, -1 where it was last well below, and 0 until then.
func sides(series []float64) []int {
	wave := withoutTrend(evenSwings(series))
	margin := 0.4 * stat.StdDev(wave, nil)
	sides := make([]int, len(wave))
	side := 0
	for i, value := range wave {
		if value > margin {
			side = 1
		} else if value < -margin {
			side = -1
		}
		sides[i] = side
	}
	return sides
}
