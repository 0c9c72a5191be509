// Package experiment runs many seeds on all cores and sums up what came of them.
// Its output is the same, byte for byte, for any number of jobs.
package experiment

import (
	"context"
	"io"

	"frobworld/engine"
	"frobworld/internal/seeds"
	"frobworld/internal/table"
)

// A Batch is one model run on a sequence of seeds.
type Batch struct {
	Model    *engine.Model
	Seeds    seeds.Sequence
	Jobs     int
	Format   table.Format
	Progress func(done int64) // called about ten times a second; may be nil
}

type result struct {
	row     []byte
	outcome Outcome
}

// Run writes a row for each seed to out, in order, and only ever whole rows.
// After an error, the tally covers the rows so far.
func (b *Batch) Run(ctx context.Context, out io.Writer) (*Tally, error) {
	encoder := table.NewEncoder(b.Format, Columns(b.Model))
	rows := table.NewWriter(out)
	tally := NewTally(b.Model)
	if err := rows.Write(encoder.Header()); err != nil {
		return tally, err
	}
	p := pipeline[result]{
		end:       b.Seeds.Count,
		newWorker: func() func(context.Context, int64) (result, error) { return b.worker(encoder) },
		size:      func(r result) int { return cap(r.row) },
		commit: func(r result) error {
			tally.Add(r.outcome)
			return rows.Write(r.row)
		},
		tick: func() error {
			err := rows.Flush()
			if b.Progress != nil {
				b.Progress(tally.Runs)
			}
			return err
		},
	}
	err := p.run(ctx, b.Jobs)
	if failure := rows.Flush(); failure != nil {
		err = failure
	}
	return tally, err
}

// worker returns a function that runs seed after seed on one world.
func (b *Batch) worker(encoder *table.Encoder) func(context.Context, int64) (result, error) {
	world := b.Model.New()
	var row []engine.Value
	return func(ctx context.Context, run int64) (result, error) {
		seed := b.Seeds.At(run)
		world.Reset(seed)
		status, err := Advance(ctx, world, b.Model.Days)
		row = AppendRow(row[:0], world, run, seed)
		return result{encoder.Append(make([]byte, 0, 256), row), OutcomeOf(b.Model, status, row)}, err
	}
}
