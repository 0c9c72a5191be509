package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"frobworld/internal/experiment"
	"frobworld/internal/lab/seeds"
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
	f := a.addExperimentFlags(cmd)
	varied := cmd.Flags().StringArray("vary", nil, "vary a setting, as `NAME=a,b,c` or NAME=lo:hi:step; repeatable")
	_ = cmd.RegisterFlagCompletionFunc("vary", a.completeSetting(f.model)) // the flag exists
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if f.from != "" {
			return a.repeat(f, args)
		}
		plan, err := a.sweepPlan(f, append(args, "")[0], *varied)
		if err != nil {
			return err
		}
		return a.carryOut(f, plan, nil)
	}
	return cmd
}

func (a *app) sweepPlan(f *experimentFlags, path string, varied []string) (*experiment.Plan, error) {
	file := &experiment.File{}
	if strings.HasSuffix(strings.ToLower(path), ".toml") {
		var err error
		if file, err = experiment.ReadFile(path, a.warn); err != nil {
			return nil, err
		}
		if err := applyFile(f, file); err != nil {
			return nil, err
		}
		path = ""
	}
	plan, err := a.newPlan(f)
	if err != nil {
		return nil, err
	}
	if err := addAxes(plan, file.Vary, varied); err != nil {
		return nil, err
	}
	if file.SeedList != nil {
		plan.Seeds, err = a.noted(seeds.List("the experiment", file.SeedList), nil)
	} else {
		plan.Seeds, err = a.chooseSeeds(f.seeds, path)
	}
	if err != nil {
		return nil, err
	}
	return plan, plan.Check()
}

// applyFile gives each flag that the command line left out its value from the file.
func applyFile(f *experimentFlags, file *experiment.File) error {
	overruled := map[string]bool{}
	f.cmd.Flags().Visit(func(flag *pflag.Flag) { overruled[flag.Name] = true })
	// The seeds are one choice, however they are given.
	if overruled["runs"] || overruled["seeds"] {
		overruled["runs"], overruled["seed"], overruled["seeds"], file.SeedList = true, overruled["seed"] || overruled["seeds"], true, nil
	}
	for _, entry := range file.Flags {
		if entry.Name == "preset" && !overruled[entry.Name] {
			f.model.namedAt = entry.Where
		}
		for i := 0; i < len(entry.Values) && !overruled[entry.Name]; i++ {
			err := f.cmd.Flags().Set(entry.Name, entry.Values[i])
			if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
				return problem.Errorf(entry.Where, "%s: %w", entry.Name, invalid.Unwrap())
			}
		}
	}
	if file.SeedList != nil && (f.seeds.runs.given || f.seeds.seed.given) {
		return usageError("runs and seed have no use when the seeds are listed; leave them out")
	}
	f.model.filed = file.Set
	return nil
}

// addAxes adds the file's axes, and then the flags', which replace any of the same name.
func addAxes(plan *experiment.Plan, filed []experiment.Entry, varied []string) error {
	entries := filed
	for _, text := range varied {
		name, list, _ := tomlfile.CutAssignment(text)
		entries = append(entries, experiment.Entry{Name: name, Values: []string{list}, Where: "--vary " + problem.Excerpt(text)})
	}
	for i, entry := range entries {
		axis, err := entry.Axis(plan.Preset)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(plan.Preset.Overrides, func(set string) bool { return strings.HasPrefix(set, axis.Name+"=") }) {
			return problem.Errorf(entry.Where, "%s is both set and varied; leave one out", axis.Name)
		}
		if at := slices.IndexFunc(plan.Axes, func(a experiment.Axis) bool { return a.Name == axis.Name }); at >= 0 && at < len(filed) && i >= len(filed) {
			plan.Axes[at] = axis
		} else {
			plan.Axes = append(plan.Axes, axis)
		}
	}
	if plan.Axes == nil {
		return usageError("nothing is varied; give --vary NAME=a,b,c or --vary NAME=lo:hi:step, or use frob batch")
	}
	return nil
}
