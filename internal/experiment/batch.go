// Package experiment runs a plan on all cores and sums up what came of it. Its
// output is the same, byte for byte, for any number of jobs.
package experiment

import (
	"cmp"
	"context"
	"io"

	"frobworld/internal/text/table"
)

// A Batch is the carrying out of a checked plan, or of a shard of one.
type Batch struct {
	Plan     *Plan
	Shard    Shard
	Jobs     int
	Format   table.Format
	Sink     Sink
	Files    Files            // needed for a series, a lineage or exports
	Summary  *Summary         // of the runs that are done already; Run adds the rest
	Progress func(done int64) // called about ten times a second; may be nil
}

// A Sink takes the runs of a batch, in order.
type Sink interface {
	// Commit takes a run's row, and its series unless that is nil.
	Commit(row []byte, series io.WriterTo) error
	Flush() error
}

// Files is where runs put what is not in their row.
type Files interface {
	// WriteRunFile writes KIND/RUN.EXTENSION.
	WriteRunFile(kind string, run int64, extension string, write func(io.Writer) error) error
	// Scratch returns a folder for temporary files.
	Scratch() string
}

// A Stream is a sink that writes only whole rows, and nothing else.
type Stream struct{ *table.Writer }

// Commit queues a row.
func (s Stream) Commit(row []byte, _ io.WriterTo) error { return s.Write(row) }

type result struct {
	point   int
	row     []byte
	series  *Spool
	outcome Outcome
}

// Run does the runs that the summary does not have yet.
func (b *Batch) Run(ctx context.Context) error {
	p := pipeline[result]{
		next:      b.Summary.Runs,
		end:       b.Shard.Size(b.Plan.Runs()),
		newWorker: func() func(context.Context, int64) (result, error) { return newWorker(b).run },
		size: func(r result) int {
			if r.series != nil {
				return cap(r.row) + max(r.series.size, cap(r.series.tail))
			}
			return cap(r.row)
		},
		commit: b.commit,
		tick: func() error {
			err := b.Sink.Flush()
			if b.Progress != nil {
				b.Progress(b.Summary.Runs)
			}
			return err
		},
	}
	err := p.run(ctx, b.Jobs)
	if failure := b.Sink.Flush(); failure != nil {
		return failure
	}
	return err
}

// Finish is Run for a plan of one run, which has begun and which play takes to its end.
func (b *Batch) Finish(run *Run, play func() error) error {
	r, err := newWorker(b).complete(run, 0, play)
	if err == nil {
		err = b.commit(r)
	}
	return cmp.Or(b.Sink.Flush(), err)
}

func (b *Batch) commit(r result) error {
	b.Summary.Add(r.point, r.outcome)
	if r.series == nil {
		return b.Sink.Commit(r.row, nil)
	}
	defer r.series.Discard()
	return b.Sink.Commit(r.row, r.series)
}
