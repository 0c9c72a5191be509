package folder

import (
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// A Sample is one row of a series.
type Sample struct {
	Day    int64
	Values []engine.Value // in the folder's columns
}

// A SeriesVisitor is given the samples of each run in turn.
type SeriesVisitor interface {
	Sample(of *Run, sample Sample)
	// Done ends the samples of a run. Unless they are whole, they should be left out.
	Done(of *Run, whole bool)
}

// Runs visits the folder's runs, of which there must be some, each with its values in the folder's columns.
func (f *Folder) Runs(visit func(r Run, values []engine.Value)) error {
	var runs, unchecked int64
	err := f.lookAt(func(_ *reader, stored *storedRun) error {
		visit(stored.Run, stored.row.values)
		runs++
		if stored.sum == nil && f.hasSums() {
			unchecked++
		}
		return nil
	})
	if err != nil {
		return err
	}
	if runs == 0 {
		return problem.Errorf(f.path(runsFile), "there are no runs here yet; repeat the folder's command to do them")
	}
	if unchecked > 0 {
		const message = "%s lacks the checksums of %s, so a changed value would go unnoticed; repeat the folder's command to check them"
		f.warn(fmt.Sprintf(message, f.path(runSumsFile), words.Count(unchecked, "run")))
	}
	for _, metric := range slices.Concat(f.Plan.First.Headline, f.Plan.First.Species) {
		if !slices.Contains(f.Columns.Runs, metric) {
			f.warn(fmt.Sprintf("%s has no column %s, so the answers leave it out", f.path(runsFile), metric))
		}
	}
	return nil
}

// Series visits the samples of the folder's first runs, and warns of those that lack some.
func (f *Folder) Series(runs int, visitor SeriesVisitor) error {
	if !f.hasSums() {
		f.warnOfLostColumns()
	}
	var incomplete int64
	err := f.lookAt(func(r *reader, stored *storedRun) error {
		if runs == 0 {
			return nil // the folder has grown since its runs were read
		}
		runs--
		whole, err := r.samples(stored, func(sample *record) error {
			visitor.Sample(&stored.Run, Sample{Day: sample.day, Values: sample.values})
			return nil
		})
		visitor.Done(&stored.Run, whole)
		if !whole {
			incomplete++
		}
		return err
	})
	if err == nil && incomplete > 0 {
		const message = "%s is cut short or unchecked, so the series of %s are left out; repeat the folder's command to make them again"
		f.warn(fmt.Sprintf(message, f.path(seriesFile), words.Count(incomplete, "run")))
	}
	return err
}

// warnOfLostColumns is for format 1, whose two tables were written with the same metrics.
func (f *Folder) warnOfLostColumns() {
	lost := filter(f.Columns.Runs, func(column string) bool { return f.isMetric(column) && !slices.Contains(f.Columns.Series, column) })
	if len(lost) > 0 {
		f.warn(fmt.Sprintf("%s has lost %s, which the charts leave out", f.path(seriesFile), words.List(lost, "and")))
	}
}

// lookAt visits each run for those who will add none.
func (f *Folder) lookAt(visit func(*reader, *storedRun) error) error {
	return f.walk(!f.hasSums(), visit)
}
