package cli

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/table"
	"frobworld/viz"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Watch a world in a window",
		Long: `Run opens a window that plays one run after another, and prints the row of each
as it ends. Press H there for the keys. If the preset is a file, saving it
restarts the same seed under the new rules.`,
		Example: `  frob run --preset course
  frob run --preset v1.0 --seed 38
  frob run --preset mine.toml --speed 200
  frob run --from results --run 17
  frob run --load world.frob --save world.frob`,
		Args: takes(0, 0),
	}
	a.asWindow(cmd)
	return cmd
}

// asWindow makes a command open the window.
func (a *app) asWindow(cmd *cobra.Command) {
	flags, saves, format := a.addRunFlags(cmd), addSaveFlags(cmd), addFormat(cmd)
	runs := addNumber(cmd, "runs", "close after this many runs (default: never)", 0, 1, seeds.MaxRuns)
	speed := addOption(cmd, "speed", "D|max", "days a second (default: slow enough to follow one creature)", 0, parseSpeed)
	size := addOption(cmd, "size", "WxH", "the size of the window, such as 1280x800", image.Point{}, parseSize)
	paused := cmd.Flags().Bool("paused", false, "wait on the first day")
	cmd.RunE = func(*cobra.Command, []string) error {
		run, err := a.chooseRun(flags)
		if err != nil {
			return err
		}
		if _, err := a.saver(saves, run); err != nil {
			return err
		}
		options := viz.Options{
			Library: a.library, Model: run.model, Seed: run.seed, Runs: runs.value, Speed: speed.value,
			Paused: *paused, Size: size.value, Finished: a.rowPrinter(format.value, run), Log: a.stderr,
			SaveTo: saves.path.value, SaveDays: saves.every.value.Days, SaveInterval: saves.every.value.Time,
		}
		if run.file != nil {
			options.Resume = run.file.Bytes
		}
		ctx, release := interruptible()
		defer release()
		if err = viz.Run(ctx, options); errors.Is(err, viz.ErrNoDisplay) {
			return fmt.Errorf("%w\nWithout one, `frob batch --runs 25` gives results, and `frob record -o run.gif` a picture", err)
		}
		return err
	}
}

// rowPrinter prints rows, with a header at the start and whenever the columns change.
func (a *app) rowPrinter(format table.Format, first *chosenRun) func(*engine.Model, []engine.Value) error {
	var columns []string
	return func(model *engine.Model, row []engine.Value) error {
		now := experiment.Columns(model)
		if first.plan != nil && model == first.model { // a replay prints the row that its folder has
			if row[0] == engine.Int(first.seed) {
				row[slices.Index(now, "run")] = engine.Int(first.index)
			}
			point, _ := first.plan.Locate(first.index)
			now, row = first.plan.Columns(), append(row, first.plan.LabelValues(point)...)
		}
		var header []byte
		encoder := table.NewEncoder(format, now)
		if !slices.Equal(columns, now) {
			columns, header = now, encoder.Header()
		}
		_, err := a.stdout.Write(encoder.Append(header, row))
		return err
	}
}

func parseSpeed(text string) (float64, error) {
	if strings.EqualFold(text, "max") {
		return math.Inf(1), nil
	}
	speed, err := strconv.ParseFloat(text, 64)
	if err != nil || !(speed > 0 && speed <= 1e9) {
		return 0, errors.New("write a number of days a second above 0, or max")
	}
	return speed, nil
}

func parseSize(text string) (image.Point, error) {
	w, h, _ := strings.Cut(strings.ToLower(text), "x")
	width, _ := strconv.Atoi(w)
	height, _ := strconv.Atoi(h)
	if width < 640 || height < 400 || max(width, height) > 8192 {
		return image.Point{}, errors.New("write a width and a height from 640x400 to 8192x8192")
	}
	return image.Pt(width, height), nil
}
