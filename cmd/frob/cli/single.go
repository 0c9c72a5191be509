package cli

import (
	"context"
	"os"

	"frobworld/internal/experiment"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/problem"
)

// batchOfOne does a single run that is loaded, or saved, or both.
func (a *app) batchOfOne(f *experimentFlags, args []string, load *option[string], saves *saveFlags) error {
	choose := a.freshRun
	if load.given {
		choose = func(f *experimentFlags, args []string) (*chosenRun, error) { return a.loadedRun(f, args, load.value) }
	}
	chosen, err := choose(f, args)
	if err != nil {
		return err
	}
	saver, err := a.saver(saves, chosen)
	if err != nil {
		return err
	}
	plan := chosen.plan
	every, mode := plan.Every, plan.Lineage
	if f.out == "" && (every > 0 || mode != lineage.Off) {
		a.say("note: the series or lineage stays in the saved world; --load with --out DIR writes it")
		plan.Every, plan.Lineage = 0, lineage.Off
	}
	f.play = func(ctx context.Context, batch *experiment.Batch) error {
		if batch.Summary.Runs > 0 {
			return problem.Errorf(f.out, "this folder has the finished run already; name another, or leave out --out")
		}
		_, chosen.seed = plan.Locate(0) // which may have been drawn only now
		if chosen.file == nil && len(plan.Exports) == 0 {
			a.pickUp(chosen, saver, every, mode)
		}
		run := chosen.begin(every, mode)
		return batch.Finish(run, func() error { return a.play(ctx, run, saver, run.Model.Days) })
	}
	return a.carryOut(f, plan, nil)
}

func (a *app) freshRun(f *experimentFlags, args []string) (*chosenRun, error) {
	if err := refuseWith(f.cmd, "save", "a saved world is one run", "from", "shard"); err != nil {
		return nil, err
	}
	if len(args) == 0 && !f.seeds.span.given && !f.seeds.runs.given && (f.seeds.seed.given || isTerminal(a.stdin)) {
		f.seeds.runs.value, f.seeds.runs.given = 1, true
	}
	plan, err := a.batchPlan(f, args)
	if err != nil {
		return nil, err
	}
	if plan.Runs() != 1 {
		return nil, usageError("--save keeps one run, not %d; give --seed N alone, or use --out DIR, which resumes a whole batch", plan.Runs())
	}
	return &chosenRun{model: plan.First, plan: plan}, nil
}

func (a *app) loadedRun(f *experimentFlags, args []string, path string) (*chosenRun, error) {
	if len(args) > 0 || f.seeds.runs.value > 1 {
		return nil, usageError("--load carries on one run, with its own seed; leave out the seed file and --runs")
	}
	chosen, err := a.loadWorld(f.cmd, path, f.model)
	if err != nil {
		return nil, err
	}
	plan := a.planOf(f, chosen.model.Preset)
	plan.Seeds = seeds.Sequence{First: chosen.seed, Count: 1}
	plan.Every, plan.Lineage = chosen.loaded.Keeps()
	if f.every.given && f.every.value != plan.Every || f.lineage.given && f.lineage.value != plan.Lineage {
		return nil, problem.Errorf(path, "a series and a lineage start on day 0, and a saved world carries on its own; leave out --every and --lineage, or run the seed again with them")
	}
	chosen.plan, plan.Loaded, plan.Altered = plan, true, chosen.loaded.Altered
	return chosen, plan.Check()
}

// pickUp goes on from the saver's file if that holds this very run, so that the same command again resumes.
func (a *app) pickUp(chosen *chosenRun, saver *saved.Saver, every int64, mode lineage.Mode) {
	if info, _ := os.Stat(saver.Path); info == nil || !info.Mode().IsRegular() {
		return
	}
	file, err := saved.Read(saver.Path)
	if err != nil || !file.IsOf(chosen.model, chosen.seed) {
		return
	}
	if run, err := file.Resume(a.library, chosen.model); err == nil {
		if itsEvery, itsMode := run.Keeps(); itsEvery == every && itsMode == mode {
			chosen.loaded, saver.Origin = run, file
			a.say("resuming %s, which has this run up to day %d", saver.Path, file.Day)
		}
	}
}
