package cli

import (
	"cmp"
	"context"
	"math"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/text/table"
)

func (a *app) traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace",
		Short: "Print one row for each event of a run",
		Long: `Trace prints one row for each event. In FrobWorld that is the actor as it stood
before its turn, on the wolf island an animal's move, in ErunticLab a call, and in
Evolve a step. Compare it with another simulator's to find where the two first differ.

--detail adds five columns: the actor's id; what it did, in words such as moved, ate,
hit_rock, hit_frob, gave_birth and died; the id of what it ate or hit; those of its
new children; and the cause of its death. The ids are those of a census and a lineage.`,
		Example: `  frob trace --seed 1 --events 20
  frob trace --seed 1 --events 5000 --detail | grep gave_birth
  frob trace --seed 1 | diff - theirs.csv | head`,
		Args: takes(0, 0),
	}
	flags := a.addRunFlags(cmd)
	format := addFormat(cmd)
	events := addNumber(cmd, "events", "stop after this many events (default: the whole run)", math.MaxInt64, 0, math.MaxInt64)
	detail := cmd.Flags().Bool("detail", false, "add the actor's id and what it did")
	cmd.RunE = func(*cobra.Command, []string) error {
		r, err := a.startRun(flags)
		if err != nil {
			return err
		}
		tracer, ok := engine.As[engine.Tracer](r.World)
		if !ok {
			return usageError("the world %s has no trace; `frob map` shows its state on any day", r.Model.Preset.Schema.World)
		}
		if *detail {
			detailer, ok := engine.As[engine.DetailedTracer](r.World)
			if !ok {
				return usageError("the world %s does not tell what its actors did; leave out --detail", r.Model.Preset.Schema.World)
			}
			tracer = run.DetailedTrace(tracer, detailer)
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
