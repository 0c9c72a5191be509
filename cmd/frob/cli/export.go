package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/text/outfile"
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
		export, err := run.FindExport(r.Model, optional(args))
		if err != nil {
			return err
		}
		ctx := interruptible()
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
		return a.exportToFile(*path, write)
	}
	return cmd
}

// exportToFile keeps a copy of a file that has survivors, if the export that replaces it has none.
func (a *app) exportToFile(path string, write func(io.Writer) error) error {
	file, err := a.lab.Guard().Claim(path)
	if err != nil {
		return err
	}
	defer file.Release()
	return file.Replace(func(out io.Writer) error {
		var lines lineCounter
		if err := write(io.MultiWriter(out, &lines)); err != nil || lines > headingLines {
			return err
		}
		old, err := file.Contents()
		if bytes.Count(bytes.TrimSpace(old), []byte("\n")) < headingLines {
			return err
		}
		copied, err := outfile.KeepCopy(path, outfile.Text(old))
		if err == nil {
			a.lab.Warn(fmt.Sprintf("the export has no survivors, so what %s held before is kept in %s", path, copied))
		}
		return err
	})
}

// headingLines is how many lines an export has when there is nobody in it.
const headingLines = 1

type lineCounter int

func (c *lineCounter) Write(text []byte) (int, error) {
	*c += lineCounter(bytes.Count(text, []byte("\n")))
	return len(text), nil
}
