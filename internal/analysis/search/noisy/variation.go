package noisy

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"frobworld/internal/analysis/stats"
)

// A variation asks whether a response differs between places at all, by an analysis of variance.
//
// It compares only places of the same round. They were chosen before that round's runs were done, so the choice cannot
// flatter the test. They may also share their seeds, which makes them more alike and the test more cautious.
type variation struct {
	total  sumOfSquares // of the values about the means of their rounds
	places sumOfSquares // the part of that which lies between places

	// Late rounds try places that are much alike, which waters down a test of all the places.
	// So each setting is also tested for a slope, and for a peak or a trough.
	shapes []shape
}

type sumOfSquares struct{ sum, freedom float64 }

// A shape is a regression of the response on some function of the position.
type shape struct {
	of                func(position []float64) float64
	squares, products float64
}

func newVariation(settings int) *variation {
	v := &variation{}
	for i := range settings {
		slope := func(position []float64) float64 { return position[i] }
		peak := func(position []float64) float64 { return math.Abs(position[i] - 0.5) }
		v.shapes = append(v.shapes, shape{of: slope}, shape{of: peak})
	}
	return v
}

// add takes in one round's samples of the goal with the given index.
func (v *variation) add(space lattice, round []Sample, goal int) {
	round = slices.DeleteFunc(slices.Clone(round), func(sample Sample) bool { return sample.Values[goal].N == 0 })
	if len(round) < 2 {
		return
	}
	var whole stats.Moments
	for _, sample := range round {
		whole.Merge(sample.Values[goal])
	}
	v.total.sum += whole.Squares()
	v.total.freedom += float64(whole.N - 1)
	v.places.freedom += float64(len(round) - 1)
	for _, sample := range round {
		values := sample.Values[goal]
		above := values.Mean - whole.Mean
		v.places.sum += float64(values.N) * above * above
	}
	for i := range v.shapes {
		v.shapes[i].add(space, round, goal, whole)
	}
}

func (s *shape) add(space lattice, round []Sample, goal int, whole stats.Moments) {
	var centre float64
	for _, sample := range round {
		centre += s.of(space.position(sample.Place)) * float64(sample.Values[goal].N) / float64(whole.N)
	}
	for _, sample := range round {
		values := sample.Values[goal]
		along := s.of(space.position(sample.Place)) - centre
		s.squares += float64(values.N) * along * along
		s.products += float64(values.N) * along * (values.Mean - whole.Mean)
	}
}

// p returns the least p of its tests, with Bonferroni's correction.
func (v *variation) p() float64 {
	least := v.fTest(v.places)
	for _, s := range v.shapes {
		const roundingError = 1e-20
		if s.squares > roundingError {
			least = min(least, v.fTest(sumOfSquares{sum: s.products * s.products / s.squares, freedom: 1}))
		}
	}
	return least * float64(1+len(v.shapes))
}

// fTest returns the chance that noise alone would explain so large a part of the total.
func (v *variation) fTest(part sumOfSquares) float64 {
	rest := sumOfSquares{sum: v.total.sum - part.sum, freedom: v.total.freedom - part.freedom}
	switch {
	case part.sum == 0 || rest.freedom <= 0:
		return 1
	case rest.sum <= 0: // there is no noise
		return 0
	}
	ratio := (part.sum / part.freedom) / (rest.sum / rest.freedom)
	return distuv.F{D1: part.freedom, D2: rest.freedom}.Survival(ratio)
}

// isFlat reports whether no response was shown to differ between places. The goals share the chance of a false alarm.
func (s *search) isFlat() bool {
	level := stats.Alpha / float64(len(s.variations))
	return !slices.ContainsFunc(s.variations, func(v *variation) bool { return v.p() < level })
}
