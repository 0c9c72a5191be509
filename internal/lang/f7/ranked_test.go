package f7

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRankedSetIsASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bound := rapid.IntRange(1, 70).Draw(t, "bound")
		set, sorted := newRankedSet(bound), []int{}
		for _, number := range rapid.SliceOf(rapid.IntRange(0, bound-1)).Draw(t, "toggles") {
			if i, member := slices.BinarySearch(sorted, number); member {
				set.remove(number)
				sorted = slices.Delete(sorted, i, i+1)
			} else {
				set.insert(number)
				sorted = slices.Insert(sorted, i, number)
			}
			var got []int
			for n := range set.size {
				got = append(got, set.nth(n))
			}
			if !slices.Equal(got, sorted) {
				t.Fatalf("got %v, want %v", got, sorted)
			}
		}
	})
}
