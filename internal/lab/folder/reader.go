package folder

import (
	"errors"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/run"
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
	stored.sum, err = r.rows.take(func() lastCell { return r.lastCellOfRow(stored) })
	if errors.Is(err, errTorn) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	r.position = stored.position + 1
	return stored, nil
}

// lastCellOfRow judges a row by its last setting in a sweep, and otherwise by its reason for ending.
func (r *reader) lastCellOfRow(stored *storedRun) lastCell {
	reasons := []string{engine.EndLimit, engine.EndExtinct, engine.EndError, "steps", "overcrowded"} // a world may have others
	labels := r.Plan.RunLabels(stored.Point)
	values := stored.row.values
	switch {
	case len(labels) > 0 && values[len(values)-1] != labels[len(labels)-1].Value:
		return cutShort
	case slices.Contains(reasons, stored.End):
		return surelyWhole
	case slices.ContainsFunc(reasons, func(reason string) bool { return strings.HasPrefix(reason, stored.End) }):
		return cutShort
	}
	return perhapsWhole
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
	for day := r.Plan.FirstDay; ; day = min(day+r.Plan.Every, of.Days) {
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
	stored, err := r.series.take(func() lastCell { return r.lastCellOfSample(sample, of) })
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

// lastCellOfSample trusts only a run's last sample, and only if that has the values of its row.
func (r *reader) lastCellOfSample(sample *record, of *storedRun) lastCell {
	if sample.day != of.Days {
		return cutShort
	}
	for i, column := range r.Columns.Series {
		at := slices.Index(r.Columns.Runs, column)
		if at >= 0 && checksum(sample.values[i].Append(nil)) != checksum(of.row.values[at].Append(nil)) {
			return cutShort
		}
	}
	return perhapsWhole
}

// walk visits each committed run in turn.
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
