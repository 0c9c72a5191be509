package cli

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [NAME]",
		Short: "Write what a run evolved, or another file that its world offers",
		Long: `Export plays a run and writes a file about it. Without a NAME, that is what it
evolved, in a form that a preset can start from: FrobWorld's survivors, ErunticLab's
programs, or Evolve's commonest program. A wrong NAME lists what the world offers.`,
		Example: `  frob export --preset course --seed 1 -o survivors.csv
  frob batch --preset course --runs 25 --set species.veterans.founders=survivors.csv
  frob export --preset evolve-small --seed 1 --day 5000 -o evolved.kf`,
		Args: takes(0, 1),
	}
	flags := a.addRunFlags(cmd)
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write (default: standard output)")
	day := addNumber(cmd, "day", "stop just before this day (default: at the end)", engine.Length().Max, 0, engine.Length().Max)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		r, err := a.startRun(flags, day)
		if err != nil {
			return err
		}
		replacesPreset := slices.ContainsFunc(r.Model.Preset.Files, func(file string) bool {
			return strings.EqualFold(filepath.Ext(file), ".toml") && sameFile(file, *path)
		})
		if replacesPreset || sameFile(flags.load.value, *path) {
			return problem.Errorf("-o "+*path, "the run is read from this file, which the export would replace; name another")
		}
		export, err := run.FindExport(r.Model, optional(args))
		if err != nil {
			return err
		}
		ctx, release := interruptible()
		defer release()
		write := func(out io.Writer) error {
			err := r.Export(export, out, func() error { return r.Play(ctx, day.value) })
			if r.Status.End == engine.EndExtinct {
				a.say("warning: the population died out on day %d; --day stops sooner", r.Status.Day)
			}
			return cmp.Or(err, r.Failure())
		}
		if *path == "" {
			return write(a.stdout)
		}
		return outfile.Replace(*path, write)
	}
	return cmd
}
