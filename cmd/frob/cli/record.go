package cli

import (
	"context"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/draw/family"
	"frobworld/internal/draw/paint"
	"frobworld/internal/draw/record"
	"frobworld/internal/run"
	"frobworld/internal/text/number"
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
	const lastDay = number.LastDay
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write, ending in .gif or .png")
	colour := cmd.Flags().String("colour", "", "the `TRAIT` to colour by, or family (default: the world's first)")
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
		if err := a.chooseColour(recorder, r, *colour, flags.load.given); err != nil {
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

// chooseColour has the recorder colour by one of the world's traits, or by founder family.
func (a *app) chooseColour(recorder *record.Recorder, r *run.Run, name string, loaded bool) error {
	traits := r.Model.Traits
	if _, breeds := engine.As[engine.Breeder](r.World); breeds {
		traits = append(slices.Clip(traits), paint.FamilyTrait())
	}
	trait, err := findTrait(traits, name)
	if err != nil || name == "" {
		return err
	}
	if trait < len(r.Model.Traits) {
		recorder.Trait = trait
		return nil
	}
	recorder.Families = func() *family.Tracker { return r.Families }
	if loaded {
		a.say("note: this world was loaded, so each creature that lives on day %d founds a family", r.Status.Day)
		r.FoundFamilies()
		return nil
	}
	r.KeepFamilies()
	return r.Restart()
}

func findTrait(traits []engine.Trait, name string) (int, error) {
	var labels []string
	for i, trait := range traits {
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
