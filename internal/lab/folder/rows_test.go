package folder

import (
	"path/filepath"
	"testing"

	"frobworld/engine"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/texttest"
	"frobworld/presets"
)

func FuzzRuns(f *testing.F) {
	const header = "seed,days,survived,mean_period,mean_rate,run,end\n"
	for _, rows := range []string{"1,17,false,,,0,extinct\n2,10000,true,26.5,0.04,1,limit\n3,1", "1,5,true,1,1,9,limit\n", ""} {
		f.Add(header + rows)
	}
	design := plan.Design{Seeds: seeds.Sequence{Kind: seeds.Range, First: 1, Count: 3}}
	library := presets.NewLibrary()
	design.Preset, _ = library.Catalog().Load("course")
	checked, err := plan.New(library, design)
	if err != nil {
		f.Fatal(err)
	}
	dir := f.TempDir()
	path := filepath.Join(dir, runsFile)
	f.Fuzz(func(t *testing.T, text string) {
		texttest.Write(t, path, text)
		stored, err := newFolder(dir, &Manifest{Format: 1}, checked, func(string) {})
		if err != nil {
			t.Fatal(err)
		}
		var runs []Run
		err = stored.Runs(func(r Run, _ []engine.Value) { runs = append(runs, r) })
		if err != nil {
			texttest.Placed(t, err, path, text)
			return
		}
		seen := map[int64]bool{}
		for _, run := range runs {
			if seen[run.Index] || run.Point >= len(checked.Points) || run.Days < 0 || len(run.Metrics) != len(checked.First.Metrics) {
				t.Fatalf("accepted %+v", run)
			}
			seen[run.Index] = true
		}
	})
}
