package cli

import (
	"math"

	"github.com/spf13/cobra"

	"frobworld/internal/analysis/compare"
)

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare A B...",
		Short: "Test results against a reference, and grade them",
		Long: `Compare tests each B against A in survival, lifetime and every column that both
have. The verdict is consistent, differs, too few runs or unreadable. With
--format it writes a gradebook instead, with a row for each B.

Each is an output folder or a data file. A file needs only a seed and a number
of days for each run: in a table, with or without a header, or in text such as
"Seed 17 lasted 9774 days". --column and --pattern read anything else.`,
		Example: `  frob compare results students/*.txt --limit 25000
  frob compare results students/*.txt --format csv > grades.csv
  frob compare results students/*.txt --for ada.txt --limit 10000
  frob compare before.csv after.csv`,
		Args: takes(2, math.MaxInt),
	}
	reading := addReadingFlags(cmd)
	diagnosis := a.addDiagnosisFlags(cmd)
	format := addFormat(cmd)
	cmd.Flag("format").Usage = "write a gradebook as csv, tsv or jsonl (default: a report in words)"
	pages := addFeedbackFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		samples, err := a.loadSamples(reading, paths)
		if err != nil {
			return err
		}
		if err := a.prepareFeedback(pages, samples); err != nil {
			return err
		}
		isGradebook := cmd.Flags().Changed("format")
		if isGradebook {
			for _, line := range compare.Readings(samples) {
				a.say("%s", line)
			}
		}
		all := compare.All(samples, compare.FinalMetric(samples))
		if err := a.diagnose(diagnosis, all); err != nil {
			return err
		}
		if isGradebook {
			a.sayEach("note", compare.GradebookNotes(all))
			err = a.stdout.print(string(compare.Gradebook(all, format.value)))
		} else {
			err = a.stdout.print(compare.Text(all))
		}
		if err != nil {
			return err
		}
		if err := a.writeFeedback(pages, all); err != nil {
			return err
		}
		return unreadableError(samples)
	}
	return cmd
}
