package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/input"
	"frobworld/presets"
)

// modelFlags are --preset and --set.
type modelFlags struct {
	preset    string
	overrides []string
}

func (a *app) addModelFlags(cmd *cobra.Command) *modelFlags {
	f := &modelFlags{}
	cmd.Flags().StringVarP(&f.preset, "preset", "p", presets.Default, "a built-in preset's `NAME`, or the path of a .toml file")
	cmd.Flags().StringArrayVar(&f.overrides, "set", nil, "override a parameter, constant or rule as `NAME=VALUE`; repeatable")
	// These fail only for a flag that is missing or has its completion already.
	_ = cmd.RegisterFlagCompletionFunc("preset", a.completePreset)
	_ = cmd.RegisterFlagCompletionFunc("set", a.completeSetting(f))
	return f
}

// build loads the model without a word to the user.
func (a *app) build(f *modelFlags) (*engine.Model, error) {
	model, err := a.library.Load(f.preset, f.overrides...)
	if _, placed := errors.AsType[*input.Error](err); err != nil && !placed {
		err = input.Errorf(f.preset, "%w", err)
	}
	return model, err
}

// load loads the model, says where its preset came from, and gives its warnings.
func (a *app) load(f *modelFlags) (*engine.Model, error) {
	model, err := a.build(f)
	if err != nil {
		return nil, err
	}
	a.say("preset %s", model.Preset.Source())
	a.sayEach("warning", model.Preset.Warnings)
	a.sayEach("warning", model.Warnings)
	return model, nil
}

// completePreset offers the built-in names that fit, and otherwise .toml files.
func (a *app) completePreset(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, name := range a.library.Catalog().Names() {
		if strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	if names == nil {
		return []string{"toml"}, cobra.ShellCompDirectiveFilterFileExt
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeSetting(f *modelFlags) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		var names []string
		if preset, err := a.library.Catalog().Load(f.preset); err == nil {
			for _, s := range preset.Settings() {
				names = append(names, cobra.CompletionWithDesc(s.Name+"=", s.Help))
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
}
