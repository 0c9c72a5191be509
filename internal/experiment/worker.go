package experiment

import (
	"context"
	"fmt"
	"io"

	"frobworld/engine"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/table"
)

// A worker does run after run, on one world for as long as the point stays the same.
type worker struct {
	*Batch
	rows, samples *table.Encoder

	point  int
	model  *engine.Model
	world  engine.World
	labels []engine.Value
	values []engine.Value // for the row being made
}

func newWorker(b *Batch) *worker {
	return &worker{Batch: b, point: -1, rows: table.NewEncoder(b.Format, b.Plan.Columns()), samples: table.NewEncoder(table.CSV, b.Plan.SeriesColumns())}
}

func (w *worker) run(ctx context.Context, task int64) (result, error) {
	index := w.Shard.Run(task)
	point, seed := w.Plan.Locate(index)
	if point != w.point {
		model, err := w.Plan.Model(point)
		if err != nil {
			return result{}, err
		}
		w.point, w.model, w.world, w.labels = point, model, model.New(), w.Plan.LabelValues(point)
	}
	run := &Run{Model: w.model, World: w.world, Index: index, Seed: seed}
	if every := w.Plan.Every; every > 0 {
		rows := Spool{folder: w.Files.Scratch(), tail: make([]byte, 0, min(256*(w.model.Days/every+2), 48<<10))}
		run.Series = &Series{Every: every, rows: rows, encoder: w.samples, labels: w.labels}
	}
	run.KeepLineage(w.Plan.Lineage)
	run.Reset()
	return w.complete(run, point, func() error {
		_, err := Advance(ctx, run, w.model.Days)
		return err
	})
}

// complete plays a run to its end, and writes the files that it has of its own.
func (w *worker) complete(run *Run, point int, play func() error) (r result, err error) {
	err = w.exporting(run, w.Plan.Exports, play)
	if err == nil && w.Plan.Lineage != lineage.Off {
		err = w.Files.WriteRunFile("lineage", run.Index, ".csv", run.Tree.Write)
	}
	if err == nil && w.Plan.Every > 0 {
		r.series, err = run.Series.finish(run)
	}
	if err != nil {
		return r, err
	}
	w.values = append(AppendRow(w.values[:0], run.World, run.Index, run.Seed), w.labels...)
	if got, want := len(w.values)-len(w.labels)-ownColumns, len(run.Model.Metrics); got != want {
		return r, fmt.Errorf("the world %s gave %d values for its %d metrics, which is a bug in it", run.Model.Preset.Schema.World, got, want)
	}
	r.point, r.row = point, w.rows.Append(make([]byte, 0, 256), w.values)
	r.outcome = OutcomeOf(run.Model, w.values)
	return r, nil
}

// exporting calls play with the named exports open.
func (w *worker) exporting(run *Run, names []string, play func() error) error {
	if len(names) == 0 {
		return play()
	}
	export, err := FindExport(run.Model, names[0])
	if err != nil {
		return err
	}
	return w.Files.WriteRunFile(export.Name, run.Index, export.Extension, func(out io.Writer) error {
		return Export(run.World, export.Name, out, func() error { return w.exporting(run, names[1:], play) })
	})
}

// Export writes one of a world's exports, over whatever play does with the world.
func Export(world engine.World, name string, out io.Writer, play func() error) error {
	text := table.NewWriter(out)
	finish := world.(engine.Exporter).Export(name, func(piece []byte) { _ = text.Write(piece) }) // Flush reports any failure
	if err := play(); err != nil {
		return err
	}
	finish()
	return text.Flush()
}
