package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"frobworld/internal/lang/kforth"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/table"
	"frobworld/internal/text/words"
)

func (a *app) kforthCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "kforth [FILE]",
		Short: "Run a KFORTH program and print its stack",
		Long: `Kforth runs a program from FILE or standard input until it halts, and prints its
data stack from the bottom up. It has the 118 core instructions of Evolve 5.0,
and three that print: . and print pop a value, and .S shows the stack.`,
		Example: `  echo "{ 6 7 * }" | frob kforth
  frob kforth factorial.kf --json
  frob kforth endless.kf --trace --steps 20`,
		Args: takes(0, 1),
	}
	asJSON := cmd.Flags().Bool("json", false, `print {"steps":N,"stack":[...]}, and all else on standard error`)
	trace := cmd.Flags().Bool("trace", false, "print each step, with the stack that it leaves")
	steps := addNumber(cmd, "steps", "stop after this many steps (default: when it halts)", math.MaxInt64, 0, math.MaxInt64)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name, text, err := a.readSource(args, read.MaxFile, "a file that holds a program")
		if err != nil {
			return err
		}
		program, fault := kforth.Compile(text, kforth.ConsoleSet())
		if fault != nil {
			return problem.Errorf(problem.At(name, fault.Line), "%w", fault)
		}
		console := kforth.NewConsole(program)
		var log io.Writer = a.stdout
		if *asJSON {
			log = a.stderr
		}
		if err := runConsole(console, table.NewWriter(log), steps.value, *trace); err != nil {
			return err
		}
		if !console.Halted {
			a.say("note: the program had not halted at the limit of %s", words.Count(console.Steps, "step"))
		}
		if !*asJSON {
			return a.stdout.print(kforth.FormatStack(console.Stack()) + "\n")
		}
		return json.NewEncoder(a.stdout).Encode(struct {
			Steps int64   `json:"steps"`
			Stack []int16 `json:"stack"`
		}{console.Steps, console.Stack()})
	}
	return cmd
}

func runConsole(c *kforth.Console, out *table.Writer, limit int64, trace bool) (err error) {
	const stepsPerCheck = 1 << 16 // between checks for Ctrl-C
	const layout = "%6v  %5v  %4v  %-9s %s\n"
	ctx := interruptible()
	if trace {
		err = out.Write(fmt.Appendf(nil, layout, "step", "block", "slot", "runs", "stack"))
	}
	for err == nil && !c.Halted && c.Steps < limit {
		at := c.At
		runs := ""
		if trace {
			runs = c.Upcoming()
		}
		printed := c.Step()
		if trace {
			printed = fmt.Sprintf(layout, c.Steps, at.Block, at.Slot, runs, "["+kforth.FormatStack(c.Stack())+"]") + printed
		}
		if printed != "" {
			err = out.Write([]byte(printed))
		}
		if err == nil && c.Steps%stepsPerCheck == 0 {
			err = out.Flush()
			if ctx.Err() != nil {
				return fmt.Errorf("%w after %d steps; --steps N stops a program that never halts", context.Cause(ctx), c.Steps)
			}
		}
	}
	return out.Flush() // which reports any failure of a write
}
