package cli

import (
	"runtime/debug"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"

	"github.com/spf13/cobra"
)

// version is set by the linker in a release build.
var version string

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "frob",
		Short: "An artificial-life toolkit",
		Long: `frob runs artificial-life worlds. A preset names a world, its parameters and
its rules. A preset and a seed fix the result, on any computer.

With no command, frob opens the window, as ` + "`frob run`" + ` does.`,
		Example: `  frob run --preset course                   watch
  frob batch --preset course --runs 25       do they survive (Q1), and in what state (Q2)?
  frob preset new mine.toml --preset course  write a preset to edit
  frob batch --preset mine.toml < runthese   run it on your own seeds`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.MousetrapHelpText = ""
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	a.asWindow(root)
	root.AddCommand(
		a.runCommand(), a.recordCommand(), a.batchCommand(), a.sweepCommand(), a.mergeCommand(), a.reportCommand(), a.compareCommand(),
		a.exportCommand(), a.mapCommand(), a.traceCommand(), a.presetCommand(), a.kforthCommand(), a.f7Command(),
	)
	root.InitDefaultCompletionCmd()
	for _, cmd := range append(root.Commands(), root) {
		if cmd.HasSubCommands() {
			asGroup(cmd)
		}
	}
	return root
}

// asGroup makes a command that has subcommands refuse an unknown one.
func asGroup(group *cobra.Command) {
	group.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		var names []string
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				names = append(names, sub.Name())
			}
		}
		advice := problem.Suggest(args[0], names, "`"+cmd.CommandPath()+"` has "+words.List(names, "and"))
		return usageError("unknown command %q; %s", args[0], advice)
	}
	if !group.Runnable() {
		group.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
}

// takes checks the number of a command's arguments.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError("an argument is missing; the usage is: %s", cmd.UseLine())
		case len(args) > most:
			return usageError("unexpected argument %q; the usage is: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}
