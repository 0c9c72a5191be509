package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
)

// An option is a flag with a parser of ours. pflag's own would read 010 as 8,
// and would not say how to mend a value.
type option[T any] struct {
	value T
	given bool
	kind  string // stands for the value in help
	parse func(string) (T, error)
}

func (o *option[T]) Set(text string) (err error) {
	o.value, err = o.parse(text)
	o.given = true
	return err
}

// ifGiven returns nil if the flag was left out.
func (o *option[T]) ifGiven() *T {
	if !o.given {
		return nil
	}
	return &o.value
}

func (o *option[T]) String() string { return "" }
func (o *option[T]) Type() string   { return o.kind }

func addOption[T any](cmd *cobra.Command, name, kind, help string, unset T, parse func(string) (T, error)) *option[T] {
	o := &option[T]{value: unset, kind: kind, parse: parse}
	cmd.Flags().Var(o, name, help)
	completeWith(cmd, name)
	return o
}

// completeWith offers the shell a flag's values, and no files.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	// This fails only if the flag has its completion already.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func addNumber(cmd *cobra.Command, name, help string, unset, least, most int64) *option[int64] {
	return addOption(cmd, name, "N", help, unset, func(text string) (int64, error) {
		return number.Within(text, least, most)
	})
}

// notEmpty refuses an empty name, such as an unset shell variable gives.
func notEmpty(wanted string) func(string) (string, error) {
	return func(name string) (string, error) {
		if name == "" {
			return "", errors.New("the name is empty; give " + wanted)
		}
		return name, nil
	}
}

// addPath adds a flag that names a file.
func addPath(cmd *cobra.Command, name, help string) *option[string] {
	o := &option[string]{kind: "FILE", parse: notEmpty("a file")}
	cmd.Flags().Var(o, name, help)
	return o
}

func addSeed(cmd *cobra.Command, help string) *option[int64] {
	return addOption(cmd, "seed", "N", help+" (default: drawn at random)", 0, seeds.ParseSeed)
}

func addJobs(cmd *cobra.Command) *option[int64] {
	const help = "do this many runs at a time; the results are the same (default: one for each core)"
	return addNumber(cmd, "jobs", help, 0, 1, 4096)
}

// refuseWith refuses the flags that have no meaning beside another.
func refuseWith(cmd *cobra.Command, flag, because string, others ...string) error {
	for _, other := range others {
		if cmd.Flags().Changed(other) {
			return usageError("--%s cannot go with --%s, since %s; leave one out", other, flag, because)
		}
	}
	return nil
}

func addFormat(cmd *cobra.Command) *option[table.Format] {
	o := &option[table.Format]{value: table.CSV, kind: "NAME", parse: table.ParseFormat}
	cmd.Flags().Var(o, "format", "write rows as csv, tsv or jsonl (default csv)")
	completeWith(cmd, "format", string(table.CSV), string(table.TSV), string(table.JSONL))
	return o
}

// flagError rewords pflag's complaints.
func flagError(cmd *cobra.Command, err error) error {
	help := fmt.Sprintf("`%s --help` lists the flags", cmd.CommandPath())
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return problem.Errorf("--"+invalid.GetFlag().Name+" "+problem.Excerpt(invalid.GetValue()), "%v", invalid.Unwrap())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		typed := unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			typed, _, _ = strings.Cut(letters, "=")
		}
		help = problem.Suggest("--"+typed, names, help)
	}
	return usageError("%v; %s", err, help)
}
