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

// watch follows the files of another preset. While there are any, the player waits at the
// end of a run, so that the next save restarts the seed that its author was looking at.
func (p *Player) watch(files []string) {
	if watches := len(files) > 0; watches != (len(p.watcher.files) > 0) && p.options.Runs == 0 {
		p.PauseAtEnd = watches
	}
	p.watcher = newWatcher(files)
}

// reload goes over to the preset as it has been saved. If that is broken, the run goes on.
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
	before := p.changes
	model, misfit := p.keepActs(model)
	reloaded := "Reloaded " + filepath.Base(model.Preset.Name)
	switch {
	case misfit != nil:
		p.Announce(Warning, reloaded+", and restarted the same seed without your interventions, which do not fit it: "+misfit.Error())
	case model.Preset.TOML() != p.model.Preset.TOML():
		p.tell(Info, reloaded+", and restarted the same seed.")
	default:
		p.tell(Info, reloaded+". Its values are the same, so the run carries on.")
	}
	if model.Preset.Original().TOML() == before.rules.Original().TOML() {
		p.changes.undo = before.undo
		p.changes.redo = before.redo
	}
	p.change(model)
}

func (p *Player) rebuild() (*engine.Model, error) {
	edited, err := p.options.Library.Catalog().Load(p.model.Preset.Name)
	if err != nil {
		return nil, err
	}
	edited, err = edited.WithFrom("", remainingOverrides(p.changes.rules, edited)...)
	if err != nil {
		return nil, err
	}
	return p.options.Library.Build(edited)
}

// keepActs lays the viewer's interventions over an edited preset. If they do not fit, it says why and leaves them out.
func (p *Player) keepActs(edited *engine.Model) (model *engine.Model, misfit error) {
	if len(p.changes.acts) == 0 {
		p.changes = changesOf(draft{rules: edited.Preset})
		return edited, nil
	}
	kept, err := draft{rules: edited.Preset}.with(p.changes.acts...)
	if err != nil {
		return edited, err
	}
	model, err = p.options.Library.Build(kept.preset())
	if err != nil {
		return edited, err
	}
	p.changes = changesOf(kept)
	return model, nil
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

// change restarts the same seed under another model. If that has the same values, the run carries on.
func (p *Player) change(model *engine.Model) {
	old := p.model.Preset
	if model.Preset.TOML() == old.TOML() {
		p.adopt(model)
		p.run.Model = model
		return
	}
	p.autosave.leave()
	if model.Preset.Schema == old.Schema {
		p.leaveRules(model, p.keepRun)
	} else {
		p.pasts = pasts{}
		p.Speed = 0 // another world has its own pace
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
	if p.model == nil || model.Preset != p.changes.preset() {
		p.changes = changes{draft: draft{rules: model.Preset}} // it is none of the viewer's making
	}
	old := p.model
	p.model = model
	p.Speed = cmp.Or(p.Speed, float64(model.Pace), 10)
	if warnings := warningsOf(model); warnings != "" && (old == nil || warnings != warningsOf(old)) {
		p.tell(Warning, "Warning: "+warnings)
	}
}

func warningsOf(model *engine.Model) string {
	return strings.Join(slices.Concat(model.Preset.Warnings, model.Warnings), "; ")
}
