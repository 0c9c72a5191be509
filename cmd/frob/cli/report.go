package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/internal/analysis/report"
	"frobworld/internal/lab/folder"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Write the PDF report of an experiment",
		Long: `Report turns an output folder into one PDF: Q1 and Q2 with intervals, charts with
their findings, and what is needed to repeat the runs. The discussion is yours.
Write it as plain text, with # for a heading and - for a list, and give --notes.`,
		Example: `  frob batch --preset course --runs 25 --every 100 --out results
  frob report results -o report.pdf --notes discussion.md --author "Your Name"`,
		Args: takes(1, 1),
	}
	var options report.Options
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write (default: report.pdf in DIR)")
	notes := cmd.Flags().String("notes", "", "add this text `FILE` as the discussion")
	figures := cmd.Flags().String("figures", "", "also save each chart in this `DIR`, as SVG and PNG")
	cmd.Flags().StringVar(&options.Title, "title", "", "the `TEXT` of the title")
	cmd.Flags().StringVar(&options.Author, "author", "", "the `NAME` to put under the title")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *path == "" {
			*path = filepath.Join(args[0], "report.pdf")
		}
		if !strings.EqualFold(filepath.Ext(*path), ".pdf") {
			return problem.Errorf("-o "+*path, "the report is a PDF; end its name in .pdf")
		}
		stored, err := folder.Load(a.library, args[0], a.lab.Warn)
		if err != nil {
			return err
		}
		stored.Protect(a.lab.Guard())
		if *notes != "" {
			a.lab.Guard().Protect("the notes", *notes)
			options.Notes, err = read.File(*notes, read.MaxFile, a.lab.Warn)
			if err != nil {
				return err
			}
		}
		r, err := report.New(stored, options)
		if err != nil {
			return err
		}
		a.sayEach("warning", r.Warnings)
		if err := a.writeFile(*path, r.WritePDF); err != nil {
			return err
		}
		a.say("wrote %s", *path)
		if *figures == "" {
			return nil
		}
		return r.SaveFigures(*figures, a.writeFile)
	}
	return cmd
}
