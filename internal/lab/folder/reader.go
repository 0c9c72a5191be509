package folder

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// A Run is one row of a folder.
type Run struct {
	Index, Seed int64
	Point       int
	run.Outcome
}

// A storedRun is a run with its row as the folder has it.
type storedRun struct {
	Run
	position int64 // among the runs of the folder's shard
	row      *record
	sum      *sum // nil if the row has none
}

// A reader walks the committed runs of a folder, which need not be finished.
type reader struct {
	*Folder
	rows     *tableReader
	series   *tableReader // nil until samples are asked for
	position int64        // of the next run
	// allowGaps lets rows be missing between others. Only looking at a folder without checksums does.
	allowGaps bool
}

func (f *Folder) newReader() (*reader, error) {
	rows, err := f.openTable(runsFile, f.Columns.Runs, f.openSums(runSumsFile, len(f.Plan.Files)))
	return &reader{Folder: f, rows: rows}, err
}

func (f *Folder) openSums(name string, sizes int) *sumReader {
	if !f.hasSums() {
		return &sumReader{}
	}
	return openSums(f.path(name), sizes)
}

func (r *reader) close() {
	r.rows.close()
	if r.series != nil {
		r.series.close()
	}
}

// next returns nil after the last run.
func (r *reader) next() (*storedRun, error) {
	expected := r.Shard.Run(r.position)
	row, err := r.rows.peek(key{run: expected})
	switch {
	case row == nil:
		return nil, err
	case row.run < expected:
		return nil, r.rows.errorAt(row, "this line is not what frob wrote: run %d is repeated; restore the file", row.run)
	case row.run > expected && !r.allowGaps:
		const advice = "restore the file, or remove the rows from here on to have them done again"
		return nil, r.rows.errorAt(row, "run %d is missing before this line; %s", expected, advice)
	}
	stored := &storedRun{position: r.Shard.Position(row.run), row: row}
	stored.Index = row.run
	stored.Point, stored.Seed = r.Plan.Locate(row.run)
	stored.Outcome = run.OutcomeOf(r.Plan.First, r.Columns.Runs, row.values)
	stored.sum, err = r.rows.take(func(*record) bool { return !isCutShort(stored.End) })
	if errors.Is(err, errTorn) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	r.position = stored.position + 1
	return stored, nil
}

// isCutShort reports whether a row's last cell is only the start of a reason for ending.
func isCutShort(end string) bool {
	reasons := []string{engine.EndLimit, engine.EndExtinct, "steps", "overcrowded"} // those of format 1
	return slices.ContainsFunc(reasons, func(reason string) bool { return end != reason && strings.HasPrefix(reason, end) })
}

// samples visits the series of the run that next returned last, and reports
// whether all of it is there, with its sums if the folder keeps them.
func (r *reader) samples(of *storedRun, visit func(*record) error) (whole bool, err error) {
	if r.series == nil {
		series, err := r.openTable(seriesFile, r.Columns.Series, r.openSums(seriesSumsFile, 0))
		if err != nil {
			return false, err
		}
		r.series = series
	}
	for day := int64(0); ; day = min(day+r.Plan.Every, of.Days) {
		sample, err := r.sample(of, day)
		if sample == nil {
			return false, err
		}
		if err := visit(sample); err != nil {
			return false, err
		}
		if day == of.Days {
			return true, nil
		}
	}
}

// sample returns nil if the series lacks that day.
func (r *reader) sample(of *storedRun, day int64) (*record, error) {
	expected := key{run: of.Index, day: day}
	sample, err := r.series.peek(expected)
	for sample != nil && sample.compare(expected) < 0 && !r.hasSums() {
		r.series.skip() // it is left over from a run that is missing or incomplete
		sample, err = r.series.peek(expected)
	}
	switch {
	case sample == nil:
		return nil, err
	case sample.key != expected && (sample.unended || !r.hasSums()):
		return nil, nil
	case sample.key != expected:
		const message = "this line is not what frob wrote: day %d of run %d belongs here; restore the file, or delete it and resume"
		return nil, r.series.errorAt(sample, message, day, of.Index)
	}
	stored, err := r.series.take(func(*record) bool { return day == of.Days && r.agree(sample, of) })
	if errors.Is(err, errTorn) || err == nil && stored == nil && r.hasSums() {
		r.series.stopReading()
		r.series.ahead = nil
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return sample, nil
}

// agree reports whether a run's last sample has the values of its row.
func (r *reader) agree(sample *record, of *storedRun) bool {
	for i, column := range r.Columns.Series {
		at := slices.Index(r.Columns.Runs, column)
		if at >= 0 && checksum(sample.values[i].Append(nil)) != checksum(of.row.values[at].Append(nil)) {
			return false
		}
	}
	return true
}

// lacksFile reports whether one of a run's own files is gone, or has lost its end, as in a power cut.
func (f *Folder) lacksFile(of *storedRun, file int) bool {
	kind := f.Plan.Files[file]
	info, err := os.Stat(f.runPath(kind, of.Index))
	switch {
	case err != nil:
		return true
	case of.sum != nil:
		return info.Size() < of.sum.sizes[file]-1 // it may have been saved again without its last line end
	}
	return info.Size() == 0 && kind.Extension == plan.LineageFile.Extension // a table has at least a header
}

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

// lookAt visits each run for those who will add none.
func (f *Folder) lookAt(visit func(*reader, *storedRun) error) error {
	return f.walk(!f.hasSums(), visit)
}

func (f *Folder) walk(allowGaps bool, visit func(*reader, *storedRun) error) error {
	r, err := f.newReader()
	if err != nil {
		return err
	}
	defer r.close()
	r.allowGaps = allowGaps
	for {
		stored, err := r.next()
		if stored == nil {
			return err
		}
		if err := visit(r, stored); err != nil {
			return err
		}
	}
}
