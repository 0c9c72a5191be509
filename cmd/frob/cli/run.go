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
	"frobworld/internal/lab"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/player"
	"frobworld/internal/text/table"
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
	flags := a.addRunFlags(cmd)
	saves := addSaveFlags(cmd)
	format := addFormat(cmd)
	runs := addNumber(cmd, "runs", "close after this many runs (default: never)", 0, 1, seeds.MaxRuns)
	speed := addOption(cmd, "speed", "D|max", "days a second (default: slow enough to follow one creature)", 0, parseSpeed)
	size := addOption(cmd, "size", "WxH", "the size of the window, such as 1280x800", image.Point{}, parseSize)
	paused := cmd.Flags().Bool("paused", false, "wait on the first day")
	cmd.RunE = func(*cobra.Command, []string) error {
		chosen, err := a.chooseRun(flags)
		if err != nil {
			return err
		}
		options := player.Options{
			Library:  a.library,
			Model:    chosen.Model,
			Seed:     chosen.Seed,
			Runs:     runs.value,
			Speed:    speed.value,
			Paused:   *paused,
			Finished: a.rowPrinter(format.value, chosen),
			Say:      a.lab.Say,
		}
		if chosen.Loaded != nil {
			options.Resume = chosen.Loaded.Run
		}
		options.Saver, err = a.saver(saves, chosen)
		if err != nil {
			return err
		}
		defer options.Saver.Release()
		err = showWindow(interruptible(), options, size.value)
		if errors.Is(err, errNoDisplay) {
			return fmt.Errorf("%w\nWithout one, `frob batch --runs 25` gives results, and `frob record -o run.gif` a picture", err)
		}
		return err
	}
}

// rowPrinter prints rows, with a header at the start and whenever the columns change.
func (a *app) rowPrinter(format table.Format, first *lab.Chosen) func(*engine.Model, []engine.Value) error {
	var lastColumns []string
	return func(model *engine.Model, row []engine.Value) error {
		columns, row := first.AsStored(model, row)
		encoder := table.NewEncoder(format, columns)
		var lines []byte
		if !slices.Equal(columns, lastColumns) {
			lines = encoder.Header()
		}
		lastColumns = columns
		_, err := a.stdout.Write(encoder.Append(lines, row))
		if isNoOutput(err) { // the window is what matters
			a.stdout.giveUp()
			return nil
		}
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
