package lab

import (
	"context"
	"io"

	"frobworld/engine"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
	"frobworld/internal/text/table"
)

// A result is a finished run that waits to be committed.
type result struct {
	folder.Result
	task    int64
	point   int
	series  *run.Spool
	outcome run.Outcome
	failure error    // if a rule failed in it
	losses  []string // what its exports leave out
}

func (r *result) size() int {
	if r.series == nil {
		return cap(r.Row)
	}
	return cap(r.Row) + r.series.Size()
}

// A worker does run after run, on one world for as long as the point stays the same.
type worker struct {
	*Experiment
	to        destination
	selection table.Selection
	encoder   *table.Encoder

	point       int
	setup       run.Setup      // of the runs at that point
	all, picked []engine.Value // room for the row being made
}

func newWorker(e *Experiment, to destination) *worker {
	selection, _ := table.Select(e.Plan.Columns(), e.columns.Runs) // a folder's columns are checked when it is opened
	return &worker{Experiment: e, to: to, selection: selection, encoder: table.NewEncoder(e.format, e.columns.Runs), point: -1}
}

func (w *worker) do(ctx context.Context, task int64) (*result, error) {
	index, _ := w.to.Index(task)
	point, seed := w.Plan.Locate(index)
	if point != w.point {
		if err := w.moveTo(point); err != nil {
			return nil, err
		}
	}
	w.setup.Index = index
	w.setup.Seed = seed
	r, err := run.New(w.setup)
	if err != nil {
		return nil, err
	}
	if w.output.Observer != nil {
		r.Watch(w.output.Observer)
	}
	return w.finish(task, r, func() error { return r.Play(ctx, run.Never) })
}

func (w *worker) moveTo(point int) error {
	model, err := w.Plan.Model(point)
	if err != nil {
		return err
	}
	w.point = point
	w.setup = run.Setup{
		Model:    model,
		World:    model.New(),
		Labels:   w.Plan.RunLabels(point),
		Sampling: run.Sampling{Every: w.Plan.Every, Columns: w.columns.Series, Scratch: w.Dir()},
		Lineage:  w.Plan.Lineage,
	}
	return nil
}

// finish has play take a run to its end, and writes the files that the run has of its own.
func (w *worker) finish(task int64, r *run.Run, play func() error) (*result, error) {
	done := &result{task: task}
	done.point, _ = w.Plan.Locate(r.Index)
	done.Sizes = make([]int64, len(w.Plan.Files))
	for i, file := range w.Plan.Files {
		play = w.writing(file, r, play, &done.Sizes[i])
	}
	err := play()
	if err != nil {
		return nil, err
	}
	if w.Plan.Every > 0 {
		done.series, err = r.Series.Finish(r)
		if err != nil {
			return nil, err
		}
	}
	w.all, err = r.Row(w.all[:0])
	if err != nil {
		return nil, err
	}
	w.picked = w.selection.Append(w.picked[:0], w.all)
	done.Row = w.encoder.Append(make([]byte, 0, 256), w.picked)
	done.outcome = run.OutcomeOf(r.Model, w.columns.Runs, w.picked)
	done.failure = r.Failure()
	for _, file := range w.Plan.Files {
		done.losses = append(done.losses, r.Losses(file)...)
	}
	return done, nil
}

// writing returns a play that also writes one of the run's files. An export is
// written while the run goes on, and a lineage once it has ended.
func (w *worker) writing(file plan.RunFile, r *run.Run, play func() error, size *int64) func() error {
	return func() (err error) {
		writeDay := func(day int64, text []byte) error { return w.store.WriteDayFile(file, r.Index, day, text) }
		write := func(out io.Writer) error { return r.WriteExport(file, w.Plan.Every, out, writeDay, play) }
		if file == plan.LineageFile {
			if err := play(); err != nil {
				return err
			}
			write = r.Tree.Write
		}
		*size, err = w.store.WriteRunFile(file, r.Index, write)
		return err
	}
}
