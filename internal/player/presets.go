package player

import (
	"cmp"
	"fmt"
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
	watches := len(files) > 0
	watched := len(p.watcher.files) > 0
	if watches != watched && p.options.Runs == 0 {
		p.PauseAtEnd = watches
	}
	p.watcher = newWatcher(files)
}

// reload goes over to the preset as it has been saved. If that is broken, the run goes on.
func (p *Player) reload() {
	edited, model, err := p.rebuild()
	if err != nil {
		if p.watcher.problem != err.Error() {
			p.watcher.problem = err.Error()
			p.options.Say(err.Error())
			p.tell(Info, "") // word of an earlier save must not stand beside the mistake
		}
		return
	}
	if !slices.Equal(p.watcher.files, model.Preset.Files) {
		p.watcher = newWatcher(model.Preset.Files)
	}
	p.watcher.problem = ""
	reloaded := "Reloaded " + filepath.Base(model.Preset.Name)
	if model.Preset.TOML() == p.model.Preset.TOML() {
		p.tell(Info, reloaded+". Its values are the same, so the run carries on.")
	} else {
		p.tell(Info, reloaded+", and restarted the same seed.")
	}
	if edited.rules.Original().TOML() == p.changes.rules.Original().TOML() {
		p.changes.draft = edited
	} else {
		p.changes = changesOf(edited) // the old steps would lead back to the old file
	}
	p.change(model)
}

// rebuild reads the preset's files again, and lays the viewer's changes over them.
func (p *Player) rebuild() (draft, *engine.Model, error) {
	library := p.options.Library
	rules, err := library.Catalog().Load(p.model.Preset.Name)
	if err == nil {
		rules, err = rules.WithFrom("", remainingOverrides(p.changes.rules, rules)...)
	}
	if err != nil {
		return draft{}, nil, err
	}
	edited := draft{rules: rules}
	model, err := library.Build(rules)
	if err != nil || len(p.changes.acts) == 0 {
		return edited, model, err
	}
	edited, err = edited.with(p.changes.acts...)
	if err == nil {
		model, err = library.Build(edited.preset())
	}
	if err != nil {
		err = fmt.Errorf("what you did in the window does not fit the file as it is now; undo that, or change the file (%w)", err)
	}
	return edited, model, err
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
		if !p.leaveRules(model) {
			p.keepRun()
		}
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
