package player

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/lab/presetfile"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
)

const pollInterval = 100 * time.Millisecond

// A source is the files behind the model. They are polled rather than
// subscribed to, which works for editors that save by rename and on network drives.
type source struct {
	files   []string
	loaded  string // their stamp when they were last read
	seen    string // their stamp at the last poll
	polled  time.Time
	problem string // why the last save could not be used, if it could not
}

func newSource(preset *params.Preset) source {
	now := stamp(preset.Files)
	return source{files: preset.Files, loaded: now, seen: now}
}

// stamp changes whenever a file is saved. Some file systems keep times only to
// the second, so it covers the contents too.
func stamp(files []string) string {
	hash := sha256.New()
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			hash.Write(fmt.Append(nil, file, info.Size(), info.ModTime().UnixNano()))
			if info.Mode().IsRegular() && info.Size() <= read.MaxFile {
				text, _ := os.ReadFile(file) // if it cannot be read, loading it will say so
				hash.Write(text)
			}
		}
	}
	return string(hash.Sum(nil))
}

// pollFiles reloads once a change has stood for two polls, so that it never
// reads a file that an editor is halfway through saving.
func (p *Player) pollFiles() {
	s := &p.source
	if len(s.files) == 0 || p.now.Sub(s.polled) < pollInterval {
		return
	}
	last := s.seen
	s.seen, s.polled = stamp(s.files), p.now
	// While a save is broken, the cure may be in a file that we have not heard of.
	if s.seen == last && (s.seen != s.loaded || s.problem != "") {
		s.loaded = s.seen
		p.reload()
	}
}

func (p *Player) reload() {
	old := p.model.Preset
	saved, err := p.options.Library.Catalog().Load(old.Name)
	var model *engine.Model
	if err == nil {
		model, err = p.build(saved, survivors(old, saved))
	}
	if err != nil {
		if p.source.problem != err.Error() {
			p.source.problem = err.Error()
			p.options.Say(err.Error())
			p.version++
		}
		return
	}
	if !slices.Equal(p.source.files, model.Preset.Files) {
		p.source = newSource(model.Preset)
	}
	p.source.problem = ""
	p.tell(Info, "Reloaded "+filepath.Base(old.Name)+", and restarted the same seed.")
	p.change(model)
}

// survivors returns the overrides that still apply once a file has been saved:
// those of values that the save did not touch.
func survivors(old, saved *params.Preset) []string {
	before := old.Original()
	return slices.DeleteFunc(slices.Clone(old.Overrides), func(override string) bool {
		name, _, _ := tomlfile.CutAssignment(override)
		return old.Schema != saved.Schema || saved.Has(name) != before.Has(name) || saved.Has(name) && saved.Text(name) != before.Text(name)
	})
}

func (p *Player) build(preset *params.Preset, overrides []string) (*engine.Model, error) {
	preset, err := preset.WithFrom("", overrides...)
	if err != nil {
		return nil, err
	}
	return p.options.Library.Build(preset)
}

// change restarts the same seed under another model.
func (p *Player) change(model *engine.Model) {
	p.leave()
	switch old := p.model.Preset; {
	case model.Preset.Schema != old.Schema:
		p.ghost, p.Speed = nil, 0
	case model.Preset.TOML() != old.TOML() && (p.run.furthest > 0 || p.ghost == nil):
		p.ghost = p.run.Curves.Frozen()
	}
	p.options.Say("preset " + model.Preset.Source())
	p.adopt(model)
	p.Again()
}

func (p *Player) adopt(model *engine.Model) {
	if p.model == nil || p.model.Preset.TOML() != model.Preset.TOML() {
		p.history = history{tally: experiment.NewTally(model)}
	}
	p.model, p.world = model, model.New()
	p.Speed = cmp.Or(p.Speed, float64(model.Pace), 10)
	if warnings := slices.Concat(model.Preset.Warnings, model.Warnings); warnings != nil {
		p.tell(Warning, "Warning: "+strings.Join(warnings, "; "))
	}
}

// UsePreset switches to a built-in preset or a file.
func (p *Player) UsePreset(reference string) {
	model, err := p.options.Library.Load(reference)
	if err != nil {
		p.Announce(Warning, err.Error())
		return
	}
	p.source = newSource(model.Preset)
	p.change(model)
}

// Set overrides one value, as NAME=VALUE.
func (p *Player) Set(override string) { p.override(p.model.Preset, override) }

// Revert drops every override.
func (p *Player) Revert() { p.override(p.model.Preset.Original()) }

func (p *Player) override(preset *params.Preset, overrides ...string) {
	if model, err := p.build(preset, overrides); err != nil {
		p.tell(Warning, err.Error())
	} else {
		p.change(model)
	}
}

// SaveAs writes the present values to a new preset file, and watches that.
func (p *Player) SaveAs(path string) {
	path, err := presetfile.Create(path, p.model.Preset)
	p.useCopy(path, err)
}

// EditCopy is SaveAs under a name that is free.
func (p *Player) EditCopy() {
	name := strings.TrimSuffix(filepath.Base(p.model.Preset.Name), ".toml") + "-copy"
	p.useCopy(createFree(name, ".toml", func(path string) error {
		_, err := presetfile.Create(path, p.model.Preset)
		return err
	}))
}

func (p *Player) useCopy(path string, err error) {
	if errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%s exists already; choose another name", path)
	}
	if err != nil {
		p.Announce(Warning, "The preset was not saved: "+err.Error())
		return
	}
	p.UsePreset(path)
	p.Announce(Info, "Wrote "+absolute(path)+". Edit and save that file, and the run restarts under your rules.")
}
