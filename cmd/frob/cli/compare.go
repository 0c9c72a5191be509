package cli

import (
	"math"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/compare"
	"frobworld/internal/input"
	"frobworld/presets"
)

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare A B...",
		Short: "Test whether each B differs from A",
		Long: `Compare tests each B against A in survival, lifetime and the final value of the
world's headline metric. The verdict is consistent, differs or too few runs.

Each is an output folder or a data file. A file needs only a seed and a number
of days on each line, with or without a header.`,
		Example: `  frob compare results students/*.txt --limit 25000
  frob compare before.csv after.csv`,
		Args: takes(2, math.MaxInt),
	}
	limit := addNumber(cmd, "limit", "the day limit of files that do not show theirs (default: that of A)", 0, 1, engine.Length().Max)
	metric := cmd.Flags().String("metric", "", "the `COLUMN` of final values in files (default: the headline metric of A's world)")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		model, err := a.library.Load(presets.Default)
		if err != nil {
			return err
		}
		final := headline(model)
		if *metric != "" {
			final = engine.Metric{Name: input.ColumnName(*metric), Label: *metric}
		}
		samples := make([]*compare.Sample, len(paths))
		for i, path := range paths {
			if samples[i], err = compare.Load(a.library, path, final.Name); err != nil {
				return err
			}
			switch stored := samples[i].Model; {
			case stored == nil:
			case i == 0 && *metric == "":
				final = headline(stored)
			case headline(stored).Name != final.Name:
				return input.Errorf(path, "its final values are %s, not %s; give its runs.csv instead, or put a folder first", headline(stored).Name, final.Name)
			}
		}
		if err := compare.SettleLimits(samples, limit.value); err != nil {
			return err
		}
		for _, sample := range samples {
			a.sayEach("note", sample.Warnings)
		}
		return a.stdout.print(compare.Text(compare.All(samples, final)))
	}
	return cmd
}

func headline(model *engine.Model) engine.Metric {
	if len(model.Headline) == 0 {
		return engine.Metric{Name: "headline metric", Label: "value"}
	}
	return model.Metrics[model.Metric(model.Headline[0])]
}
