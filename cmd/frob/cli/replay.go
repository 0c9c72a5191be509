package cli

import (
	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/folder"
	"frobworld/internal/input"
	"frobworld/internal/seeds"
)

// runFlags name one run: by preset and seed, or as a row of an output folder.
type runFlags struct {
	cmd       *cobra.Command
	model     *modelFlags
	seed, run *option[int64]
	from      string
}

func (a *app) addRunFlags(cmd *cobra.Command) *runFlags {
	f := &runFlags{cmd: cmd, model: a.addModelFlags(cmd), seed: addSeed(cmd)}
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
}

func (r *chosenRun) start() engine.World {
	world := r.model.New()
	world.Reset(r.seed)
	return world
}

func (a *app) chooseRun(f *runFlags) (*chosenRun, error) {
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

func (a *app) replay(f *runFlags) (*chosenRun, error) {
	if err := refuseWith(f.cmd, "from", "the folder has the run's preset and seed", "preset", "seed"); err != nil {
		return nil, err
	}
	stored, err := folder.LoadPlan(a.library, f.from)
	if err != nil {
		return nil, err
	}
	run := &chosenRun{plan: stored.Plan, index: f.run.value}
	if runs := run.plan.Runs(); run.index >= runs || !f.run.given && runs > 1 {
		return nil, input.Errorf(f.from, "this experiment has %s; give --run N, from 0 to %d", input.Count(runs, "run"), runs-1)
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
