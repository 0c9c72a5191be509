package cli

import (
	"io"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/outfile"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [NAME]",
		Short: "Write a run's survivors, or another file that its world offers",
		Long: `Export plays a run and writes a file about it. Without a NAME that is the
survivors, in the form in which a preset takes founders. A wrong NAME lists the rest.`,
		Example: `  frob export --preset course --seed 1 -o survivors.csv
  frob batch --preset course --runs 25 --set species.veterans.founders=survivors.csv`,
		Args: takes(0, 1),
	}
	flags := a.addRunFlags(cmd)
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write (default: standard output)")
	day := addNumber(cmd, "day", "stop just before this day (default: at the end)", engine.Length().Max, 0, engine.Length().Max)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		run, err := a.chooseRun(flags, day)
		if err != nil {
			return err
		}
		export, err := experiment.FindExport(run.model, append(args, "")[0])
		if err != nil {
			return err
		}
		ctx, release := interruptible()
		defer release()
		world := run.start().World
		write := func(out io.Writer) error {
			return experiment.Export(world, export.Name, out, func() error {
				status, err := experiment.Advance(ctx, world, day.value)
				if status.End == engine.EndExtinct {
					a.say("warning: the population died out on day %d; --day stops sooner", status.Day)
				}
				return err
			})
		}
		if *path == "" {
			return write(a.stdout)
		}
		return outfile.Replace(*path, write)
	}
	return cmd
}
