package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
)

// An Experiment is a request that has been checked, and is ready to run once.
type Experiment struct {
	Plan *plan.Plan

	lab     *Lab
	shard   plan.Shard
	array   *plan.Array // that the shard is a task of, if any
	jobs    int
	out     string
	format  table.Format
	source  folder.Source
	columns folder.Columns
	single  *single // nil unless its one run is loaded or saved

	output   Output
	store    *folder.Store // nil if the rows are printed
	done     int64         // runs that have all their data
	failures int           // runs in which a rule has failed
	losses   []string      // of exports, each of which is told once
}

// Output is who hears of an experiment as it goes.
type Output struct {
	Rows     io.Writer                            // for whole rows, unless they go to a folder
	Outcome  func(point int, outcome run.Outcome) // is given each run in order, also those that a folder had already
	Progress func(done int64)                     // is called about ten times a second
	Observer run.Observer                         // if not nil, it follows every run of a preset, on the goroutine of that run
}

// A destination takes the results of tasks, in order. It is a [folder.Store] or a printer.
type destination interface {
	Tasks() int64
	Index(task int64) (index int64, isNew bool)
	Commit(task int64, result folder.Result) error
	Flush() error
}

// A printer is a destination that writes only rows.
type printer struct {
	*table.Writer
	shard plan.Shard
	tasks int64
}

func (p printer) Tasks() int64                               { return p.tasks }
func (p printer) Index(task int64) (int64, bool)             { return p.shard.Run(task), true }
func (p printer) Commit(_ int64, result folder.Result) error { return p.Write(result.Row) }

// Size returns how many runs the experiment has.
func (e *Experiment) Size() int64 { return e.shard.Size(e.Plan.Runs()) }

// Shard returns which share of the plan the experiment does.
func (e *Experiment) Shard() plan.Shard { return e.shard }

// Dir returns the folder of the results, or "" if the rows are printed.
func (e *Experiment) Dir() string {
	if e.out == "" {
		return ""
	}
	return folder.ShardDir(e.out, e.shard)
}

// Run does the runs that are not done yet, until ctx is cancelled.
func (e *Experiment) Run(ctx context.Context, output Output) error {
	e.output = output
	if e.single != nil {
		defer e.single.saver.Release()
	}
	if e.out == "" {
		return e.runToRows(ctx)
	}
	return e.runToFolder(ctx)
}

func (e *Experiment) runToRows(ctx context.Context) error {
	if e.Plan.Undrawn() {
		e.Plan.Seeds.First = seeds.Draw()
		e.lab.SayDrawn(e.Plan.Seeds.First)
	}
	rows := printer{Writer: table.NewWriter(e.output.Rows), shard: e.shard, tasks: e.Size()}
	if err := rows.Write(table.NewEncoder(e.format, e.columns.Runs).Header()); err != nil {
		return err
	}
	err := e.doTasks(ctx, rows)
	if err != nil && isCancellation(ctx, err) {
		return fmt.Errorf("%w after %d of %d runs; the rows so far are whole", err, e.done, e.Size())
	}
	return err
}

func (e *Experiment) runToFolder(ctx context.Context) error {
	if err := e.openFolder(); err != nil {
		return err
	}
	doneBefore := e.done
	err := e.doTasks(ctx, e.store)
	err = cmp.Or(err, e.store.Close())
	_, isMistake := errors.AsType[*problem.Error](err)
	switch {
	case err == nil || isMistake:
		return err
	case isCancellation(ctx, err) && e.done == doneBefore:
		const advice = "the same command resumes, but no run was finished this time, so allow it longer, or do each run alone with --save"
		return fmt.Errorf("%w after %d of %d runs; %s", err, e.done, e.Size(), advice)
	case isCancellation(ctx, err):
		return fmt.Errorf("%w after %d of %d runs; the same command resumes", err, e.done, e.Size())
	case e.Size() > 1:
		return fmt.Errorf("%w; the runs so far are safe, and the same command resumes", err)
	}
	return err
}

// isCancellation reports whether err is just the reason why ctx was cancelled.
func isCancellation(ctx context.Context, err error) bool {
	return errors.Is(context.Cause(ctx), err)
}

func (e *Experiment) openFolder() (err error) {
	wasUndrawn := e.Plan.Undrawn()
	var found int64
	e.store, err = folder.Open(e.Dir(), e.Plan, folder.Options{
		Shard:   e.shard,
		Array:   e.array,
		Version: e.lab.Version,
		Source:  e.source,
		Columns: e.columns,
		Warn:    e.lab.Warn,
		Found: func(stored folder.Run) {
			found++
			e.output.Outcome(stored.Point, stored.Outcome)
		},
	})
	if err != nil {
		return err
	}
	e.columns = e.store.Columns
	e.done = e.Size() - e.store.Tasks()
	if found > 0 {
		e.lab.sayf("resuming %s, which has %d of its %d runs", e.Dir(), e.done, e.Size())
	} else if wasUndrawn {
		e.lab.SayDrawn(e.Plan.Seeds.First)
	}
	return nil
}

func (e *Experiment) doTasks(ctx context.Context, to destination) error {
	var err error
	if e.single != nil {
		err = e.doSingle(ctx, to)
	} else {
		err = e.pipelineTo(to).run(ctx, e.jobs)
	}
	return cmp.Or(to.Flush(), err)
}

func (e *Experiment) pipelineTo(to destination) *pipeline[*result] {
	return &pipeline[*result]{
		end:       to.Tasks(),
		newWorker: func() func(context.Context, int64) (*result, error) { return newWorker(e, to).do },
		size:      (*result).size,
		commit:    func(r *result) error { return e.commit(to, r) },
		tick: func() error {
			err := to.Flush()
			e.output.Progress(e.done)
			return err
		},
	}
}

func (e *Experiment) commit(to destination, r *result) error {
	if r.series != nil {
		defer r.series.Discard()
		r.Series = r.series
	}
	if err := to.Commit(r.task, r.Result); err != nil {
		return err
	}
	e.done++
	for _, loss := range r.losses {
		if !slices.Contains(e.losses, loss) {
			e.losses = append(e.losses, loss)
			e.lab.Warn(loss)
		}
	}
	if r.failure != nil {
		e.sayFailure(r.failure)
	}
	if _, isNew := to.Index(r.task); isNew {
		e.output.Outcome(r.point, r.outcome)
	}
	return nil
}

// sayFailure tells of the first few runs in which a rule fails. The experiment goes on.
func (e *Experiment) sayFailure(failure error) {
	const most = 10
	e.failures++
	if e.failures <= most {
		e.lab.Say(failure.Error())
	}
	if e.failures == most+1 {
		e.lab.Say("note: more runs fail; their rows have end = error, and replaying one shows why")
	}
}
