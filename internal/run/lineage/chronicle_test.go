package lineage_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run/lineage"
	"frobworld/internal/testkit"
)

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// smallFamily has three founders, a child of two parents that is born after its mother's death, and a line that ends.
func smallFamily(mode lineage.Mode) *lineage.Pedigree {
	c := lineage.NewChronicle(lineage.NewTree(mode, []string{"size"}), mode)
	born := func(id, mother, father engine.ID, day int64) {
		c.Born(id, [2]engine.ID{mother, father}, day, []engine.Value{engine.Int(10 * int64(id))})
	}
	born(1, 0, 0, 0)
	born(2, 0, 0, 0)
	born(3, 1, 0, 2)
	c.Hold(1)
	engine.ReportDeath(c, 1, 4, "starved")
	born(4, 1, 2, 5)
	c.Release(1)
	engine.ReportDeath(c, 2, 6, "eaten")
	born(5, 4, 0, 7)
	c.Died(5, 8)
	born(6, 0, 0, 9)
	return c.Finish(10)
}

func TestCSVHasBothParentsAndTheCause(t *testing.T) {
	const want = `id,ancestor_list,origin_time,destruction_time,cause_of_death,size
1,[none],0,4,starved,10
2,[none],0,6,eaten,20
3,[1],2,inf,,30
4,"[1,2]",5,inf,,40
6,[none],9,inf,,60
`
	if got := written(t, smallFamily(lineage.Living).WriteCSV); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNewickTipsEndOnTheirOwnDays(t *testing.T) {
	for mode, want := range map[lineage.Mode]string{
		lineage.Living: "((3:8,4:8):2,6:10);\n",
		lineage.All:    "((3:8,((5:1,4:3):3,1:0):2):2,2:6,6:10);\n",
	} {
		if got := written(t, smallFamily(mode).WriteNewick); got != want {
			t.Errorf("%s: got %q, want %q", mode, got, want)
		}
	}
}

func TestALongChainIsOneBranchAndOutlivesItsEnd(t *testing.T) {
	testkit.Slow(t)
	const last = lineage.LastDeaths + 10
	c := lineage.NewChronicle(lineage.NewTree(lineage.Living, nil), lineage.Living)
	c.Born(last+1, [2]engine.ID{}, 0, nil) // childless, and too early a death to be kept
	c.Died(last+1, 0)
	for id := engine.ID(1); id <= last; id++ {
		c.Born(id, [2]engine.ID{id - 1}, int64(id), nil)
		c.Died(id-1, int64(id))
	}
	if got := written(t, c.Finish(200_000).WriteNewick); got != "(100010:200000);\n" {
		t.Errorf("got %.100q", got)
	}
	c.Died(last, 200_000)
	if p := c.Finish(200_000); p.Scope != lineage.LastToDie || p.Len() != last {
		t.Errorf("the run that died out has the scope %d and %d creatures", p.Scope, p.Len())
	}
}

func TestFoundersOfASaveOutlastHoldsFromBeforeIt(t *testing.T) {
	c := lineage.NewChronicle(lineage.NewTree(lineage.Living, []string{"species", "size", "genes"}), lineage.Living)
	census := []engine.Creature{{ID: 5, Age: 3, Species: "hares", Traits: []engine.Value{engine.Int(1), engine.Int(2)}}}
	c.Found(slices.Values(census), []string{"health", "size"}, 10)
	c.Release(5)
	c.Born(6, [2]engine.ID{4, 0}, 11, make([]engine.Value, 3)) // of a parent that died before the save
	const want = "5,[none],7,inf,,hares,2,\n6,[none],11,inf,,,,\n"
	if got := written(t, c.Finish(12).WriteCSV); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end in\n%s", got, want)
	}
}
