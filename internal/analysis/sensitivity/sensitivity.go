// Package sensitivity estimates what each factor of an experiment does to a response,
// and ranks the factors. Every point of the experiment has the same seeds, and each
// method allows for that. The package knows only numbers, and nothing of worlds or plans.
package sensitivity

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"frobworld/internal/analysis/stats"
)

// A Table has a row for each point and a column for each seed. It has NaN where a run gave no value.
type Table [][]float64

// An Effect is a difference between means of the response.
type Effect struct {
	Size float64 // NaN if there is nothing to compare
	stats.Interval
	HasInterval bool
	P           float64 // of the test that there is no difference; NaN if none could be made
}

// Unknown returns the effect of which nothing can be said.
func Unknown() Effect { return Effect{Size: math.NaN(), P: math.NaN()} }

// IsKnown reports whether the effect has a size.
func (e Effect) IsKnown() bool { return !math.IsNaN(e.Size) }

// IsFinding reports whether the effect is beyond chance. Call [Correct] first.
func (e Effect) IsFinding() bool { return e.P < stats.Alpha }

// studentEffect gives an estimate the interval and the test of Student's distribution.
func studentEffect(size, variance, freedom float64) Effect {
	student := distuv.StudentsT{Sigma: math.Sqrt(variance), Nu: freedom}
	half := student.Quantile(1 - stats.Alpha/2)
	return Effect{
		Size:        size,
		Interval:    stats.Interval{Low: size - half, High: size + half},
		HasInterval: true,
		P:           2 * student.CDF(-math.Abs(size)),
	}
}

// Correct adjusts the p of each effect for all that were tested, by Holm's method. It returns how many were.
func Correct(effects []*Effect) int {
	tested := slices.DeleteFunc(slices.Clone(effects), func(e *Effect) bool { return math.IsNaN(e.P) })
	var ps []float64
	for _, e := range tested {
		ps = append(ps, e.P)
	}
	for i, p := range stats.Holm(ps) {
		tested[i].P = p
	}
	return len(tested)
}

// Compare orders two effects for a ranking. Findings come first, then the others that have
// an interval, and then those that rest on too few runs. Within each class the larger comes first.
func Compare(a, b Effect) int {
	return cmp.Or(cmp.Compare(a.class(), b.class()), cmp.Compare(math.Abs(b.Size), math.Abs(a.Size)))
}

func (e Effect) class() int {
	switch {
	case e.IsFinding():
		return 0
	case e.HasInterval:
		return 1
	case e.IsKnown():
		return 2
	}
	return 3
}

// Moments sums up the values that are not NaN.
func Moments(values []float64) (m stats.Moments) {
	for _, value := range values {
		if !math.IsNaN(value) {
			m.Add(value)
		}
	}
	return m
}

// isNegligible reports whether a variance is only the rounding error in values of the given size.
func isNegligible(variance, scale float64) bool { return math.Sqrt(variance) <= 1e-11*scale }

func scaleOf(m stats.Moments) float64 { return max(math.Abs(m.Min), math.Abs(m.Max)) }
