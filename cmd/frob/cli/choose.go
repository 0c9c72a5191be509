package cli

import (
	"github.com/spf13/cobra"

	"frobworld/internal/lab"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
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
	f := &runFlags{cmd: cmd, model: a.addModelFlags(cmd), seed: addSeed(cmd, "play the run of this seed"), load: addLoad(cmd)}
	cmd.Flags().StringVar(&f.from, "from", "", "replay a run from the output folder `DIR`")
	f.run = addNumber(cmd, "run", "with --from, replay the row that has N in its run column", 0, 0, seeds.MaxRuns)
	return f
}

// chooseRun also takes the flags that name days of the run, since a saved world may be past them.
func (a *app) chooseRun(f *runFlags, days ...*option[int64]) (*lab.Chosen, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	choice := lab.RunChoice{Preset: f.model.choice(), Seed: f.seed.value, From: f.from, Index: f.run.ifGiven(), Load: f.load.value}
	for _, day := range days {
		if day.given {
			choice.Days = append(choice.Days, day.value)
		}
	}
	return a.lab.Choose(choice)
}

// startRun is chooseRun for a command that does not save the run, and so may not replace the file that it loads.
func (a *app) startRun(f *runFlags, days ...*option[int64]) (*run.Run, error) {
	if f.load.given {
		a.lab.Guard().Protect("the saved world that is loaded", f.load.value)
	}
	chosen, err := a.chooseRun(f, days...)
	if err != nil {
		return nil, err
	}
	return chosen.Start()
}

func (f *runFlags) check() error {
	switch {
	case f.load.given:
		return refuseWithLoad(f.cmd)
	case f.from != "":
		return refuseWith(f.cmd, "from", "the folder has the run's preset and seed", "preset", "seed")
	case f.run.given:
		return usageError("--run names a row of an output folder; add --from DIR, or did you mean --runs or --seed?")
	}
	return nil
}
