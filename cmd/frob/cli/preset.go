package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/internal/analysis/presetcheck"
	"frobworld/internal/lab/presetfile"
	"frobworld/internal/text/words"
	"frobworld/params"
)

func (a *app) presetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "preset",
		Short: "List, show, copy, import and check presets",
		Example: `  frob preset list
  frob preset new mine.toml --preset course
  frob preset check mine.toml`,
	}
	cmd.AddCommand(a.presetListCommand(), a.presetShowCommand(), a.presetNewCommand(), a.presetImportCommand(), a.presetCheckCommand())
	cmd.AddCommand(a.presetMistakesCommand())
	return cmd
}

func (a *app) presetListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the built-in presets",
		Example: "  frob preset list",
		Args:    takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			var list strings.Builder
			catalog := a.library.Catalog()
			for _, name := range catalog.Names() {
				preset, err := catalog.Load(name)
				if err != nil {
					return err
				}
				fmt.Fprintf(&list, "%-16s %-11s %s\n", name, preset.Schema.World, preset.Description)
			}
			return a.stdout.print(list.String())
		},
	}
}

// presetArgument lets a command take its preset as an argument or as --preset.
func (a *app) presetArgument(cmd *cobra.Command) *modelFlags {
	flags := a.addModelFlags(cmd)
	cmd.Args = takes(0, 1)
	cmd.ValidArgsFunction = a.completePreset
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		if cmd.Flags().Changed("preset") {
			return usageError("both %s and --preset name a preset; give only one", args[0])
		}
		if err := flags.preset.Set(args[0]); err != nil {
			return usageError("%w", err)
		}
		return nil
	}
	return flags
}

func (a *app) presetShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [PRESET]",
		Short: "Print every value of a preset, with what it extends filled in",
		Example: `  frob preset show course
  frob preset show mine.toml --set INIT_FROBS=10`,
	}
	flags := a.presetArgument(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		model, err := a.lab.Model(flags.choice())
		if err != nil {
			return err
		}
		return a.stdout.print(model.Preset.CommentedTOML())
	}
	return cmd
}

func (a *app) presetNewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new FILE",
		Short: "Write a commented copy of a preset, to edit",
		Example: `  frob preset new mine.toml
  frob preset new big.toml --preset course --set WORLD_WIDTH=300`,
		Args: takes(1, 1),
	}
	flags := a.addModelFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		model, err := a.lab.Model(flags.choice())
		if err != nil {
			return err
		}
		return a.createPreset(args[0], model.Preset)
	}
	return cmd
}

func (a *app) createPreset(path string, preset *params.Preset) error {
	path, err := presetfile.Create(path, preset)
	switch {
	case errors.Is(err, fs.ErrExist):
		return usageError("%s exists already, and was left as it is; choose another name", path)
	case errors.Is(err, fs.ErrNotExist):
		return usageError("the folder of %s does not exist; make it first", path)
	case err == nil:
		a.say("wrote %s; edit it, then run: frob run --preset %s", path, words.ShellWord(path))
	}
	return err
}

func (a *app) presetCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PRESET]",
		Short: "Check a preset, and show what its rules come to",
		Long: `Check evaluates each rule that is a table for every input, and shows the results.
It lists the interventions, and tries them and any dynamic rule on a short run.
It warns of settings that are legal but do nothing, or that doom every run.`,
		Example: `  frob preset check v1.0
  frob preset check mine.toml`,
	}
	flags := a.presetArgument(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		model, err := a.lab.Model(flags.choice())
		if err != nil {
			return err
		}
		base, err := a.library.Catalog().Load(model.Preset.Schema.Base)
		if err != nil {
			return err
		}
		report, failure := presetcheck.Report(model, base)
		return cmp.Or(a.stdout.print(report), failure)
	}
	return cmd
}
