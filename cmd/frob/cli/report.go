package cli

import (
	"cmp"
	"math"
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
		Use:   "report DIR...",
		Short: "Write the PDF report of an experiment, or its table of points",
		Long: `Report turns an output folder into one PDF: Q1 and Q2 with intervals, charts with
their findings, and what is needed to repeat the runs. The discussion is yours.
Write it as plain text, with # for a heading and - for a list, and give --notes.

Several folders are overlaid, and tested against each other. They must be batches,
or sweeps of the same settings, of one world.

With -o FILE.csv it writes a row for each point instead, with survival and the
mean of each metric, and their intervals.`,
		Example: `  frob batch --preset course --runs 25 --every 100 --out results
  frob report results -o report.pdf --notes discussion.md --author "Your Name"
  frob report results --metric births --metric days -o points.csv
  frob report results torus -o both.pdf --figures figures`,
		Args: takes(1, math.MaxInt),
	}
	var options report.Options
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write, .pdf or .csv (default: report.pdf in DIR, if there is only one)")
	notes := cmd.Flags().String("notes", "", "add this text `FILE` as the discussion")
	figures := cmd.Flags().String("figures", "", "also save each chart in this `DIR`, as SVG and PNG, 85 mm wide")
	cmd.Flags().StringVar(&options.Title, "title", "", "the `TEXT` of the title")
	cmd.Flags().StringVar(&options.Author, "author", "", "the `NAME` to put under the title")
	cmd.Flags().StringArrayVar(&options.Metrics, "metric", nil, "plot, test and table this `COLUMN` of runs.csv, besides survival; repeatable")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *path == "" && len(args) > 1 {
			return usageError("the report of several folders belongs in none of them; give -o FILE.pdf or -o FILE.csv")
		}
		*path = cmp.Or(*path, filepath.Join(args[0], "report.pdf"))
		extension := strings.ToLower(filepath.Ext(*path))
		if extension != ".pdf" && extension != ".csv" {
			return problem.Errorf("-o "+*path, "the report is a PDF; end its name in .pdf, or in .csv for the table of points")
		}
		if extension == ".csv" {
			if err := refuseForTable(cmd); err != nil {
				return err
			}
		}
		folders, err := a.loadFolders(args)
		if err != nil {
			return err
		}
		if extension == ".csv" {
			return a.writePoints(*path, folders, options)
		}
		if *notes != "" {
			a.lab.Guard().Protect("the notes", *notes)
			options.Notes, err = read.File(*notes, read.MaxFile, a.lab.Warn)
			if err != nil {
				return err
			}
		}
		replays := replayProgress{app: a}
		options.Replaying = replays.show
		r, err := report.New(interruptible(), folders, options)
		replays.clear()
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

func refuseForTable(cmd *cobra.Command) error {
	for _, name := range []string{"notes", "figures", "title", "author"} {
		if cmd.Flags().Changed(name) {
			return usageError("--%s is for the PDF, and a .csv is only the table of points; leave it out, or give -o FILE.pdf", name)
		}
	}
	return nil
}

// loadFolders opens some output folders, and keeps any output from replacing their files.
func (a *app) loadFolders(dirs []string) (folders []*folder.Folder, err error) {
	for _, dir := range dirs {
		stored, err := folder.Load(a.library, dir, a.lab.Warn)
		if err != nil {
			return nil, err
		}
		stored.Protect(a.lab.Guard())
		folders = append(folders, stored)
	}
	return folders, nil
}

func (a *app) writePoints(path string, folders []*folder.Folder, options report.Options) error {
	points, err := report.NewPoints(folders, options)
	if err != nil {
		return err
	}
	a.sayEach("warning", points.Warnings)
	if err := a.writeFile(path, points.WriteCSV); err != nil {
		return err
	}
	a.say("wrote %s", path)
	return nil
}
