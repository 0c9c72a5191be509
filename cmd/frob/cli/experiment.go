package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/table"
	"frobworld/params"
)

// experimentFlags are what batch and sweep have in common.
type experimentFlags struct {
	cmd         *cobra.Command
	model       *modelFlags
	seeds       *seedFlags
	format      *option[table.Format]
	jobs, every *option[int64]
	lineage     *option[lineage.Mode]
	shard       *option[experiment.Shard]
	exports     []string
	out, from   string

	play func(context.Context, *experiment.Batch) error // does the runs
}

func (a *app) addExperimentFlags(cmd *cobra.Command) *experimentFlags {
	f := &experimentFlags{
		cmd: cmd, model: a.addModelFlags(cmd), seeds: addSeedFlags(cmd), format: addFormat(cmd),
		jobs:    addNumber(cmd, "jobs", "runs at a time; it never changes the output (default: all cores, if the memory allows)", 0, 1, 4096),
		every:   addNumber(cmd, "every", "write a row of series.csv every N days of each run, and on its last", 0, 1, engine.Length().Max),
		lineage: addOption(cmd, "lineage", "MODE", "write each run's family tree: the ancestors of the living, or with =all everyone", lineage.Off, lineage.ParseMode),
		shard: addOption(cmd, "shard", "I/N|slurm", "do only the runs whose index is I modulo N", experiment.Shard{},
			func(text string) (experiment.Shard, error) { return experiment.ParseShard(text, os.Getenv) }),
	}
	f.play = func(ctx context.Context, batch *experiment.Batch) error { return batch.Run(ctx) }
	cmd.Flags().Lookup("lineage").NoOptDefVal = string(lineage.Living)
	cmd.Flags().StringArrayVar(&f.exports, "export", nil, "write each run's export of this `NAME`, as frob export does; repeatable")
	cmd.Flags().StringVar(&f.out, "out", "", "write to this `DIR` instead of standard output; the same command again resumes")
	cmd.Flags().StringVar(&f.from, "from", "", "repeat the experiment that is stored in this `DIR`")
	return f
}

// newPlan starts a plan from the flags. Its seeds, and any axes, are yet to be added.
func (a *app) newPlan(f *experimentFlags) (*experiment.Plan, error) {
	preset, err := a.loadPreset(f.model)
	return a.planOf(f, preset), err
}

func (a *app) planOf(f *experimentFlags, preset *params.Preset) *experiment.Plan {
	exports := slices.Compact(slices.Sorted(slices.Values(f.exports)))
	return &experiment.Plan{Library: a.library, Preset: preset, Every: f.every.value, Lineage: f.lineage.value, Exports: exports}
}

// repeat carries out the plan of --from.
func (a *app) repeat(f *experimentFlags, args []string) error {
	if err := refuseWith(f.cmd, "from", "the folder says what to run", "preset", "set", "vary", "runs", "seed", "seeds", "every", "lineage", "export"); err != nil {
		return err
	}
	if len(args) > 0 {
		return usageError("%s cannot go with --from, since the folder says what to run; leave one out", args[0])
	}
	stored, err := a.storedPlan(f.from)
	if err != nil {
		return err
	}
	return a.carryOut(f, stored.Plan, stored.Manifest)
}

// carryOut runs a checked plan. If it came from a folder, origin is that folder's manifest.
func (a *app) carryOut(f *experimentFlags, plan *experiment.Plan, origin *folder.Manifest) error {
	undrawn := plan.Seeds.Kind == seeds.Derived && plan.Seeds.First == 0
	switch {
	case f.out == "" && (plan.Every > 0 || plan.Lineage != lineage.Off || len(plan.Exports) > 0):
		return usageError("a series (--every), a lineage and exports are files; add --out DIR")
	case f.out != "" && f.format.value != table.CSV:
		return usageError("--out always writes CSV; leave out --format")
	case f.shard.given && undrawn:
		return usageError("all shards must have the same seeds; add --seed N, or use --seeds LO:HI")
	}
	a.announce(plan.Preset, plan.Warnings)
	batch := &experiment.Batch{Plan: plan, Shard: f.shard.value, Jobs: int(f.jobs.value), Format: f.format.value}
	if !f.jobs.given {
		batch.Jobs = a.defaultJobs(plan.Memory, batch.Shard.Size(plan.Runs()))
	}
	progress := a.newProgress(batch.Shard.Size(plan.Runs()))
	if f.out != "" {
		return a.runToFolder(f, batch, progress, origin)
	}
	if undrawn {
		plan.Seeds.First = a.firstSeed(f.seeds.seed)
	}
	rows := table.NewWriter(progress)
	batch.Sink, batch.Summary = experiment.Stream{Writer: rows}, experiment.NewSummary(plan)
	if err := rows.Write(table.NewEncoder(batch.Format, plan.Columns()).Header()); err != nil {
		return err
	}
	return a.finish(batch, f.runBatch(batch, progress), "the rows so far are whole")
}

func (a *app) runToFolder(f *experimentFlags, batch *experiment.Batch, progress *progress, origin *folder.Manifest) error {
	dir := folder.ShardDir(f.out, batch.Shard)
	plan, drawn := batch.Plan, batch.Plan.Seeds.Kind == seeds.Derived && batch.Plan.Seeds.First == 0
	store, err := folder.Open(dir, plan, batch.Shard, func() *folder.Manifest {
		m := folder.NewManifest(plan, batch.Shard, currentVersion())
		if origin != nil {
			m.PresetName, m.Builtin, m.Overrides = origin.PresetName, origin.Builtin, origin.Overrides
		}
		return m
	})
	if err != nil {
		return err
	}
	if done := store.Summary.Runs; done > 0 {
		a.say("resuming %s, which has %d of its %d runs", dir, done, store.Size())
	} else if drawn {
		a.sayDrawn(plan.Seeds.First)
	}
	batch.Sink, batch.Files, batch.Summary = store, store, store.Summary
	err = f.runBatch(batch, progress)
	if closing := store.Close(); err == nil {
		err = closing
	}
	if err != nil && !errors.Is(err, errInterrupted) && plan.Runs() > 1 {
		return fmt.Errorf("%w; the runs so far are safe, and the same command resumes", err)
	}
	if err = a.finish(batch, err, "the same command resumes"); err == nil {
		a.say("the results are in %s", dir)
	}
	return err
}

func (f *experimentFlags) runBatch(batch *experiment.Batch, progress *progress) error {
	ctx, release := interruptible()
	defer release()
	defer progress.clear()
	batch.Progress = progress.show
	return f.play(ctx, batch)
}

// finish gives the summary, or says how far an interrupted batch came.
func (a *app) finish(batch *experiment.Batch, err error, comfort string) error {
	if errors.Is(err, errInterrupted) {
		return fmt.Errorf("%w after %d of %d runs; %s", err, batch.Summary.Runs, batch.Shard.Size(batch.Plan.Runs()), comfort)
	}
	if err == nil && batch.Shard.Count > 0 {
		a.say("shard %s alone:", batch.Shard)
	}
	if err == nil {
		a.say("%s", batch.Summary)
	}
	return err
}
