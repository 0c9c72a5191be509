package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/internal/lab"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
	"frobworld/presets"
)

// modelFlags are --preset and --set.
type modelFlags struct {
	preset    *option[string]
	overrides []string
}

func (a *app) addModelFlags(cmd *cobra.Command) *modelFlags {
	f := &modelFlags{preset: &option[string]{kind: "NAME", parse: notEmpty("a built-in preset or a file")}}
	cmd.Flags().VarP(f.preset, "preset", "p", "use this built-in preset or .toml file (default "+presets.Default+")")
	cmd.Flags().StringArrayVar(&f.overrides, "set", nil, "change one setting of the preset, given as `NAME=VALUE`; repeatable")
	// These fail only for a flag that is missing or has its completion already.
	_ = cmd.RegisterFlagCompletionFunc("preset", a.completePreset)
	_ = cmd.RegisterFlagCompletionFunc("set", a.completeSetting(f))
	return f
}

func (f *modelFlags) choice() lab.PresetChoice {
	return lab.PresetChoice{Name: f.preset.value, Overrides: f.overrides}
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
		if preset, err := a.library.Catalog().Load(cmp.Or(f.preset.value, presets.Default)); err == nil {
			for _, s := range preset.Settings() {
				names = append(names, cobra.CompletionWithDesc(s.Name+"=", s.Help))
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
}

func (a *app) addVary(cmd *cobra.Command, model *modelFlags, help string) *[]string {
	varied := cmd.Flags().StringArray("vary", nil, help)
	_ = cmd.RegisterFlagCompletionFunc("vary", a.completeSetting(model)) // the flag exists
	return varied
}

func variedEntries(varied []string) (entries []plan.Entry) {
	for _, text := range varied {
		name, list, _ := tomlfile.CutAssignment(text)
		entries = append(entries, plan.Entry{Name: name, Values: []string{list}, Where: "--vary " + problem.Excerpt(text)})
	}
	return entries
}
