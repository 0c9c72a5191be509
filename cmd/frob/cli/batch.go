package cli

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"frobworld/internal/experiment"
	"frobworld/internal/seeds"
)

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
  frob batch --seeds 1:1000 --set GRASS_MASS_TAX_MILLS=-200`,
		Args: takes(0, 1),
	}
	model, chosen, format := a.addModelFlags(cmd), addSeedFlags(cmd), addFormat(cmd)
	jobs := addNumber(cmd, "jobs", "runs at a time; it never changes the output (default: all cores)", int64(runtime.GOMAXPROCS(0)), 1, 4096)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		batch := experiment.Batch{Jobs: int(jobs.value), Format: format.value}
		if batch.Model, err = a.load(model); err != nil {
			return err
		}
		if batch.Seeds, err = a.chooseSeeds(chosen, append(args, "")[0]); err != nil {
			return err
		}
		if batch.Seeds.Kind == seeds.Derived {
			batch.Seeds.First = a.firstSeed(chosen.seed)
		}
		return a.runBatch(&batch)
	}
	return cmd
}

func (a *app) runBatch(batch *experiment.Batch) error {
	ctx, release := interruptible()
	defer release()
	progress := a.newProgress(batch.Seeds.Count)
	batch.Progress = progress.show
	tally, err := batch.Run(ctx, progress)
	progress.clear()
	if errors.Is(err, errInterrupted) {
		return fmt.Errorf("%w after %d of %d runs; the rows so far are whole", err, tally.Runs, batch.Seeds.Count)
	}
	if err == nil {
		a.say("%s", tally.Summary())
	}
	return err
}
