package cli

import "github.com/spf13/cobra"

func (a *app) batchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "batch [FILE]",
		Short: "Run many seeds, print a row for each, and answer Q1 and Q2",
		Long: `Batch runs a preset on many seeds, on all cores, and prints one row for each run,
in order. It ends with Q1 (how many populations survive) and Q2 (the mean and sd
of their final metabolic rates) on standard error.

Say what to run with --runs, with --seeds, or with a FILE or standard input:

  runcount   one number above 0: that many runs, on random seeds
  runthese   a 0, then the seeds, then another 0`,
		Example: `  frob batch --preset course --runs 25
  frob batch --preset v1.0 < runcount > results.csv
  frob batch --preset mine.toml runthese
  frob batch --seeds 1:1000 --set GRASS_MASS_TAX_MILLS=-200
  frob batch --preset course --runs 400 --every 100 --out results`,
		Args: takes(0, 1),
	}
	f := a.addExperimentFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if f.from != "" {
			return a.repeat(f, args)
		}
		plan, err := a.newPlan(f)
		if err != nil {
			return err
		}
		if err := plan.Check(); err != nil {
			return err
		}
		if plan.Seeds, err = a.chooseSeeds(f.seeds, append(args, "")[0]); err != nil {
			return err
		}
		return a.carryOut(f, plan, nil)
	}
	return cmd
}
