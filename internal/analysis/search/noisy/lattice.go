package noisy

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A lattice says how many values each setting has.
type lattice []int64

// position scales a place so that each setting goes from 0 to 1.
func (l lattice) position(place Place) []float64 {
	position := make([]float64, len(l))
	for i, size := range l {
		position[i] = float64(place[i]) / float64(max(size-1, 1))
	}
	return position
}

// spread returns a Latin hypercube that includes the ends of each range.
func (l lattice) spread(count int, random *rand.Rand) []Place {
	places := make([]Place, count)
	for _, size := range l {
		for i, rank := range random.Perm(count) {
			places[i] = append(places[i], int64(math.Round(float64(size-1)*float64(rank)/float64(count-1))))
		}
	}
	return places
}

func (l lattice) anywhere(random *rand.Rand) Place {
	place := make(Place, len(l))
	for i, size := range l {
		place[i] = random.Int64N(size)
	}
	return place
}

// near returns a place around the given one, at a distance of any order of magnitude.
func (l lattice) near(centre Place, random *rand.Rand) Place {
	radius := math.Ldexp(1, -random.IntN(10)-1)
	place := make(Place, len(l))
	for i, size := range l {
		stride := max(int64(radius*float64(size)), 1)
		place[i] = min(max(centre[i]+random.Int64N(2*stride+1)-stride, 0), size-1)
	}
	return place
}

// steps counts the moves from one place to another, if each changes one setting to its next value.
func steps(a, b Place) (count int64) {
	for i := range a {
		count += max(a[i]-b[i], b[i]-a[i])
	}
	return count
}

// halfway returns a place between two that are at least two steps apart.
func halfway(a, b Place) Place {
	middle := slices.Clone(a)
	var roundUp int64 // odd distances are rounded down and up in turn
	for i := range a {
		apart := b[i] - a[i]
		middle[i] += apart/2 + apart%2*roundUp
		if apart%2 != 0 {
			roundUp = 1 - roundUp
		}
	}
	return middle
}

func contains(places []Place, wanted Place) bool {
	return slices.ContainsFunc(places, func(place Place) bool { return slices.Equal(place, wanted) })
}
