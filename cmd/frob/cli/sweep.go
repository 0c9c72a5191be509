package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"frobworld/internal/lab"
	"frobworld/internal/lab/plan"
)

func (a *app) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep [FILE]",
		Short: "Vary some settings on the same seeds: a grid, a sample, or one at a time",
		Long: `Sweep runs a batch at every combination of the values that --vary gives. It
checks every point before the first run, and ends with a table of the points.

Two other designs ask which settings matter, and end with a ranking:

  --sample N   runs N points that are spread over the ranges of --vary.
  --each 25%   moves each number of the preset down and up by that share, one at
               a time. --vary NAME, without values, chooses which numbers.

FILE is a seed file, as for batch, or an experiment in TOML. Its keys are these
flags, except --from, --shard, --jobs and --format. A flag wins over its key.`,
		Example: `  frob sweep --preset course --runs 100 --vary GRASS_MASS_TAX_MILLS=-300:-100:50 --out growth
  frob sweep --seeds 1:50 --vary INIT_FROBS=10,40 --vary 'move_weight=1,pref+1,max(pref,1)'
  frob sweep --preset course --seeds 1:10 --sample 100 --vary FROB_MASS_TAX_MILLS=50:400 --vary INIT_ROCKS=0:500
  frob sweep --preset course --seeds 1:50 --each 25% --out moves
  frob sweep experiment.toml --shard 0/4`,
		Args: takes(0, 1),
	}
	flags := a.addExperimentFlags(cmd)
	varied := a.addVary(cmd, flags.model, "vary a setting, given as `NAME=a,b,c` or NAME=lo:hi:step; repeatable")
	design := addDesignFlags(cmd)
	metrics := cmd.Flags().StringArray("metric", nil, "show this `COLUMN` beside survival in the closing table or ranking; repeatable")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		request, err := a.sweepRequest(flags, optional(args), *varied, design())
		if err != nil {
			return err
		}
		request.Metrics = append(request.Metrics, *metrics...)
		if request.From == "" && request.Vary == nil && request.Design == (lab.DesignChoice{}) {
			_, presetErr := a.lab.Model(request.Preset) // a mistake there comes first
			const advice = "give --vary NAME=a,b,c, --vary NAME=lo:hi:step or --each 25%, or use frob batch"
			return cmp.Or(presetErr, usageError("nothing is varied; %s", advice))
		}
		return a.runExperiment(request)
	}
	return cmd
}

// addDesignFlags returns a function that reads the flags, once they are parsed.
func addDesignFlags(cmd *cobra.Command) func() lab.DesignChoice {
	sample := addNumber(cmd, "sample", "run N points spread over the --vary ranges, and rank the settings", 0, 1, plan.MaxPoints)
	each := addOption(cmd, "each", "P%", "move each number down and up by this share, and rank them", 0, plan.ParsePercent)
	return func() lab.DesignChoice {
		return lab.DesignChoice{Sample: sample.value, Each: each.value}
	}
}

func (a *app) sweepRequest(flags *experimentFlags, path string, varied []string, design lab.DesignChoice) (lab.Request, error) {
	isExperiment := flags.from == "" && strings.HasSuffix(strings.ToLower(path), ".toml")
	seedFile := path
	if isExperiment {
		seedFile = ""
	}
	request, err := a.requestOf(flags, seedFile)
	request.Design = design
	request.Vary = variedEntries(varied)
	if err != nil || !isExperiment {
		return request, err
	}
	filed, err := a.lab.ReadRequest(path, overruledKeys(flags.cmd)...)
	return request.Over(filed), err
}

// overruledKeys returns the keys of an experiment file over which a flag wins.
func overruledKeys(cmd *cobra.Command) (keys []string) {
	keysByFlag := map[string][]string{
		"preset":  {"preset"},
		"runs":    {"runs", "seeds"},
		"seed":    {"seed"},
		"seeds":   {"runs", "seed", "seeds"},
		"sample":  {"sample", "each"},
		"each":    {"sample", "each"},
		"metric":  {"metric"},
		"every":   {"every"},
		"lineage": {"lineage"},
		"export":  {"export"},
		"out":     {"out"},
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) { keys = append(keys, keysByFlag[flag.Name]...) })
	return keys
}
