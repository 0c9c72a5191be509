package sensitivity

import (
	"maps"
	"slices"
)

// A Factor is one setting of a sample.
type Factor struct {
	At      []int // which of its values each point has
	Ordered bool  // whether those are numbers, in order
}

// A Level is a group of a factor's values: a third of them if they are numbers, and otherwise one.
type Level struct {
	First, Last int // its lowest and highest value, as in [Factor.At]
	Points      []int
}

// levels groups some points by their value. Points of one value stay together, so there may be fewer than three thirds.
func (f Factor) levels(points []int) []Level {
	byValue := map[int][]int{}
	for _, point := range points {
		byValue[f.At[point]] = append(byValue[f.At[point]], point)
	}
	var levels []Level
	before := 0
	lastThird := -1
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		group := byValue[value]
		third := 3 * (2*before + len(group)) / (2 * len(points)) // that the middle of the group is in
		if third != lastThird || !f.Ordered {
			levels = append(levels, Level{First: value})
		}
		level := &levels[len(levels)-1]
		level.Last = value
		level.Points = append(level.Points, group...)
		before += len(group)
		lastThird = third
	}
	return levels
}

// allLevels returns the levels of each factor, and the points that are in them. It leaves out
// a point that is alone in a level, since nothing would show how far that may be off.
func allLevels(factors []Factor, points []int) (levels [][]Level, kept []int) {
	for _, factor := range factors {
		own := factor.levels(points)
		if lone := slices.IndexFunc(own, func(l Level) bool { return len(l.Points) == 1 }); lone >= 0 {
			others := slices.DeleteFunc(slices.Clone(points), func(point int) bool { return point == own[lone].Points[0] })
			return allLevels(factors, others)
		}
		levels = append(levels, own)
	}
	return levels, points
}

// A Contrast is one comparison among a factor's levels.
type Contrast struct {
	// Level is what is compared with the first level, or for a bend with the mean of the first and the last.
	Level  int
	IsBend bool
	Effect
}

// contrasts lists the comparisons, which are fixed before the response is looked at.
func (f Factor) contrasts(levels int) (all []Contrast) {
	if f.Ordered && levels == 3 {
		return []Contrast{{Level: 2}, {Level: 1, IsBend: true}}
	}
	for level := 1; level < levels; level++ {
		all = append(all, Contrast{Level: level})
	}
	return all
}
