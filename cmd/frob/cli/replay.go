package cli

import (
	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// runFlags name one run: by preset and seed, as a row of an output folder, or as a saved world.
type runFlags struct {
	cmd       *cobra.Command
	model     *modelFlags
	seed, run *option[int64]
	from      string
	load      *option[string]
}

func (a *app) addRunFlags(cmd *cobra.Command) *runFlags {
	f := &runFlags{cmd: cmd, model: a.addModelFlags(cmd), seed: addSeed(cmd), load: addLoad(cmd)}
	cmd.Flags().StringVar(&f.from, "from", "", "replay a run of the experiment in this `DIR`, with its own settings")
	f.run = addNumber(cmd, "run", "which run of --from: the run column of its row", 0, 0, seeds.MaxRuns)
	return f
}

// A chosenRun is a run that is ready to start.
type chosenRun struct {
	model *engine.Model
	seed  int64
	plan  *experiment.Plan // if it is a run of a folder
	index int64

	file   *saved.File // if it is a saved world
	loaded *experiment.Run
}

// begin returns the run, ready to be saved. Unless it is loaded, it keeps the given series and lineage.
func (r *chosenRun) begin(every int64, mode lineage.Mode) *experiment.Run {
	if r.loaded != nil {
		return r.loaded
	}
	run := &experiment.Run{Model: r.model, World: r.model.New(), Seed: r.seed, Curves: experiment.NewCurves(r.model)}
	if every > 0 {
		run.Series = experiment.NewSeries(r.model, every)
	}
	run.KeepLineage(mode)
	run.Reset()
	return run
}

func (r *chosenRun) start() *experiment.Run { return r.begin(0, lineage.Off) }

// chooseRun also takes the flags that name days of the run, since a saved world may be past them.
func (a *app) chooseRun(f *runFlags, days ...*option[int64]) (*chosenRun, error) {
	if f.load.given {
		run, err := a.loadWorld(f.cmd, f.load.value, f.model)
		if err == nil {
			a.announce(run.model.Preset, run.model.Warnings)
		}
		for _, day := range days {
			if err == nil && day.given && day.value < run.file.Day {
				err = problem.Errorf(f.load.value, "the world was saved on day %d, and cannot go back to day %d; name a later day", run.file.Day, day.value)
			}
		}
		return run, err
	}
	if f.from != "" {
		return a.replay(f)
	}
	if f.run.given {
		return nil, usageError("--run names a row of an output folder; add --from DIR, or did you mean --runs or --seed?")
	}
	model, err := a.load(f.model)
	if err != nil {
		return nil, err
	}
	return &chosenRun{model: model, seed: a.firstSeed(f.seed)}, nil
}

// storedPlan returns the plan of a folder, if doing it again would give the same runs.
func (a *app) storedPlan(dir string) (*folder.Folder, error) {
	stored, err := folder.LoadPlan(a.library, dir)
	if err == nil && stored.Plan.Altered {
		return nil, problem.Errorf(dir, "this run was steered or its rules changed partway, so the folder cannot repeat it; --load the saved world that it came from")
	}
	return stored, err
}

func (a *app) replay(f *runFlags) (*chosenRun, error) {
	if err := refuseWith(f.cmd, "from", "the folder has the run's preset and seed", "preset", "seed"); err != nil {
		return nil, err
	}
	stored, err := a.storedPlan(f.from)
	if err != nil {
		return nil, err
	}
	run := &chosenRun{plan: stored.Plan, index: f.run.value}
	if runs := run.plan.Runs(); run.index >= runs || !f.run.given && runs > 1 {
		return nil, problem.Errorf(f.from, "this experiment has %s; give --run N, from 0 to %d", words.Count(runs, "run"), runs-1)
	}
	var point int
	point, run.seed = run.plan.Locate(run.index)
	if run.model, err = run.plan.Model(point); err == nil && f.model.overrides != nil {
		run.plan = nil // it is another run now
		run.model, err = run.model.With(f.model.overrides...)
	}
	if err != nil {
		return nil, err
	}
	a.announce(run.model.Preset, run.model.Warnings)
	a.say("run %d has seed %d", run.index, run.seed)
	return run, nil
}
