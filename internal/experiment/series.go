package experiment

import (
	"bytes"

	"frobworld/engine"
	"frobworld/internal/snapshot"
	"frobworld/internal/text/table"
)

// A Series is a run's rows of series.csv. A sample is the world just before its
// day, but the last is the final state, and replaces a sample of the same day.
type Series struct {
	Every int64

	due     int64
	rows    Spool
	latest  []byte // the newest row, which is not in rows yet
	encoder *table.Encoder
	labels  []engine.Value // the set.NAME values of a sweep
	values  []engine.Value
}

// NewSeries returns a series that is held in memory.
func NewSeries(model *engine.Model, every int64) *Series {
	return &Series{Every: every, encoder: table.NewEncoder(table.CSV, (&Plan{First: model}).SeriesColumns())}
}

func (s *Series) sample(r *Run, day int64) {
	s.rows.add(s.latest)
	s.values = append(s.values[:0], engine.Int(r.Index), engine.Int(r.Seed), engine.Int(day))
	s.values = append(r.World.Metrics(s.values), s.labels...)
	s.latest, s.due = s.encoder.Append(s.latest[:0], s.values), day+s.Every
}

// finish adds the final state of a run that has ended, and returns all the rows.
func (s *Series) finish(r *Run) (*Spool, error) {
	day := r.World.Advance(0, 0).Day
	if day == s.due-s.Every {
		s.latest = s.latest[:0]
	}
	s.sample(r, day)
	s.rows.add(s.latest)
	return &s.rows, s.rows.err
}

func (s *Series) save(out *snapshot.Writer) error {
	var rows bytes.Buffer
	_, err := s.rows.WriteTo(&rows)
	out.Int(s.Every, s.due)
	out.Text(rows.String())
	out.Text(string(s.latest))
	return err
}

// load reads what follows the spacing.
func (s *Series) load(in *snapshot.Reader) {
	s.due = in.Count("day")
	s.rows.add([]byte(in.Text("series")))
	s.latest = []byte(in.Text("series"))
}
