package f7

import "math/bits"

// A rankedSet holds numbers below a bound, and finds the nth smallest. Each
// operation takes O(log bound); removal from a sorted slice would make a genome
// full of muscles take quadratic time.
//
// It is a Fenwick tree: counts[i] is the number of members from i-(i&-i) to i-1.
type rankedSet struct {
	counts []int
	size   int
}

func newRankedSet(bound int) rankedSet { return rankedSet{counts: make([]int, bound+1)} }

// insert adds a number that is not a member.
func (s *rankedSet) insert(number int) { s.count(number, +1) }

// remove takes out a member.
func (s *rankedSet) remove(member int) { s.count(member, -1) }

func (s *rankedSet) count(number, change int) {
	s.size += change
	for i := number + 1; i < len(s.counts); i += i & -i {
		s.counts[i] += change
	}
}

// nth returns the member that has n smaller ones.
func (s *rankedSet) nth(n int) int {
	member := 0
	for step := 1 << bits.Len(uint(len(s.counts))); step > 0; step /= 2 {
		if next := member + step; next < len(s.counts) && s.counts[next] <= n {
			member = next
			n -= s.counts[next]
		}
	}
	return member
}
