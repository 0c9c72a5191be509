// Package lab carries out experiments. A command, an experiment file or any
// other front end fills in a [Request]. A [Lab] prepares it, and the
// [Experiment] then does its runs on all cores. What comes out is the same, byte
// for byte, for any number of jobs.
package lab

import (
	"cmp"
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/params"
	"frobworld/presets"
)

// A Lab is where experiments and single runs are set up.
type Lab struct {
	Library *presets.Library
	Version string            // of frob, for the manifests of new folders
	Say     func(line string) // is told what is going on, and given notes and warnings

	guard *outfile.Guard
}

func (l *Lab) sayf(format string, args ...any) { l.Say(fmt.Sprintf(format, args...)) }

// Warn passes a warning on to the user.
func (l *Lab) Warn(text string) { l.Say("warning: " + text) }

// Guard returns the guard for the files that are written. It protects all that the lab has read.
func (l *Lab) Guard() *outfile.Guard {
	if l.guard == nil {
		l.guard = &outfile.Guard{Warn: l.Warn}
	}
	return l.guard
}

// A PresetChoice names a preset, and the values to change in it.
type PresetChoice struct {
	Name      string       // a built-in name or a path; empty for the default
	NamedAt   string       // where an experiment file gives the name, if one does
	Set       []plan.Entry // the [set] of an experiment file
	Overrides []string     // as NAME=VALUE; they win over Set

	Loaded *params.Preset // if not nil, it is used in place of Name
}

// Preset loads a preset and applies its overrides. It does not build it.
func (l *Lab) Preset(choice PresetChoice) (*params.Preset, error) {
	preset := choice.Loaded
	var err error
	if preset == nil {
		preset, err = l.Library.Catalog().Load(cmp.Or(choice.Name, presets.Default))
	}
	if err != nil && choice.NamedAt != "" {
		return nil, fmt.Errorf("%w\n(the preset is named at %s)", err, choice.NamedAt)
	}
	if err != nil {
		return nil, err
	}
	for _, entry := range choice.Set {
		preset, err = preset.WithFrom(entry.Where+":", entry.Override(preset))
		if err != nil {
			return nil, cmp.Or(misplacedKey(entry), err)
		}
	}
	preset, err = preset.With(choice.Overrides...)
	if err != nil {
		return nil, err
	}
	l.protectFilesOf(preset)
	return preset, nil
}

func (l *Lab) protectFilesOf(preset *params.Preset) {
	l.Guard().Protect("a file that the preset reads", preset.Files...)
}

// Model builds the model of a preset, and announces it.
func (l *Lab) Model(choice PresetChoice) (*engine.Model, error) {
	preset, err := l.Preset(choice)
	if err != nil {
		return nil, err
	}
	model, err := l.Library.Build(preset)
	if err != nil {
		return nil, err
	}
	l.announce(preset, model.Warnings)
	return model, nil
}

// announce says where a preset came from, and gives the warnings about it.
func (l *Lab) announce(preset *params.Preset, warnings []string) {
	l.Say("preset " + preset.Source())
	for _, warning := range slices.Concat(preset.Warnings, warnings) {
		l.Warn(warning)
	}
}

// SayDrawn tells the user how to repeat a first seed that was drawn at random.
func (l *Lab) SayDrawn(seed int64) {
	l.sayf("first seed drawn at random; repeat it with --seed %d", seed)
}

// usageError is a mistake in what was asked for.
func usageError(format string, args ...any) error { return problem.Errorf("", format, args...) }
