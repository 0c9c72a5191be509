package cli

import (
	"context"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/draw/record"
	"frobworld/internal/run"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

func (a *app) recordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record -o FILE",
		Short: "Save a GIF of a run or a PNG of one day, without a display",
		Example: `  frob record --preset course --seed 1 -o run.gif
  frob record --preset course --seed 1 --start 5000 --day 5600 -o part.gif
  frob record --seed 38 --day 3000 --colour generation -o day.png`,
		Args: takes(0, 0),
	}
	flags := a.addRunFlags(cmd)
	lastDay := engine.Length().Max
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write, ending in .gif or .png")
	colour := cmd.Flags().String("colour", "", "the `TRAIT` to colour by (default: the world's first)")
	day := addNumber(cmd, "day", "the day of a PNG, or the last of a GIF (default: the end)", math.MaxInt64, 0, lastDay)
	start := addNumber(cmd, "start", "the first day of a GIF", 0, 0, lastDay)
	every := addNumber(cmd, "every", "days between the frames of a GIF (default: so as to make 150)", 0, 1, lastDay)
	width := addNumber(cmd, "width", "the width in pixels (default 828)", 828, 200, 8192)
	cmd.RunE = func(*cobra.Command, []string) error {
		kind := strings.ToLower(filepath.Ext(*path))
		switch {
		case kind != ".gif" && kind != ".png":
			return usageError("give -o FILE, ending in .gif for a run or .png for one day")
		case kind == ".png" && (start.given || every.given):
			return usageError("--start and --every are for a GIF; a PNG shows the one day of --day")
		case start.value > day.value:
			return usageError("--start %d is after --day %d; swap them", start.value, day.value)
		}
		r, err := a.startRun(flags, day, start)
		if err != nil {
			return err
		}
		ctx := interruptible()
		recorder := newRecorder(ctx, r)
		recorder.Width = int(width.value)
		recorder.Trait, err = findTrait(r.Model, *colour)
		if err != nil {
			return err
		}
		frames := 1
		err = a.writeFile(*path, func(out io.Writer) (err error) {
			if kind == ".png" {
				return recorder.PNG(out, day.value)
			}
			frames, err = recorder.GIF(out, record.Span{Start: start.value, End: day.value, Every: every.value})
			return err
		})
		if err != nil {
			return err
		}
		a.noteEarlyEnd(r.Status, day)
		a.say("wrote %s: %s, up to day %d", *path, words.Count(int64(frames), "frame"), r.Status.Day)
		return r.Failure()
	}
	return cmd
}

func newRecorder(ctx context.Context, r *run.Run) *record.Recorder {
	return &record.Recorder{
		Model: r.Model,
		World: r.World,
		Seed:  r.Seed,
		Advance: func(day int64) (engine.Status, error) {
			err := r.Play(ctx, day)
			return r.Status, err
		},
		Mark: func() (func() error, error) {
			state, err := r.Snapshot(nil)
			return func() error { return r.Restore(state) }, err
		},
	}
}

func findTrait(model *engine.Model, name string) (int, error) {
	var labels []string
	for i, trait := range model.Traits {
		if strings.EqualFold(trait.Label, strings.NewReplacer("_", " ", "-", " ").Replace(name)) {
			return i, nil
		}
		labels = append(labels, `"`+trait.Label+`"`)
	}
	if name == "" {
		return 0, nil
	}
	if labels == nil {
		labels = []string{"none"}
	}
	return 0, problem.Errorf("--colour "+name, "no such trait; this world has %s", words.List(labels, "and"))
}
