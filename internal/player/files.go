package player

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"frobworld/engine"
	"frobworld/internal/lab/presetfile"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/outfile"
)

// createFree is [outfile.CreateFree]. A window may be started in a folder that
// cannot be written to, and then it tries the home folder.
func createFree(name, extension string, create func(path string) error) (string, error) {
	path, err := outfile.CreateFree(name, extension, create)
	if err == nil {
		return path, nil
	}
	home, homeErr := os.UserHomeDir()
	if homeErr != nil {
		return path, err
	}
	return outfile.CreateFree(filepath.Join(home, name), extension, create)
}

// absolute returns a path in full, for telling the user where a file is.
func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// SavePicture writes a PNG under a free name, and says where.
func (p *Player) SavePicture(name string, picture image.Image) {
	p.saveNew(name, ".png", func(w io.Writer) error { return png.Encode(w, picture) })
}

func (p *Player) saveNew(name, extension string, write func(io.Writer) error) {
	path, err := createFree(name, extension, func(path string) error { return outfile.Create(path, write) })
	if err != nil {
		p.Announce(Warning, "Nothing was saved: "+err.Error())
		return
	}
	p.Announce(Info, "Saved "+absolute(path))
}

// SaveText writes a text file under a free name, and says where.
func (p *Player) SaveText(name, extension, text string) {
	p.saveNew(name, extension, outfile.Text(text))
}

// SaveWorld saves the present moment: in the file of --save if that follows it, and otherwise under a free name.
func (p *Player) SaveWorld() {
	if p.autosave.coversPresent() {
		p.autosave.save()
		return
	}
	data, err := saved.Encode(p.run)
	if err != nil {
		p.Announce(Warning, "Nothing was saved: "+err.Error())
		return
	}
	p.saveNew(p.fileName(), saved.Extension, outfile.Text(data))
}

// fileName names the present moment.
func (p *Player) fileName() string { return fileName(p.model, p.run.Seed, p.run.Status.Day) }

// FileName names the moment that a frame shows, which the run may have left by now.
func (f *Frame) FileName() string { return fileName(f.Model, f.Seed, f.Status.Day) }

func fileName(model *engine.Model, seed, day int64) string {
	name := filepath.Base(model.Preset.Name)
	if filepath.Ext(name) == saved.Extension {
		name = model.Preset.Schema.World
	}
	return fmt.Sprintf("frob-%s-seed%d-day%d", strings.TrimSuffix(name, ".toml"), seed, day)
}

// SaveAs writes the present values to a new preset file, and watches that.
func (p *Player) SaveAs(path string) {
	path, err := presetfile.Create(path, p.model.Preset)
	p.useCopy(path, err)
}

// EditCopy is SaveAs under a name that is free.
func (p *Player) EditCopy() {
	name := strings.TrimSuffix(filepath.Base(p.model.Preset.Name), ".toml") + "-copy"
	path, err := createFree(name, ".toml", func(path string) error {
		_, err := presetfile.Create(path, p.model.Preset)
		return err
	})
	p.useCopy(path, err)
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
