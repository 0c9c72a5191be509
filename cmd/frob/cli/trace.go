package cli

import (
	"cmp"
	"context"
	"math"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/text/table"
)

func (a *app) traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace",
		Short: "Print one row for each event of a run",
		Long: `Trace prints one row for each event. In FrobWorld that is the actor as it stood
before its turn, in ErunticLab a call, and in Evolve a step; the wolf island has
none. Compare it with another simulator's trace to find where the two first differ.`,
		Example: `  frob trace --seed 1 --events 20
  frob trace --seed 1 | diff - theirs.csv | head`,
		Args: takes(0, 0),
	}
	flags := a.addRunFlags(cmd)
	format := addFormat(cmd)
	events := addNumber(cmd, "events", "stop after this many events (default: the whole run)", math.MaxInt64, 0, math.MaxInt64)
	cmd.RunE = func(*cobra.Command, []string) error {
		r, err := a.startRun(flags)
		if err != nil {
			return err
		}
		tracer, ok := engine.As[engine.Tracer](r.World)
		if !ok {
			return usageError("the world %s has no trace; `frob map` shows its state on any day", r.Model.Preset.Schema.World)
		}
		err = printTrace(table.NewWriter(a.stdout), table.NewEncoder(format.value, tracer.TraceColumns()), tracer, events.value)
		return cmp.Or(err, r.Failure())
	}
	return cmd
}

func printTrace(out *table.Writer, encoder *table.Encoder, tracer engine.Tracer, events int64) error {
	ctx := interruptible()
	if err := out.Write(encoder.Header()); err != nil {
		return err
	}
	var row []engine.Value
	var line []byte
	for ; events > 0 && ctx.Err() == nil; events-- {
		var more bool
		row, more = tracer.Trace(row[:0])
		if !more {
			break
		}
		line = encoder.Append(line[:0], row)
		if err := out.Write(line); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return context.Cause(ctx)
}
