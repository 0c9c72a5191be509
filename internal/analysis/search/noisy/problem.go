// Package noisy searches a lattice for the place where the means of some noisy
// responses meet their goals. It knows nothing of worlds or files.
//
// A search goes in rounds. After each, it fits a Gaussian process to all that
// it has measured, and tries the places that may be best. Early rounds look
// where little is known, and late ones narrow down. The answer is then measured
// once more, on fresh runs. Those had no part in picking it, so their interval is honest.
package noisy

import (
	"math"

	"frobworld/internal/analysis/stats"
)

// A Place says which value each setting has, counting from 0.
type Place []int64

// An Aim is what is wanted of a response.
type Aim int

// The aims.
const (
	Hit Aim = iota // to be at the target
	Maximize
	Minimize
)

// A Goal is what is wanted of one response.
type Goal struct {
	Aim     Aim
	Target  float64
	IsShare bool // whether every value is 0 or 1
}

// A Problem is what to search for, and how to measure it.
type Problem struct {
	Sizes  []int64 // how many values each setting has
	Goals  []Goal  // any number that aim to hit, or else one alone
	Budget int64   // of runs; at least [LeastBudget]
	Seed   int64

	// Allows reports whether a place can be run at all.
	Allows func(Place) bool
	// Measure does so many new runs at each place, and returns a sample for each. The last call is the check.
	Measure func(places []Place, runs int64, isCheck bool) ([]Sample, error)
}

// LeastBudget returns the fewest runs with which a search over so many settings can say anything.
func LeastBudget(settings int) int64 { return 50 + 50*int64(settings) }

// A Sample is what some runs at one place gave.
type Sample struct {
	Place  Place
	Runs   int64
	Values []stats.Moments // for each goal; a run may have no value, as the dead have no final period
}

// Interval returns the 95% interval of a mean, if the values allow one.
func (g Goal) Interval(values stats.Moments) (stats.Interval, bool) {
	switch {
	case values.N == 0:
		return stats.Interval{}, false
	case g.IsShare:
		return stats.WilsonAround(min(max(values.Mean, 0), 1), float64(values.N)), true
	}
	return values.Interval()
}

// IsEnough reports whether there are enough values to judge their mean.
func IsEnough(values stats.Moments) bool { return values.N >= 5 }

// Side returns 1 if the values show that the mean is above the target, -1 if they
// show that it is below, and 0 if it may be on it. Without an interval, their range decides.
func (g Goal) Side(values stats.Moments) int {
	const slack = 1e-9 // Wilson's interval misses 0 and 1 by a rounding error
	interval, _ := g.Interval(values)
	switch {
	case !IsEnough(values):
		return 0
	case interval.Low > g.Target+slack:
		return 1
	case interval.High < g.Target-slack:
		return -1
	}
	return 0
}

// loss says how far a mean is from what is wanted, in units of scale, if it is uncertain by doubt.
func (g Goal) loss(mean, doubt, scale float64) float64 {
	switch g.Aim {
	case Maximize:
		return (doubt - mean) / scale
	case Minimize:
		return (doubt + mean) / scale
	}
	miss := math.Hypot(mean-g.Target, doubt) / scale
	return miss * miss
}
