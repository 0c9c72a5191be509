package snapshot_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"frobworld/internal/snapshot"
)

// read takes a state for one of version 2 at most, with a day and three counters, of which version 1 had two.
func read(numbers ...int64) (got [5]int64, err error) {
	var out snapshot.Writer
	out.Int(numbers...)
	in := snapshot.NewReader(out)
	got = [5]int64{-1, -1, -1, -1, -1}
	got[0] = in.Version(2)
	got[1] = in.Count("day")
	in.Counters([]*int64{&got[2], &got[3], &got[4]}, 2)
	return got, in.Finish()
}

func TestMissingCountersAreZero(t *testing.T) {
	for _, test := range []struct {
		state []int64
		want  [5]int64 // the version, the day and the counters
	}{
		{[]int64{0, 7, 8}, [5]int64{1, 0, 7, 8, 0}},
		{[]int64{30, 7, 8}, [5]int64{1, 30, 7, 8, 0}},
		{[]int64{-1, 30, 1, 7}, [5]int64{1, 30, 7, 0, 0}},
		{[]int64{-2, 30, 2, 7, 8}, [5]int64{2, 30, 7, 8, 0}},
		{[]int64{-2, 30, 3, 7, 8, 9}, [5]int64{2, 30, 7, 8, 9}},
	} {
		got, err := read(test.state...)
		if err != nil || got != test.want {
			t.Errorf("%v is read as %v, %v; want %v", test.state, got, err, test.want)
		}
	}
}

func TestANewerStateIsNotCalledDamaged(t *testing.T) {
	for _, state := range [][]int64{{-3, 30, 3, 7, 8, 9}, {math.MinInt64}, {-2, 30, 4, 7, 8, 9, 10}} {
		_, err := read(state...)
		if !errors.Is(err, snapshot.ErrNewer) || !strings.HasSuffix(err.Error(), "upgrade frob") {
			t.Errorf("%v gives %v", state, err)
		}
	}
}

func TestACutStateIsDamaged(t *testing.T) {
	for _, state := range [][]int64{{}, {-2}, {30, 7}, {-2, 30, 3, 7, 8}} {
		_, err := read(state...)
		if err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%v gives %v", state, err)
		}
	}
}
