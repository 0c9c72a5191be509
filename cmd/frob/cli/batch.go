package cli

import (
	"github.com/spf13/cobra"

	"frobworld/internal/lab"
)

func (a *app) batchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "batch [FILE]",
		Short: "Run many seeds, and say how many populations survive and in what state",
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
	flags := a.addExperimentFlags(cmd)
	load := addLoad(cmd)
	saves := addSaveFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		request, err := a.requestOf(flags, optional(args))
		if err != nil {
			return err
		}
		request.Load = load.value
		request.Save, err = saves.saving()
		if err != nil {
			return err
		}
		if err := a.fitToOneRun(cmd, &request, args); err != nil {
			return err
		}
		return a.runExperiment(request)
	}
	return cmd
}

// fitToOneRun checks the other flags if a run is loaded or saved.
func (a *app) fitToOneRun(cmd *cobra.Command, request *lab.Request, args []string) error {
	chosen := &request.Seeds
	switch {
	case request.Load != "" && (len(args) > 0 || chosen.Runs > 1):
		return usageError("--load carries on one run, with its own seed; leave out the seed file and --runs")
	case request.Load != "":
		return refuseWithLoad(cmd)
	case request.Save.Path == "":
		return nil
	}
	saysHowMany := len(args) > 0 || chosen.Runs > 0 || chosen.Fixed != nil
	if !saysHowMany && (chosen.First != 0 || isTerminal(a.stdin)) {
		chosen.Runs = 1
	}
	return refuseWith(cmd, "save", "a saved world is one run", "from", "shard")
}
