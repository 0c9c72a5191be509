package page_test

import (
	"slices"
	"testing"

	"frobworld/internal/testkit"
	"frobworld/presets"
)

// The module that is tested is the one that users get, with its jumps rewritten.
func TestThePageGivesTheGoldenRows(t *testing.T) {
	// These would take minutes here. TestABatchOfEveryWorldIsThatOfTheCommand has shorter runs of their worlds.
	long := []string{"evolve", "evolve-small", "evolve-meadow", "wolf-island"}
	for _, name := range presets.NewLibrary().Catalog().Names() {
		if slices.Contains(long, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			p := open(t, visit{html: pageOfRules(t, "extends = '"+name+"'\n"), before: twoCores})
			p.runBatch("1 -7")
			p.click("#batch-csv")
			_, rows := p.download()
			testkit.CheckGolden(t, rows, "../../../testdata/golden/"+name+".csv")
		})
	}
}
