package noisy

import (
	"math/bits"
	"slices"
)

// A Gap is a jump of a response over its target, between two places that have no other between them.
type Gap struct {
	Goal         int
	Below, Above Sample
}

// lookForJump returns nil if the leading place may be on every target. Otherwise
// it bisects towards a place that is on the other side, and returns any jump that it comes to.
func (s *search) lookForJump() (*Gap, error) {
	leader := s.leaders()[0]
	for index, goal := range s.Goals {
		if goal.Aim != Hit || !s.misses(leader, index) {
			continue
		}
		bracket := s.narrowestBracket(index)
		if bracket == nil {
			continue
		}
		err := s.bisect(bracket)
		if err != nil || steps(bracket.Below.Place, bracket.Above.Place) > 1 || !s.misses(s.leaders()[0], index) {
			return nil, err
		}
		return bracket, nil
	}
	return nil, nil
}

// misses reports whether a place is believed to be off a goal's target.
func (s *search) misses(c candidate, goal int) bool {
	o := c.outlooks[goal]
	target := s.Goals[goal].Target
	return o.mean-1.5*o.sd > target || o.mean+1.5*o.sd < target
}

// narrowestBracket returns the nearest two places whose own runs put them on either side of a target, if there are two.
func (s *search) narrowestBracket(goal int) (bracket *Gap) {
	sides := map[int][]Sample{}
	for _, sample := range s.tried {
		side := s.Goals[goal].Side(sample.Values[goal])
		sides[side] = append(sides[side], sample)
	}
	for _, below := range sides[-1] {
		for _, above := range sides[1] {
			if bracket == nil || steps(below.Place, above.Place) < steps(bracket.Below.Place, bracket.Above.Place) {
				bracket = &Gap{Goal: goal, Below: below, Above: above}
			}
		}
	}
	return bracket
}

// bisect narrows a bracket until its ends are neighbours, or it can go no further.
func (s *search) bisect(bracket *Gap) error {
	left := s.share(bisectionShare)
	for apart := steps(bracket.Below.Place, bracket.Above.Place); apart > 1; {
		middle := halfway(bracket.Below.Place, bracket.Above.Place)
		runs := left / int64(bits.Len64(uint64(apart-1)))
		if runs == 0 || !s.Allows(middle) {
			return nil
		}
		if err := s.try([]Place{middle}, runs); err != nil {
			return err
		}
		left -= runs
		at, _ := s.find(middle)
		values := s.tried[at].Values[bracket.Goal]
		switch {
		case values.N == 0:
			return nil
		case values.Mean < s.Goals[bracket.Goal].Target:
			bracket.Below = s.tried[at]
		default:
			bracket.Above = s.tried[at]
		}
		apart = steps(bracket.Below.Place, bracket.Above.Place)
	}
	return nil
}

// confirm takes the samples of the check, of which the answer's is the first. It
// reports whether they show the jump, and that the answer misses the target.
func (g *Gap) confirm(goal Goal, check []Sample) bool {
	for _, sample := range check {
		switch {
		case slices.Equal(sample.Place, g.Below.Place):
			g.Below = sample
		case slices.Equal(sample.Place, g.Above.Place):
			g.Above = sample
		}
	}
	side := func(sample Sample) int { return goal.Side(sample.Values[g.Goal]) }
	return side(g.Below) < 0 && side(g.Above) > 0 && side(check[0]) != 0
}
