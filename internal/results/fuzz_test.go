package results

import (
	"path/filepath"
	"testing"

	"frobworld/internal/experiment"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
)

func FuzzRuns(f *testing.F) {
	const header = "seed,days,survived,mean_period,mean_rate,run,end\n"
	for _, rows := range []string{"1,17,false,,,0,extinct\n2,10000,true,26.5,0.04,1,limit\n3,1", "1,5,true,1,1,9,limit\n", ""} {
		f.Add(header + rows)
	}
	plan := &experiment.Plan{First: testkit.Load(f, "course"), Points: make([]experiment.Point, 2), Seeds: seeds.Sequence{Kind: seeds.Range, First: 1, Count: 3}}
	stored := &folder.Folder{Dir: f.TempDir(), Plan: plan}
	path := filepath.Join(stored.Dir, folder.RunsFile)
	f.Fuzz(func(t *testing.T, text string) {
		texttest.Write(t, path, text)
		runs, err := Runs(stored)
		if err != nil {
			texttest.Placed(t, err, path, text)
			return
		}
		seen := map[int64]bool{}
		for _, run := range runs {
			if seen[run.Index] || run.Point >= len(plan.Points) || run.Days < 0 || run.Survived && len(run.Headline) != len(plan.First.Headline) {
				t.Fatalf("accepted %+v", run)
			}
			seen[run.Index] = true
		}
	})
}
