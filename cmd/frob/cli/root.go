package cli

import (
	"runtime/debug"
	"strings"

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
		Long: `frob runs artificial-life worlds, in which creatures eat, breed and evolve.
A preset is a TOML file that chooses a world and sets its rules. The same preset
and the same seed give the same run on any computer.

With no command, frob opens the window, as ` + "`frob run`" + ` does.`,
		Example: `  frob run --preset course                    watch the frobs
  frob preset new mine.toml --preset course   write a preset to edit
  frob batch --preset mine.toml --runs 25     see how many populations survive it
  frob web --preset mine.toml -o lesson.html  hand it out as a web page`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.MousetrapHelpText = ""
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages ", "FlagUsagesWrapped 80 "))
	a.asWindow(root)
	cobra.EnableCommandSorting = false
	addUnder(root, "To watch a world:", a.runCommand(), a.recordCommand(), a.mapCommand())
	addUnder(root, "To change its rules:", a.presetCommand())
	addUnder(root, "To run an experiment:",
		a.batchCommand(), a.sweepCommand(), a.searchCommand(), a.mergeCommand(), a.reportCommand())
	addUnder(root, "To look into one run:", a.exportCommand(), a.treeCommand(), a.traceCommand())
	addUnder(root, "To teach a class:", a.webCommand(), a.compareCommand())
	addUnder(root, "To try the other systems' languages:", a.kforthCommand(), a.f7Command())
	root.InitDefaultCompletionCmd()
	for _, cmd := range append(root.Commands(), root) {
		if cmd.HasSubCommands() {
			asGroup(cmd)
		}
	}
	return root
}

// addUnder adds commands, which the help lists under a heading.
func addUnder(root *cobra.Command, heading string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, command := range commands {
		command.GroupID = heading
		root.AddCommand(command)
	}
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
