package noisy

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
)

// How the budget is shared out, in percent. The check has the rest, and whatever the others leave.
const (
	openingShare   = 12 // spread evenly over the lattice
	roundsShare    = 56
	bisectionShare = 12 // used only if the answer is seen to miss a target
)

// rounds is how many follow the opening one. A larger budget makes them larger, and no more.
const rounds = 14

// ErrNowhere says that none of the places that were drawn is allowed.
var ErrNowhere = errors.New("no place in the ranges is allowed")

// A Result is the outcome of a search.
type Result struct {
	Answer Sample   // of the check alone
	Gap    *Gap     // nil unless the check shows one
	Tried  []Sample // before the check, in the order of their places
	IsFlat bool     // whether no response was shown to differ between places
}

type search struct {
	Problem
	space      lattice
	random     *rand.Rand
	beliefs    []belief     // for each goal
	variations []*variation // for each goal
	tried      []Sample
	spent      int64
}

// Solve searches, and checks its answer. The same problem and the same measurements give the same result.
func Solve(problem Problem) (*Result, error) {
	s := &search{Problem: problem, space: problem.Sizes, random: rand.New(rand.NewPCG(uint64(problem.Seed), 0))}
	for _, goal := range problem.Goals {
		s.beliefs = append(s.beliefs, belief{Goal: goal, mean: newSurface(len(s.space)), scale: 1})
		s.variations = append(s.variations, newVariation(len(s.space)))
	}
	if err := s.open(); err != nil {
		return nil, err
	}
	for round := range rounds {
		runs := (s.share(openingShare+roundsShare) - s.spent) / int64(rounds-round)
		if err := s.try(s.pick(float64(round)/(rounds-1), runs), runs); err != nil {
			return nil, err
		}
	}
	jump, err := s.lookForJump()
	if err != nil {
		return nil, err
	}
	return s.check(jump)
}

func (s *search) share(percent int64) int64 { return s.Budget * percent / 100 }

func (s *search) checkRuns() int64 { return s.share(100 - openingShare - roundsShare - bisectionShare) }

// open tries places all over the lattice, with at least two runs at each.
func (s *search) open() error {
	const mostDraws = 20 // where many places are not allowed
	runs := s.share(openingShare)
	count := min(5+10*len(s.space), int(runs/2), 100)
	var places []Place
	for draw := 0; draw < mostDraws && 2*len(places) < count; draw++ {
		for _, place := range s.space.spread(count, s.random) {
			if len(places) < count && !contains(places, place) && s.Allows(place) {
				places = append(places, place)
			}
		}
	}
	if places == nil {
		return ErrNowhere
	}
	return s.try(places, runs)
}

// try shares some runs among the places, and learns from them.
func (s *search) try(places []Place, runs int64) error {
	each := runs / int64(len(places))
	samples, err := s.Measure(places, each, false)
	if err != nil {
		return err
	}
	s.spent += each * int64(len(places))
	for goal, v := range s.variations {
		v.add(s.space, samples, goal)
	}
	for _, sample := range samples {
		s.remember(sample)
	}
	for goal := range s.beliefs {
		s.beliefs[goal].update(s.space, s.tried, goal)
	}
	return nil
}

func (s *search) find(place Place) (at int, isTried bool) {
	return slices.BinarySearchFunc(s.tried, place, func(sample Sample, place Place) int { return slices.Compare(sample.Place, place) })
}

func (s *search) remember(sample Sample) {
	at, isTried := s.find(sample.Place)
	if !isTried {
		s.tried = slices.Insert(s.tried, at, sample)
		return
	}
	s.tried[at].Runs += sample.Runs
	for goal, values := range sample.Values {
		s.tried[at].Values[goal].Merge(values)
	}
}

// A candidate is a place, with what is believed of it for each goal.
type candidate struct {
	place    Place
	outlooks []outlook
}

func (s *search) consider(place Place) candidate {
	c := candidate{place: place}
	for goal := range s.beliefs {
		c.outlooks = append(c.outlooks, s.beliefs[goal].about(s.space.position(place)))
	}
	return c
}

// sort puts the best candidates first, given a luck for each goal. See [belief.loss].
func (s *search) sort(candidates []candidate, lucks []float64, caution float64) {
	loss := func(c candidate) (sum float64) {
		for goal, o := range c.outlooks {
			sum += s.beliefs[goal].loss(o, lucks[goal], caution, s.checkRuns())
		}
		return sum
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(loss(a), loss(b)) })
}

// leaders returns the places that have been tried, with the safest answer first.
func (s *search) leaders() []candidate {
	var candidates []candidate
	for _, sample := range s.tried {
		candidates = append(candidates, s.consider(sample.Place))
	}
	s.sort(candidates, make([]float64, len(s.Goals)), 1)
	return candidates
}

// pick chooses where a round spends its runs. Each place is the best under some luck.
// As progress goes from 0 to 1, they become fewer, the luck smaller and the caution greater.
func (s *search) pick(progress float64, runs int64) []Place {
	const draws = 100
	candidates := s.leaders()
	best := slices.Clone(candidates[:min(len(candidates), 3)])
	for i := range draws {
		candidates = append(candidates, s.consider(s.space.anywhere(s.random)))
		candidates = append(candidates, s.consider(s.space.near(best[i%len(best)].place, s.random)))
	}
	widest := float64(min(4+2*len(s.space), 12))
	count := min(2+int64((widest-2)*(1-progress)), runs/2)
	lucks := make([]float64, len(s.Goals))
	var places []Place
	for range count {
		for goal := range lucks {
			lucks[goal] = s.random.NormFloat64() * (1.5 - progress)
		}
		s.sort(candidates, lucks, progress*progress)
		for !s.Allows(candidates[0].place) { // those that were tried are allowed, so this ends
			candidates = candidates[1:]
		}
		if !contains(places, candidates[0].place) {
			places = append(places, candidates[0].place)
		}
	}
	return places
}

// check measures the answer on fresh runs, and both sides of a jump if one is suspected.
func (s *search) check(jump *Gap) (*Result, error) {
	places := []Place{s.leaders()[0].place}
	if jump != nil {
		for _, side := range []Place{jump.Below.Place, jump.Above.Place} {
			if !contains(places, side) {
				places = append(places, side)
			}
		}
	}
	samples, err := s.Measure(places, (s.Budget-s.spent)/int64(len(places)), true)
	if err != nil {
		return nil, err
	}
	result := &Result{Answer: samples[0], Tried: s.tried, IsFlat: s.isFlat()}
	if jump != nil && jump.confirm(s.Goals[jump.Goal], samples) {
		result.Gap = jump
		result.IsFlat = false
	}
	return result, nil
}
