package player

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/problem"
)

// IsPresetFile reports whether a file is named as a preset is.
func IsPresetFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// IsWorldFile reports whether a file is named as a saved world usually is.
func IsWorldFile(path string) bool { return strings.EqualFold(filepath.Ext(path), saved.Extension) }

// Open goes over to a preset file, which is then watched, or to a saved world.
// If the file cannot be used, it says why, and the run goes on.
func (p *Player) Open(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return problem.FileError(path, err)
	case !info.Mode().IsRegular(): // reading a pipe might never end
		return problem.Errorf(path, "this is not an ordinary file; open a preset (.toml) or a saved world (%s)", saved.Extension)
	case IsPresetFile(path):
		return p.OpenPreset(path)
	}
	err = p.openWorld(path)
	if errors.Is(err, saved.ErrOtherKind) {
		return problem.Errorf(path, "this is neither a saved world nor a preset, whose name would end in .toml; choose another file")
	}
	return err
}

// OpenPreset is [Player.Open] for a preset, which may also be a built-in one. The viewer's changes stay behind.
func (p *Player) OpenPreset(reference string) error {
	model, err := p.options.Library.Load(reference)
	if err != nil {
		return err
	}
	if err := run.CheckFits(model); err != nil {
		return err
	}
	p.watch(model.Preset.Files)
	p.change(model)
	return nil
}

// UsePreset is [Player.OpenPreset], which tells the viewer of any failure.
func (p *Player) UsePreset(reference string) { p.Report(p.OpenPreset(reference)) }

func (p *Player) openWorld(path string) error {
	file, err := saved.Read(p.options.Library, path)
	if err != nil {
		return err
	}
	loaded, err := file.Resume()
	if err != nil {
		return err
	}
	p.autosave.leave()
	p.search.stop()
	if loaded.Model.Preset.Schema != p.model.Preset.Schema {
		p.Speed = 0 // another world has its own pace
	}
	p.Announce(Info, fmt.Sprintf("Opened %s: seed %d, on day %d.", filepath.Base(path), loaded.Seed, loaded.Status.Day))
	p.watch(nil)
	p.adopt(loaded.Model)
	p.pasts = pasts{}
	p.seeds = seeds.Sequence{First: loaded.Seed}
	p.resume(loaded.Run)
	p.Paused = true
	return nil
}
