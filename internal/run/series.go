package run

import (
	"bytes"
	"math"

	"frobworld/engine"
	"frobworld/internal/snapshot"
	"frobworld/internal/text/table"
)

// Sampling says how to keep a series.
type Sampling struct {
	Every   int64    // days between samples; 0 for no series
	Columns []string // those to keep; nil for all of [SeriesColumns]
	Scratch string   // a folder in which a long series can wait; empty to hold it in memory
}

// A Series is a run's rows of series.csv. A sample is the world just before its
// day, but the last is the final state, and replaces a sample of the same day.
type Series struct {
	first  int64 // the day of the first row
	every  int64
	due    int64
	rows   Spool
	latest []byte // the newest row, which is not in rows yet

	columns     []string
	selection   table.Selection
	encoder     *table.Encoder
	all, picked []engine.Value // room for the sample being taken
}

func newSeries(r *Run, sampling Sampling) (*Series, error) {
	const bytesPerRow, mostAhead = 256, 48 << 10
	expected := min(bytesPerRow*(r.Model.Days/sampling.Every+2), mostAhead)
	s := &Series{every: sampling.Every, rows: Spool{folder: sampling.Scratch, tail: make([]byte, 0, expected)}}
	if sampling.Columns == nil {
		sampling.Columns = SeriesColumns(r.Model, r.Labels...)
	}
	return s, s.keepOnly(r, sampling.Columns)
}

// StartSeries gives a run that has no series one that begins where it stands.
func (r *Run) StartSeries(every int64) (err error) {
	r.Series, err = newSeries(r, Sampling{Every: every})
	if err != nil {
		return err
	}
	r.Series.first = r.Status.Day
	r.Watch(r.Series)
	return r.Series.sample(r)
}

func (s *Series) keepOnly(r *Run, columns []string) (err error) {
	s.columns = columns
	s.encoder = table.NewEncoder(table.CSV, columns)
	s.selection, err = table.Select(SeriesColumns(r.Model, r.Labels...), columns)
	return err
}

// Columns names the values of each row.
func (s *Series) Columns() []string { return s.columns }

// FirstDay returns the day of the first row, which is 0 unless the run was imported.
func (s *Series) FirstDay() int64 { return s.first }

// Due returns the day of the next sample.
func (s *Series) Due(int64) int64 { return s.due }

// Observe takes a sample if one is due.
func (s *Series) Observe(r *Run) error {
	if r.Status.Day != s.due {
		return nil
	}
	return s.sample(r)
}

func (s *Series) sample(r *Run) (err error) {
	s.all, err = r.sample(s.all[:0])
	if err != nil {
		return err
	}
	s.picked = s.selection.Append(s.picked[:0], s.all)
	s.rows.add(s.latest)
	s.latest = s.encoder.Append(s.latest[:0], s.picked)
	s.due = r.Status.Day + s.every
	return nil
}

// Finish adds the final state of a run that has ended, and returns all the rows.
func (s *Series) Finish(r *Run) (*Spool, error) {
	if r.Status.Day == s.due-s.every {
		s.latest = s.latest[:0]
	}
	if err := s.sample(r); err != nil {
		return nil, err
	}
	s.rows.add(s.latest)
	return &s.rows, s.rows.err
}

func (s *Series) save(out *snapshot.Writer) error {
	var rows bytes.Buffer
	_, err := s.rows.WriteTo(&rows)
	out.Int(s.every, s.due)
	out.Text(rows.String())
	out.Text(string(s.latest))
	return err
}

func (s *Series) load(in *snapshot.Reader) {
	s.every = in.Int("spacing", 1, math.MaxInt32)
	s.due = in.Count("day")
	s.rows = Spool{}
	rows := []byte(in.Text("series"))
	s.rows.add(rows)
	s.latest = []byte(in.Text("series"))
	samples := bytes.Count(rows, []byte("\n")) + 1 // with the latest
	s.first = max(s.due-s.every*int64(samples), 0)
}
