package stats

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// An Observation is what one run gave, in an experiment whose groups share their seeds.
type Observation struct {
	Seed    int64
	Group   int // from 0; the groups are what is compared
	Stratum int // the run's other settings, whose effect is not in question
	Value   float64
}

// mostBlocks bounds the time that a test takes. Further seeds join earlier blocks.
const mostBlocks = 64

// GroupsDiffer returns the p of one test of whether all groups have the same
// mean within each stratum. A seed may lack a value in any group.
//
// Each seed gives its evidence: how far above or below the rest it puts each
// group. If the groups do not differ, one seed's evidence is as likely to oppose
// another's as to agree with it. So the test measures how well the seeds agree,
// and again with the evidence of random seeds turned upside down.
//
// A seed is turned whole, so its runs may be correlated in any way. Shuffling
// them among the groups would fail where some groups are more alike than others,
// as when rounding makes two settings the same. With n seeds, p is at least about 2/2^n.
func GroupsDiffer(observations []Observation) float64 {
	blocks := evidenceOf(observations)
	agreement := make([][]float64, len(blocks)) // of each block with each earlier one
	var scale float64
	for i, block := range blocks {
		for _, earlier := range blocks[:i] {
			agreement[i] = append(agreement[i], dot(block, earlier))
		}
		scale += dot(block, block)
	}
	// Turning some blocks changes the sign of just those pairs in which one block
	// is turned. The total agreement is no less if those pairs add up to no more than 0.
	return sampledP(func(chance *rand.Rand) bool {
		turned := chance.Uint64()
		var lost float64
		for i, row := range agreement {
			opposite := turned // has a bit for each block that is turned if this one is not, or the reverse
			if turned>>i&1 == 1 {
				opposite = ^turned
			}
			for earlier := opposite & (1<<i - 1); earlier != 0; earlier &= earlier - 1 {
				lost += row[bits.TrailingZeros64(earlier)]
			}
		}
		return lost <= 1e-9*scale // a tie counts, whatever the rounding
	})
}

// evidenceOf returns, for each block and each group, how far its values lie
// above the mean of their own block and stratum. That takes out a seed's luck.
func evidenceOf(observations []Observation) [][]float64 {
	blockOf, count := blocksOf(observations)
	type key struct{ block, stratum int }
	peers := map[key]Moments{}
	groups := 0
	for _, o := range observations {
		at := key{blockOf[o.Seed], o.Stratum}
		moments := peers[at]
		moments.Add(o.Value)
		peers[at] = moments
		groups = max(groups, o.Group+1)
	}
	sizes := make([]float64, groups)
	for _, o := range observations {
		sizes[o.Group]++
	}
	blocks := make([][]float64, count)
	for i := range blocks {
		blocks[i] = make([]float64, groups)
	}
	for _, o := range observations {
		block := blockOf[o.Seed]
		above := o.Value - peers[key{block, o.Stratum}].Mean
		blocks[block][o.Group] += above / math.Sqrt(sizes[o.Group]) // so that a large group does not drown out the rest
	}
	return blocks
}

// blocksOf gives each seed a block, as a rule its own. A seed that has values in
// only one group compares nothing, so the next seeds join it until there are two groups.
func blocksOf(observations []Observation) (blockOf map[int64]int, count int) {
	bySeed := slices.Clone(observations)
	slices.SortFunc(bySeed, func(a, b Observation) int { return cmp.Compare(a.Seed, b.Seed) })
	blockOf = map[int64]int{}
	var firstGroup int // of the present block
	isComplete := true
	for i, o := range bySeed {
		if isComplete && (i == 0 || o.Seed != bySeed[i-1].Seed) {
			count++
			firstGroup = o.Group
			isComplete = false
		}
		blockOf[o.Seed] = (count - 1) % mostBlocks
		isComplete = isComplete || o.Group != firstGroup
	}
	return blockOf, min(count, mostBlocks)
}

// dot gives the same bits on every processor, as gonum's does not.
func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i]) // the conversion forbids a fused multiplication and addition
	}
	return sum
}
