package lineage

import (
	"strings"
	"testing"

	"frobworld/engine"
)

func TestOnlyAncestorsOfTheLivingAreKept(t *testing.T) {
	const header = "id,ancestor_list,origin_time,destruction_time,size\n"
	for mode, want := range map[Mode]string{
		Living: header + "1,[none],0,9,10\n2,[none],0,4,20\n5,\"[1,2]\",8,,50\n",
		All:    header + "1,[none],0,9,10\n2,[none],0,4,20\n3,[none],0,3,30\n4,[3],2,5,40\n5,\"[1,2]\",8,,50\n",
	} {
		tree := NewTree(mode, []string{"size"})
		born := func(id, mother, father engine.ID, day int64) {
			tree.Born(id, [2]engine.ID{mother, father}, day, []engine.Value{engine.Int(10 * int64(id))})
		}
		born(1, 0, 0, 0)
		born(2, 0, 0, 0)
		born(3, 0, 0, 0)
		born(4, 3, 3, 2)
		tree.Hold(2) // the father dies before the birth
		tree.Died(3, 3)
		tree.Died(2, 4)
		tree.Died(4, 5)
		born(5, 1, 2, 8)
		tree.Release(2)
		tree.Died(1, 9)
		var got strings.Builder
		if err := tree.Write(&got); err != nil || got.String() != want {
			t.Errorf("%s: got %v\n%s", mode, err, &got)
		}
	}
}
