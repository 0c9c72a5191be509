package engine

import (
	"math/bits"
	"math/rand/v2"

	"frobworld/params"
)

// Rand is a run's generator: the PCG of math/rand/v2, with a fixed way to seed
// it and to draw from it. Its output will never change.
type Rand struct{ pcg rand.PCG }

// Seed starts the generator from the first two outputs of SplitMix64.
func (r *Rand) Seed(seed int64) {
	state := uint64(seed)
	next := func() uint64 {
		state += 0x9e3779b97f4a7c15
		z := (state ^ state>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return z ^ z>>31
	}
	first := next()
	r.pcg.Seed(first, next())
}

// Below returns a number from 0 to n-1. It uses exactly one output, even when n
// is 1, so it is biased by up to n in 2^64.
func (r *Rand) Below(n int) int {
	high, _ := bits.Mul64(r.pcg.Uint64(), uint64(n))
	return int(high)
}

// Chance reports true with a probability that is a [params.Decimal]. It always uses one output.
func (r *Rand) Chance(probability int64) bool { return int64(r.Below(params.One)) < probability }

// AppendBinary appends the generator's state to dst. It never fails.
func (r *Rand) AppendBinary(dst []byte) ([]byte, error) { return r.pcg.AppendBinary(dst) }

// UnmarshalBinary restores what AppendBinary wrote.
func (r *Rand) UnmarshalBinary(state []byte) error { return r.pcg.UnmarshalBinary(state) }
