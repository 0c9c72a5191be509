package plan

import (
	"crypto/sha256"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"frobworld/internal/text/problem"
	"frobworld/params"
)

// sampleSeed chooses the points of every sample. The seeds of
// the runs play no part in that, so they may be drawn at random.
const sampleSeed = 1

// NewSample returns a Latin hypercube of the given size. It cuts the values of each entry into as
// many equal strata as there are points, draws one value from each, and deals them out at random.
// It uses only whole numbers and a generator that is fixed by a standard, so every platform gets the same points.
func NewSample(preset *params.Preset, entries []Entry, size int) ([]Axis, Layout, error) {
	layout := Layout{Kind: Sample, At: make([][]int, size)}
	pools, err := Pools(preset, entries)
	if err != nil {
		return nil, Layout{}, err
	}
	for _, p := range pools {
		layout.Asked = append(layout.Asked, p.Asked)
	}
	if err := checkSampleSize(pools, size); err != nil {
		return nil, Layout{}, err
	}
	var axes []Axis
	for _, p := range pools {
		drawn := p.draw(size)
		distinct := slices.Compact(slices.Sorted(slices.Values(drawn)))
		for _, index := range distinct {
			label, value := p.Value(index)
			p.Axis.Labels = append(p.Axis.Labels, label)
			p.Axis.Values = append(p.Axis.Values, value)
		}
		for point, index := range drawn {
			at, _ := slices.BinarySearch(distinct, index)
			layout.At[point] = append(layout.At[point], at)
		}
		axes = append(axes, p.Axis)
	}
	return axes, layout, nil
}

// checkSampleSize refuses a sample that could rank nothing, and one that a grid would beat.
func checkSampleSize(pools []Pool, size int) error {
	// A ranking compares the thirds of a range, or the values of any other setting. It
	// needs two points in each, and three more points than it has differences to estimate.
	unknowns := 1
	least := 0
	combinations := uint64(1)
	for _, p := range pools {
		levels := p.Size
		if p.Axis.Numeric {
			levels = min(levels, 3)
		}
		unknowns += int(levels) - 1
		least = max(least, 2*int(levels), unknowns+3)
		combinations = min(combinations*min(p.Size, MaxPoints+1), MaxPoints+1)
	}
	switch {
	case combinations < uint64(max(size, least)):
		const message = "these values have only %d combinations, too few to sample; " +
			"leave out --sample to run them all, or give wider ranges"
		return problem.Errorf("", message, combinations)
	case size < least:
		const message = "a sample of %d is too small to tell what these settings do; " +
			"give --sample %d at the very least, or better %d"
		return problem.Errorf("", message, size, least, min(10*unknowns, int(combinations), MaxPoints))
	}
	return nil
}

// draw returns the index of each point's value. The name is part of the
// generator's key, so a setting keeps its values when others are added.
func (p *Pool) draw(points int) []uint64 {
	source := rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, sampleSeed, " ", p.Axis.Name)))
	below := func(n uint64) uint64 {
		scaled, _ := bits.Mul64(source.Uint64(), n)
		return scaled
	}
	start := func(stratum int) uint64 {
		high, low := bits.Mul64(uint64(stratum), p.Size)
		index, _ := bits.Div64(high, low, uint64(points))
		return index
	}
	drawn := make([]uint64, points)
	for stratum := range drawn {
		drawn[stratum] = start(stratum) + below(start(stratum+1)-start(stratum))
		other := below(uint64(stratum + 1))
		drawn[stratum], drawn[other] = drawn[other], drawn[stratum]
	}
	return drawn
}
