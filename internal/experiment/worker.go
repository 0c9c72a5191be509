package experiment

import (
	"context"
	"io"

	"frobworld/engine"
	"frobworld/internal/lineage"
	"frobworld/internal/table"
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
	line   []byte
}

func newWorker(b *Batch) *worker {
	return &worker{Batch: b, point: -1, rows: table.NewEncoder(b.Format, b.Plan.Columns()), samples: table.NewEncoder(table.CSV, b.Plan.SeriesColumns())}
}

func (w *worker) run(ctx context.Context, task int64) (r result, err error) {
	index := w.Shard.Run(task)
	point, seed := w.Plan.Locate(index)
	if point != w.point {
		if w.model, err = w.Plan.Model(point); err != nil {
			return r, err
		}
		w.point, w.world, w.labels = point, w.model.New(), w.Plan.LabelValues(point)
	}
	var tree *lineage.Tree
	if breeder, ok := w.world.(engine.Breeder); ok && w.Plan.Lineage != lineage.Off {
		tree = lineage.NewTree(w.Plan.Lineage, breeder.LineageColumns())
		breeder.Register(tree)
	}
	if w.Plan.Every > 0 {
		r.series = &Spool{folder: w.Files.Scratch(), tail: make([]byte, 0, min(256*(w.model.Days/w.Plan.Every+2), 48<<10))}
	}
	w.world.Reset(seed)
	err = w.exporting(index, w.Plan.Exports, func() error { return w.play(ctx, index, seed, r.series) })
	if err == nil && tree != nil {
		err = w.Files.WriteRunFile("lineage", index, ".csv", tree.Write)
	}
	if err != nil {
		return r, err
	}
	w.values = append(AppendRow(w.values[:0], w.world, index, seed), w.labels...)
	r.point, r.row = point, w.rows.Append(make([]byte, 0, 256), w.values)
	r.outcome = OutcomeOf(w.model, w.values)
	return r, nil
}

// exporting calls play with the named exports open.
func (w *worker) exporting(index int64, names []string, play func() error) error {
	if len(names) == 0 {
		return play()
	}
	export, err := FindExport(w.model, names[0])
	if err != nil {
		return err
	}
	return w.Files.WriteRunFile(export.Name, index, export.Extension, func(out io.Writer) error {
		return Export(w.world, export.Name, out, func() error { return w.exporting(index, names[1:], play) })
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

// play runs the world to its end. A sample is the world just before its day,
// but the last is the final state, and replaces a sample of the same day.
func (w *worker) play(ctx context.Context, index, seed int64, series *Spool) error {
	if series == nil {
		_, err := Advance(ctx, w.world, w.model.Days)
		return err
	}
	status := w.world.Advance(0, 0)
	for w.sample(index, seed, status.Day); !status.Ended(); w.sample(index, seed, status.Day) {
		sampled := status.Day
		var err error
		if status, err = Advance(ctx, w.world, sampled+w.Plan.Every); err == nil && status.Day > sampled {
			_, err = series.Write(w.line)
		}
		if err != nil {
			return err
		}
	}
	_, err := series.Write(w.line)
	return err
}

func (w *worker) sample(index, seed, day int64) {
	w.values = append(w.values[:0], engine.Int(index), engine.Int(seed), engine.Int(day))
	w.values = append(w.world.Metrics(w.values), w.labels...)
	w.line = w.samples.Append(w.line[:0], w.values)
}
