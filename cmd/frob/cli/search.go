package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/internal/analysis/search"
	"frobworld/internal/lab/presetfile"
	"frobworld/internal/text/words"
)

func (a *app) searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search",
		Short: "Find the settings that give a result you want",
		Long: `Search looks within the ranges of --vary for a point that meets your targets, or
at which a column is largest or smallest. It spends its runs where they tell most,
checks its answer on fresh seeds, and writes that answer as a preset.

A COLUMN is any number in a run's row. The columns survived and days are averaged
over all the runs, and the others over the runs that survive.`,
		Example: `  frob search --preset course --vary FROB_MASS_TAX_MILLS=50:400 --target survived=0.6 -o found.toml
  frob search --preset course --vary INIT_ROCKS=0:500 --vary FROB_FIXED_OVERHEAD=0:6 --maximize frobs`,
		Args: takes(0, 0),
	}
	var request search.Request
	model := a.addModelFlags(cmd)
	varied := a.addVary(cmd, model, "let the search change a setting, given as `NAME=lo:hi` or NAME=lo:hi:step; repeatable")
	cmd.Flags().StringArrayVar(&request.Targets, "target", nil, "aim for this mean of a column, given as `COLUMN=VALUE`; repeatable")
	cmd.Flags().StringArrayVar(&request.Maximize, "maximize", nil, "make the mean of this `COLUMN` as large as it can be")
	cmd.Flags().StringArrayVar(&request.Minimize, "minimize", nil, "make the mean of this `COLUMN` as small as it can be")
	cmd.Flags().StringVar(&request.Out, "out", "", "keep every run in this `DIR`; the same command again resumes")
	budgetHelp := fmt.Sprintf("do at most this many runs, counting those of the check (default %d)", search.DefaultBudget)
	budget := addNumber(cmd, "budget", budgetHelp, search.DefaultBudget, 1, search.MaxBudget)
	seed := addSeed(cmd, "make the search repeatable with this seed")
	jobs := addJobs(cmd)
	path := cmd.Flags().StringP("output", "o", "", "write the preset to this `FILE` (default: standard output)")
	cmd.RunE = func(*cobra.Command, []string) error {
		request.Preset = model.choice()
		request.Vary = variedEntries(*varied)
		request.Budget = budget.value
		request.Seed = seed.value
		request.Jobs = int(jobs.value)
		return a.search(request, *path)
	}
	return cmd
}

func (a *app) search(request search.Request, path string) error {
	if path != "" && !strings.EqualFold(filepath.Ext(path), ".toml") {
		return usageError("-o %s: the answer is a preset; give a name that ends in .toml", path)
	}
	prepared, err := search.Prepare(a.lab, request)
	if err != nil {
		return err
	}
	save := func(write func(io.Writer) error) error { return write(a.stdout) }
	if path != "" {
		file, err := a.lab.Guard().Claim(path)
		if err != nil {
			return err
		}
		defer file.Release()
		save = file.Replace
	}
	progress := a.newProgress(request.Budget)
	answer, err := prepared.Run(interruptible(), progress.show)
	progress.clear()
	if err != nil {
		return err
	}
	comment := append([]string{"Found by: " + answer.Command(), ""}, answer.Lines()...)
	if err := save(presetfile.Short(path, answer.Preset, a.library.Catalog(), comment)); err != nil {
		return err
	}
	a.say("%s", strings.Join(answer.Lines(), "\n"))
	if path != "" {
		a.say("wrote %s; watch it with: frob run --preset %s", path, words.ShellWord(path))
	}
	return failedRuns(answer.Failed())
}
