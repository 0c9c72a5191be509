// Package seeds decides which seeds a batch runs: those of a file, a range, or a
// sequence derived from a first seed.
package seeds

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/number"
)

// MaxRuns is the limit on the runs in one plan.
const MaxRuns = 1_000_000_000

// generated is the number of seeds that we may generate: 1 to 2^31-1. A
// spreadsheet keeps those whole.
const generated = 1<<31 - 1

// A Sequence is a list of seeds, which it need not hold in memory.
type Sequence struct {
	Kind  Kind
	First int64   // of a Derived sequence or a Range
	Count int64   // the number of seeds
	List  []int64 // of a Listed sequence
}

// Kind is how a sequence is made.
type Kind int

// The kinds of sequence.
const (
	Derived Kind = iota // First, then a permutation that First keys
	Range               // First, First+1, and so on
	Listed
)

// Draw returns a seed that differs from call to call.
func Draw() int64 { return 1 + rand.Int64N(generated) }

// At returns the seed of run i.
func (s Sequence) At(i int64) int64 {
	switch {
	case s.Kind == Listed:
		return s.List[i]
	case s.Kind == Range || i == 0:
		return s.First + i
	}
	if seed := permute(s.First, i); seed != s.First {
		return seed
	}
	return permute(s.First, 0) // the one value that no other run takes
}

// permute maps 0 to 2^31-2 one to one onto 1 to 2^31-1. Hashing instead would
// repeat a seed at around 55,000 runs. Each step of a round can be undone in 31 bits.
func permute(key, i int64) int64 {
	var keys engine.Rand
	for x := uint64(i + 1); ; {
		keys.Seed(key)
		for range 4 {
			x = (x + uint64(keys.Below(generated))) * 0x2c1b3c6d & generated
			x ^= x >> 15
		}
		if x != 0 { // otherwise follow the cycle one step further
			return int64(x)
		}
	}
}

var errZero = errors.New("0 is not a seed, since it ends a list of seeds; use any other whole number")

// ParseSeed reads one seed.
func ParseSeed(text string) (int64, error) {
	seed, err := number.Int(strings.TrimSpace(text))
	if err == nil && seed == 0 {
		err = errZero
	}
	return seed, err
}

// ParseRange reads LO:HI, which includes both ends.
func ParseRange(text string) (Sequence, error) {
	from, to, ok := strings.Cut(text, ":")
	if !ok {
		return Sequence{}, errors.New("write the first and last seed with a colon between them, as in 1:200")
	}
	low, err := ParseSeed(from)
	if err != nil {
		return Sequence{}, err
	}
	high, err := ParseSeed(to)
	switch {
	case err != nil:
		return Sequence{}, err
	case high < low:
		return Sequence{}, fmt.Errorf("the range runs backwards; write %d:%d", high, low)
	case low < 0 && high > 0:
		return Sequence{}, errors.New("the range includes 0, which is not a seed; keep it on one side of 0")
	case high-low >= MaxRuns:
		return Sequence{}, fmt.Errorf("the range is over the limit of %d runs; shorten it", MaxRuns)
	}
	return Sequence{Kind: Range, First: low, Count: high - low + 1}, nil
}

// repeats returns how many entries of list repeat another, and one of them.
func repeats(list []int64) (count, example int64) {
	sorted := slices.Clone(list)
	slices.Sort(sorted)
	for i := len(sorted) - 1; i > 0; i-- {
		if sorted[i] == sorted[i-1] {
			count++
			example = sorted[i]
		}
	}
	return count, example
}
