package results

import (
	"path/filepath"
	"strconv"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/lab/folder"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
)

// A Run is one row of an output folder.
type Run struct {
	Index, Seed int64
	Point       int
	Extinct     bool // it died out, rather than being stopped
	experiment.Outcome
}

// Runs reads the rows of a folder, which need not be finished.
func Runs(f *folder.Folder) ([]Run, error) {
	var runs []Run
	model, path := f.Plan.First, filepath.Join(f.Dir, folder.RunsFile)
	seen := map[int64]bool{}
	err := sheet.Scan(path, true, nil, func(row *sheet.Row) (err error) {
		run := Run{Extinct: row.Text("end") == engine.EndExtinct}
		if run.Index, err = row.Count("run"); err != nil {
			return err
		}
		if run.Index >= f.Plan.Runs() || seen[run.Index] {
			return row.Errorf("run %d is repeated, or is not in this folder's plan; restore the file", run.Index)
		}
		seen[run.Index] = true
		if run.Point, run.Seed = f.Plan.Locate(run.Index); run.Seed < 1e11 && run.Seed > -1e11 && row.Seed() != strconv.FormatInt(run.Seed, 10) {
			return row.Errorf("run %d has seed %d in this folder's plan; restore the file", run.Index, run.Seed)
		}
		if run.Days, err = row.Count("days"); err != nil {
			return err
		}
		if run.Survived, err = row.Truth("survived"); err == nil && run.Survived {
			if run.Headline, err = row.Numbers(model.Headline); err == nil {
				run.Species, err = row.Numbers(model.Species)
			}
		}
		runs = append(runs, run)
		return err
	})
	if err == nil && runs == nil {
		err = problem.Errorf(path, "there are no runs here yet; repeat the folder's command to do them")
	}
	return runs, err
}
