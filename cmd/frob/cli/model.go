package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/params"
	"frobworld/presets"
)

// modelFlags are --preset and --set.
type modelFlags struct {
	preset    string
	overrides []string
	namedAt   string             // where an experiment file names the preset, if one does
	filed     []experiment.Entry // the [set] of an experiment file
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

func (a *app) loadPreset(f *modelFlags) (*params.Preset, error) {
	preset, err := a.library.Catalog().Load(f.preset)
	if err != nil && f.namedAt != "" {
		return nil, fmt.Errorf("%w\n(the preset is named at %s)", err, f.namedAt)
	} else if err != nil {
		return nil, err
	}
	for _, entry := range f.filed {
		if preset, err = preset.WithFrom(entry.Where+":", entry.Override(preset)); err != nil {
			return nil, err
		}
	}
	return preset.With(f.overrides...)
}

// load builds the model, and announces it.
func (a *app) load(f *modelFlags) (*engine.Model, error) {
	preset, err := a.loadPreset(f)
	if err != nil {
		return nil, err
	}
	model, err := a.library.Build(preset)
	if err == nil {
		a.announce(preset, model.Warnings)
	}
	return model, err
}

// announce says where a preset came from, and gives the warnings about it.
func (a *app) announce(preset *params.Preset, warnings []string) {
	a.say("preset %s", preset.Source())
	a.sayEach("warning", preset.Warnings)
	a.sayEach("warning", warnings)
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
