package cli

import (
	"github.com/spf13/cobra"

	"frobworld/internal/experiment"
)

func (a *app) batchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "batch [FILE]",
		Short: "Run many seeds, print a row for each, and answer Q1 and Q2",
		Long: `Batch runs a preset on many seeds, on all cores, and prints one row for each run,
in order. It ends with Q1 (how many populations survive) and Q2 (the mean and sd
of their final state: in FrobWorld, the metabolic rate) on standard error.

Say what to run with --runs, with --seeds, or with a FILE or standard input:

  runcount   one number above 0: that many runs, on random seeds
  runthese   a 0, then the seeds, then another 0`,
		Example: `  frob batch --preset course --runs 25
  frob batch --preset v1.0 < runcount > results.csv
  frob batch --preset mine.toml runthese
  frob batch --seeds 1:1000 --set GRASS_MASS_TAX_MILLS=-200
  frob batch --preset course --runs 400 --every 100 --out results
  frob batch --preset evolve --seed 1 --save world.frob
  frob batch --load world.frob --save world.frob --set MAX_SIMULATION_LENGTH=90000`,
		Args: takes(0, 1),
	}
	f := a.addExperimentFlags(cmd)
	load, saves := addLoad(cmd), addSaveFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if load.given || saves.path.given || saves.every.given {
			return a.batchOfOne(f, args, load, saves)
		}
		if f.from != "" {
			return a.repeat(f, args)
		}
		plan, err := a.batchPlan(f, args)
		if err != nil {
			return err
		}
		return a.carryOut(f, plan, nil)
	}
	return cmd
}

func (a *app) batchPlan(f *experimentFlags, args []string) (*experiment.Plan, error) {
	plan, err := a.newPlan(f)
	if err == nil {
		err = plan.Check()
	}
	if err == nil {
		plan.Seeds, err = a.chooseSeeds(f.seeds, append(args, "")[0])
	}
	return plan, err
}
