package noisy

import (
	"cmp"
	"math"
	"slices"

	"frobworld/internal/analysis/stats"
)

// A belief is what the runs so far say about one response, anywhere on the lattice.
type belief struct {
	Goal
	mean     *surface
	presence *surface // the share of runs that have a value; nil while all have had one
	scale    float64  // what counts as a large miss, so that several goals can be added up
}

// An outlook is a belief about one place.
type outlook struct {
	guess
	presence float64
}

// update takes in the samples of the goal with the given index.
func (b *belief) update(space lattice, samples []Sample, goal int) {
	var measured []stats.Moments
	for _, sample := range samples {
		if sample.Values[goal].N > 0 {
			measured = append(measured, sample.Values[goal])
		}
	}
	var means, presences []reading
	var isPatchy bool
	for _, sample := range samples {
		values := sample.Values[goal]
		position := space.position(sample.Place)
		runs := float64(sample.Runs)
		presences = append(presences, reading{position, float64(values.N) / runs, 0.2 / runs})
		isPatchy = isPatchy || values.N < sample.Runs
		if values.N > 0 {
			means = append(means, reading{position, values.Mean, varianceOfMean(values, b.usualVariance(measured, values.Mean))})
		}
	}
	if isPatchy && b.presence == nil {
		b.presence = newSurface(len(space))
	}
	if isPatchy {
		b.presence.fit(presences)
	}
	if means != nil {
		b.mean.fit(means)
		b.scale = b.scaleOf(measured)
	}
}

// scaleOf returns the standard deviation between runs where the goal is met, but not less than a little of the whole spread.
func (b *belief) scaleOf(measured []stats.Moments) float64 {
	if b.Aim != Hit {
		return b.mean.unit
	}
	return max(math.Sqrt(b.usualVariance(measured, b.Target)), b.mean.unit/100)
}

// usualVariance returns the variance between the runs of one place, among the places whose
// means are nearest to the given one. A large population varies more than a small one. It is never 0.
func (b *belief) usualVariance(measured []stats.Moments, mean float64) float64 {
	if b.IsShare {
		return 0.2 // a few runs that all end alike do not show that the next will
	}
	const enough = 20
	nearest := slices.SortedStableFunc(slices.Values(measured), func(x, y stats.Moments) int {
		return cmp.Compare(math.Abs(x.Mean-mean), math.Abs(y.Mean-mean))
	})
	var squares, freedom float64
	for _, values := range nearest {
		if freedom < enough {
			squares += values.Squares()
			freedom += float64(values.N - 1)
		}
	}
	return max(squares/max(freedom, 1), 1e-12)
}

// varianceOfMean leans on the variance that is usual, since a few runs say little about their own.
func varianceOfMean(values stats.Moments, usual float64) float64 {
	const borrowedRuns = 6
	runs := float64(values.N)
	return (values.Squares() + borrowedRuns*usual) / (runs - 1 + borrowedRuns) / runs
}

func (b *belief) about(position []float64) outlook {
	o := outlook{presence: 1}
	if b.mean.readings != nil {
		o.guess = b.mean.guess(position)
	}
	if b.presence != nil {
		o.presence = min(max(b.presence.guess(position).mean, 0), 1)
	}
	return o
}

// loss rates a place; less is better. Luck is by how many standard deviations the
// guess is supposed to be off. Caution, from 0 to 1, is how much its uncertainty counts against it.
func (b *belief) loss(o outlook, luck, caution float64, checkRuns int64) float64 {
	switch b.Aim {
	case Maximize:
		luck = math.Abs(luck)
	case Minimize:
		luck = -math.Abs(luck)
	}
	loss := b.Goal.loss(o.mean+luck*o.sd, caution*o.sd, b.scale)

	// An answer is of no use if too few runs of the check would have a value.
	const fewest = 15
	wanted := min(max(fewest/float64(checkRuns), 0.1), 0.5)
	return loss + 100*max(1-o.presence/wanted, 0)
}
