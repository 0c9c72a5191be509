package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/text/number"
	"frobworld/internal/text/outfile"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [NAME]",
		Short: "Write what a run evolved, a census of its creatures, or another file",
		Long: `Export plays a run and writes a file about it. Without a NAME, that is what it
evolved, in a form that a preset can start from: FrobWorld's survivors, ErunticLab's
programs, or Evolve's commonest program. A wrong NAME lists what the world offers.
With --id it is one creature alone. With --every, programs are also saved on the
way, each day in a file of its own: evolved-day500.lisp beside evolved.lisp.

The NAME census gives CSV with a row for each living creature: the day, its id, place,
age, species and parents, and its traits. A parent is 0 if there is none, and empty
if it is not known, as after --load. The ids are those of --lineage and of the trace.`,
		Example: `  frob export --preset course --seed 1 -o survivors.csv
  frob batch --preset course --runs 25 --set species.veterans.founders=survivors.csv
  frob export --preset evolve-small --seed 1 --day 5000 -o evolved.kf
  frob export original --preset evolve-small --seed 1 --day 5000 -o world.txt
  frob export --preset evolve-small --seed 1 --day 0 --id 3 -o third.kf
  frob export all-programs --preset eruntic --seed 1 --every 1000 -o evolved.lisp
  frob export census --preset course --seed 1 --every 1000 -o census.csv`,
		Args: takes(0, 1),
	}
	flags := a.addRunFlags(cmd)
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write (default: standard output)")
	day := addNumber(cmd, "day", "stop just before this day (default: at the end)", number.LastDay, 0, number.LastDay)
	every := addNumber(cmd, "every", "take the census or the programs every N days too, from day 0", 0, 1, engine.Length().Max)
	id := addNumber(cmd, "id", "save only this creature, by its id in the census or the inspector", 0, 1, math.MaxInt64)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		r, err := a.startRun(flags, day)
		if err != nil {
			return err
		}
		export, err := chooseExport(r.Model, optional(args), id.given)
		if err != nil {
			return err
		}
		if every.given {
			if err := checkEvery(export, id.given, *path); err != nil {
				return err
			}
		}
		writeDay := func(day int64, text []byte) error { return a.exportDay(dayPath(*path, export, day), text) }
		ctx := interruptible()
		play := func() error { return r.Play(ctx, day.value) }
		write := func(out io.Writer) (err error) {
			if id.given {
				err = r.ExportOne(engine.ID(id.value), out, play)
			} else {
				err = r.WriteExport(export, every.value, out, writeDay, play)
			}
			if err == nil {
				for _, loss := range r.Losses(export) {
					a.lab.Warn(loss)
				}
			}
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

// chooseExport finds the named export. One creature alone is always saved in the form of the world's first.
func chooseExport(model *engine.Model, name string, isOfOne bool) (engine.Export, error) {
	if isOfOne && len(model.Exports) == 0 {
		const message = "the creatures of the world %s cannot be saved one by one; leave out --id, and use `frob export census`"
		return engine.Export{}, usageError(message, model.Preset.Schema.World)
	}
	export, err := run.FindExport(model, name)
	if err == nil && isOfOne && export != model.Exports[0] {
		return export, usageError("--id saves one creature for a preset to start from, and is not for %s; leave out either", export.Name)
	}
	return export, err
}

// checkEvery reports why an export cannot be taken at intervals, if it cannot.
func checkEvery(export engine.Export, isOfOne bool, path string) error {
	switch {
	case isOfOne:
		return usageError("--id saves one creature on one day; leave out --every, and name the day with --day")
	case export == run.CensusExport:
		return nil
	case !export.Daily:
		return usageError("--every is for a census or for programs, and not for %s; leave it out, or use `frob export census`", export.Name)
	case path == "" || outfile.IsPipeOrDevice(path):
		return usageError("--every writes a file for each day, which needs a name; give one such as -o evolved%s", export.Extension)
	}
	return nil
}

// dayPath names the file of one day after that of the last. It has the ending by which a preset knows it.
func dayPath(path string, export engine.Export, day int64) string {
	if ending := filepath.Ext(path); strings.EqualFold(ending, export.Extension) {
		path = strings.TrimSuffix(path, ending)
	}
	return fmt.Sprintf("%s-day%d%s", path, day, export.Extension)
}

// exportDay makes no file for a day with nobody in it. It does replace one
// that is there, which would otherwise pass for a day of this run.
func (a *app) exportDay(path string, text []byte) error {
	if _, err := os.Stat(path); err != nil && run.HasNobody(text) {
		return nil
	}
	return a.exportToFile(path, outfile.Text(text))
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
		if err := write(io.MultiWriter(out, &lines)); err != nil || lines > run.HeadingLines {
			return err
		}
		old, err := file.Contents()
		if bytes.Count(bytes.TrimSpace(old), []byte("\n")) < run.HeadingLines {
			return err
		}
		copied, err := outfile.KeepCopy(path, outfile.Text(old))
		if err == nil {
			a.lab.Warn(fmt.Sprintf("the export has no survivors, so what %s held before is kept in %s", path, copied))
		}
		return err
	})
}

type lineCounter int

func (c *lineCounter) Write(text []byte) (int, error) {
	*c += lineCounter(bytes.Count(text, []byte("\n")))
	return len(text), nil
}
