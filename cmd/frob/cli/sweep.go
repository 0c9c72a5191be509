package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"frobworld/internal/lab"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
)

func (a *app) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep [FILE]",
		Short: "Run every combination of some settings, on the same seeds",
		Long: `Sweep is a batch at every combination of the values that --vary gives. It checks
every point before the first run, and ends with a table of them on standard error.

FILE is an experiment in TOML, whose keys are these flags, or else a seed file as
for batch. Flags win over the file.`,
		Example: `  frob sweep --preset course --runs 100 --vary GRASS_MASS_TAX_MILLS=-300:-100:50 --out growth
  frob sweep --seeds 1:50 --vary INIT_FROBS=10,40 --vary 'move_weight=1,pref+1,max(pref,1)'
  frob sweep experiment.toml --shard 0/4`,
		Args: takes(0, 1),
	}
	flags := a.addExperimentFlags(cmd)
	varied := cmd.Flags().StringArray("vary", nil, "vary a setting, as `NAME=a,b,c` or NAME=lo:hi:step; repeatable")
	_ = cmd.RegisterFlagCompletionFunc("vary", a.completeSetting(flags.model)) // the flag exists
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		request, err := a.sweepRequest(flags, optional(args), *varied)
		if err != nil {
			return err
		}
		if request.From == "" && request.Vary == nil {
			_, presetErr := a.lab.Model(request.Preset) // a mistake there comes first
			return cmp.Or(presetErr, usageError("nothing is varied; give --vary NAME=a,b,c or --vary NAME=lo:hi:step, or use frob batch"))
		}
		return a.runExperiment(request)
	}
	return cmd
}

func (a *app) sweepRequest(flags *experimentFlags, path string, varied []string) (lab.Request, error) {
	isExperiment := flags.from == "" && strings.HasSuffix(strings.ToLower(path), ".toml")
	seedFile := path
	if isExperiment {
		seedFile = ""
	}
	request, err := a.requestOf(flags, seedFile)
	for _, text := range varied {
		name, list, _ := tomlfile.CutAssignment(text)
		request.Vary = append(request.Vary, plan.Entry{Name: name, Values: []string{list}, Where: "--vary " + problem.Excerpt(text)})
	}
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
		"every":   {"every"},
		"lineage": {"lineage"},
		"export":  {"export"},
		"out":     {"out"},
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) { keys = append(keys, keysByFlag[flag.Name]...) })
	return keys
}
