package cli

import (
	"math"

	"github.com/spf13/cobra"

	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/folder"
)

func (a *app) mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge DIR... --out DIR",
		Short: "Join the shards of an experiment",
		Long: `Merge joins shards into the folder that one unsharded command would have written.
Each DIR is a shard, or a folder with shards in it. It names any shard that is
missing, unfinished, doubled or foreign, and then writes nothing.`,
		Example: `  frob merge results --out results
  frob merge laptop/shard-0-of-2 desktop/shard-1-of-2 --out all`,
		Args: takes(1, math.MaxInt),
	}
	out := cmd.Flags().String("out", "", "write the joined output folder to `DIR`")
	cmd.RunE = func(_ *cobra.Command, sources []string) error {
		if *out == "" {
			return usageError("give --out DIR; it may be the folder that holds the shards")
		}
		ctx := interruptible()
		shards, err := folder.FindShards(a.library, sources, a.lab.Warn)
		if err != nil {
			return err
		}
		answers := summary.New(shards[0].Plan)
		err = shards.Merge(ctx, *out, func(r folder.Run) { answers.Add(r.Point, r.Outcome) })
		if err != nil {
			return err
		}
		a.say("%sthe results are in %s", answers, *out)
		return nil
	}
	return cmd
}
