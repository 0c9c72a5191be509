package cli

import (
	"math"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/analysis/compare"
	"frobworld/internal/text/problem"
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
	metric := cmd.Flags().String("metric", "", "the `COLUMN` of final values (default: the headline metric of A's world)")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		metrics := []engine.Metric{{Name: *metric, Label: *metric}}
		if *metric == "" {
			metrics = a.headlines()
		}
		samples := make([]*compare.Sample, len(paths))
		for i, path := range paths {
			sample, err := compare.Load(a.library, path, metrics, a.lab.Warn)
			if err != nil {
				return err
			}
			samples[i] = sample
			if samples[0].Metric.Name != "" {
				metrics = []engine.Metric{samples[0].Metric}
			} else if *metric != "" {
				return problem.Errorf(path, "it has no column %s; give --metric a name from its header", *metric)
			}
		}
		if err := compare.SettleLimits(samples, limit.value); err != nil {
			return err
		}
		for _, sample := range samples {
			a.sayEach("note", sample.Warnings)
		}
		return a.stdout.print(compare.Text(compare.All(samples, metrics[0])))
	}
	return cmd
}

// headlines returns the chief metric of each world, FrobWorld's first.
func (a *app) headlines() (metrics []engine.Metric) {
	for _, schema := range a.library.Catalog().Schemas {
		model, err := a.library.Load(schema.Base)
		if err == nil && len(model.Headline) > 0 {
			metrics = append(metrics, model.Metrics[model.Metric(model.Headline[0])])
		}
	}
	return metrics
}
