package run

import (
	"errors"

	"frobworld/internal/run/lineage"
	"frobworld/internal/snapshot"
)

// Format is the format of a saved world, and of the state that [Run.Snapshot] writes.
const Format = 2

// Stored is a run as a saved world holds it.
type Stored struct {
	Format  int
	Day     int64
	Altered bool
	Exports map[string][]byte // what each open one has written day by day
	Curves  []byte            // nil if they have yet to start
	State   []byte            // as from [Run.Snapshot], without families
}

// Imported returns a run that has only a world's state, from another program. Its curves start on that day.
func Imported(day int64, world []byte) Stored {
	var state snapshot.Writer
	state.Bool(false) // it may be in the middle of a day
	state.Bool(false) // it has no family tree
	state.Bool(false) // and no series
	state.Bytes(world)
	return Stored{Format: Format, Day: day, Altered: true, State: state}
}

// BetweenDays reports whether the run is known to stand just before a day. Format 1 does not say.
func (s *Stored) BetweenDays() bool {
	return s.Format > 1 && snapshot.NewReader(s.State).Bool("time of day")
}

// Store returns the run as it stands. It must keep curves.
func (r *Run) Store() (*Stored, error) {
	var curves snapshot.Writer
	r.Curves.until(r.Status.Day).save(&curves)
	state, err := r.appendState(nil)
	stored := &Stored{Format: Format, Day: r.Status.Day, Altered: r.Altered, Exports: r.exports.stored(), Curves: curves, State: state}
	return stored, err
}

func (r *Run) load(stored *Stored) error {
	r.Altered = stored.Altered
	r.exports.carried = stored.Exports
	if err := r.restore(stored.State, stored.Format, Never); err != nil {
		return err
	}
	if r.Status.Day != stored.Day {
		return errors.New("the world's state is damaged: it is of another day")
	}
	r.Curves = newCurves(r.Model)
	r.Watch(r.Curves)
	if stored.Curves == nil {
		r.Curves.Sample(r)
		return nil
	}
	in := snapshot.NewReader(stored.Curves)
	r.Curves.load(in, stored.Day)
	return in.Finish()
}

// appendState appends the state of the family tree, the series and the world to dst.
func (r *Run) appendState(dst []byte) ([]byte, error) {
	out := snapshot.Writer(dst)
	out.Bool(r.betweenDays)
	out.Bool(r.Tree != nil)
	if r.Tree != nil {
		saveColumns(&out, r.Tree.Columns())
		r.Tree.Save(&out)
	}
	out.Bool(r.Series != nil)
	if r.Series != nil {
		saveColumns(&out, r.Series.columns)
		if err := r.Series.save(&out); err != nil {
			return nil, err
		}
	}
	return r.World.Save(out), nil
}

func (r *Run) restore(state []byte, format int, dawn int64) error {
	in := snapshot.NewReader(state)
	r.betweenDays = format > 1 && in.Bool("time of day")
	if err := r.restoreTree(in, format); err != nil {
		return err
	}
	if err := r.restoreSeries(in, format); err != nil {
		return err
	}
	if err := r.loadWorld(in.Rest(), dawn); err != nil {
		return err
	}
	r.Status = StatusOf(r.World)
	if r.Series != nil && r.Series.due <= r.Status.Day {
		in.Fail("its series stops short")
	}
	return in.Err()
}

func (r *Run) restoreTree(in *snapshot.Reader, format int) error {
	if !in.Bool("lineage") {
		r.keepLineage(lineage.Off)
		return in.Err()
	}
	r.keepLineage(lineage.Living) // the tree reads its own mode
	if r.Tree == nil {
		in.Fail("it has a lineage, which its world cannot have")
		return in.Err()
	}
	columns := loadColumns(in, format)
	r.Tree.Load(in)
	if in.Err() != nil {
		return in.Err()
	}
	if format == 1 {
		columns = formatOneLineageColumns(r)
	}
	return r.Tree.KeepOnly(columns)
}

func (r *Run) restoreSeries(in *snapshot.Reader, format int) error {
	if !in.Bool("series") {
		return in.Err()
	}
	if r.Series == nil {
		r.Series = &Series{}
		r.Watch(r.Series)
	}
	columns := loadColumns(in, format)
	r.Series.load(in)
	if in.Err() != nil {
		return in.Err()
	}
	if format == 1 {
		columns = leadingColumns(formatOneSeriesColumns(r.Model), string(r.Series.latest))
	}
	return r.Series.keepOnly(r, columns)
}

func saveColumns(out *snapshot.Writer, columns []string) {
	out.Int(int64(len(columns)))
	for _, column := range columns {
		out.Text(column)
	}
}

// loadColumns returns nil for format 1, which does not name its columns.
func loadColumns(in *snapshot.Reader, format int) []string {
	if format == 1 {
		return nil
	}
	const mostColumns = 1 << 16
	columns := make([]string, in.Len("columns", mostColumns))
	for i := range columns {
		columns[i] = in.Text("column")
	}
	return columns
}
