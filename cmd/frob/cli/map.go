package cli

import (
	"cmp"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/text/number"
	"frobworld/internal/text/table"
)

func (a *app) mapCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "map",
		Short: "Print the world as text",
		Long: `Map prints the world at the end of a run, or just before a given day, with one
character for each cell. In FrobWorld, R is rock, G is grass and F is a frob.`,
		Example: `  frob map --seed 1 --day 0
  frob map --preset grass-only --seed 1
  frob map --preset course --seed 1 --day 5000 --save day5000.frob`,
		Args: takes(0, 0),
	}
	flags := a.addRunFlags(cmd)
	saves := addSaveFlags(cmd)
	day := addNumber(cmd, "day", "show the world just before this day (default: at the end)", math.MaxInt64, 0, number.LastDay)
	cmd.RunE = func(*cobra.Command, []string) error {
		chosen, err := a.chooseRun(flags, day)
		if err != nil {
			return err
		}
		saver, err := a.saver(saves, chosen)
		if err != nil {
			return err
		}
		defer saver.Release()
		ctx := interruptible()
		r, err := a.lab.StartOrResume(chosen, saver, day.value)
		if err != nil {
			return err
		}
		if err := a.lab.Play(ctx, r, saver, day.value); err != nil {
			return err
		}
		a.noteEarlyEnd(r.Status, day)
		return cmp.Or(printMap(table.NewWriter(a.stdout), r.Model, r.World), r.Failure())
	}
	return cmd
}

func (a *app) noteEarlyEnd(status engine.Status, day *option[int64]) {
	if day.given && status.Day < day.value {
		a.say("note: the run ended on day %d (%s), so this is its last state", status.Day, status.End)
	}
}

func printMap(out *table.Writer, model *engine.Model, world engine.World) error {
	var things []engine.Thing
	for y := range model.Grid.Height {
		line := slices.Repeat([]rune{' '}, model.Grid.Width)
		things = world.View(engine.Sight{Area: model.Grid.Row(y)}, things[:0])
		for _, thing := range things {
			line[thing.X] = model.Groups[thing.Group].Glyph
		}
		if err := out.Write([]byte(string(line) + "\n")); err != nil {
			return err
		}
	}
	return out.Flush()
}
