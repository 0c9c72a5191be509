package player

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
)

// UsePreset switches to a built-in preset or a file.
func (p *Player) UsePreset(reference string) {
	model, err := p.options.Library.Load(reference)
	if err != nil {
		p.Announce(Warning, err.Error())
		return
	}
	p.watcher = newWatcher(model.Preset.Files)
	p.change(model)
}

// Set overrides one value, as NAME=VALUE.
func (p *Player) Set(override string) { p.override(p.model.Preset, override) }

// Revert drops every override.
func (p *Player) Revert() { p.override(p.model.Preset.Original()) }

func (p *Player) override(preset *params.Preset, overrides ...string) {
	model, err := p.build(preset, overrides)
	if err != nil {
		p.tell(Warning, err.Error())
		return
	}
	p.change(model)
}

func (p *Player) build(preset *params.Preset, overrides []string) (*engine.Model, error) {
	preset, err := preset.WithFrom("", overrides...)
	if err != nil {
		return nil, err
	}
	return p.options.Library.Build(preset)
}

// reload restarts under the preset as it has been saved. If that is broken, the run goes on.
func (p *Player) reload() {
	model, err := p.rebuild()
	if err != nil {
		if p.watcher.problem != err.Error() {
			p.watcher.problem = err.Error()
			p.options.Say(err.Error())
			p.version++
		}
		return
	}
	if !slices.Equal(p.watcher.files, model.Preset.Files) {
		p.watcher = newWatcher(model.Preset.Files)
	}
	p.watcher.problem = ""
	p.tell(Info, "Reloaded "+filepath.Base(p.model.Preset.Name)+", and restarted the same seed.")
	p.change(model)
}

func (p *Player) rebuild() (*engine.Model, error) {
	edited, err := p.options.Library.Catalog().Load(p.model.Preset.Name)
	if err != nil {
		return nil, err
	}
	return p.build(edited, remainingOverrides(p.model.Preset, edited))
}

// remainingOverrides returns the overrides that still apply once a file has been
// edited: those of values that the edit did not touch.
func remainingOverrides(old, edited *params.Preset) []string {
	if old.Schema != edited.Schema {
		return nil
	}
	before := old.Original()
	return slices.DeleteFunc(slices.Clone(old.Overrides), func(override string) bool {
		name, _, _ := tomlfile.CutAssignment(override)
		if !edited.Has(name) || !before.Has(name) {
			return edited.Has(name) != before.Has(name)
		}
		return edited.Text(name) != before.Text(name)
	})
}

// change restarts the same seed under another model.
func (p *Player) change(model *engine.Model) {
	p.autosave.leave()
	old := p.model.Preset
	switch {
	case model.Preset.Schema != old.Schema:
		p.earlierCurves = nil
		p.Speed = 0 // another world has its own pace
	case model.Preset.TOML() != old.TOML() && (p.timeline.furthest > 0 || p.earlierCurves == nil):
		p.earlierCurves = p.run.Curves.Frozen()
	}
	p.options.Say("preset " + model.Preset.Source())
	p.adopt(model)
	p.Again()
}

// adopt makes a model the one of the runs to come.
func (p *Player) adopt(model *engine.Model) {
	if p.model == nil || p.model.Preset.TOML() != model.Preset.TOML() {
		p.history = p.history.under(model)
	}
	p.model = model
	p.Speed = cmp.Or(p.Speed, float64(model.Pace), 10)
	if warnings := slices.Concat(model.Preset.Warnings, model.Warnings); warnings != nil {
		p.tell(Warning, "Warning: "+strings.Join(warnings, "; "))
	}
}
