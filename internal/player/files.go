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
	"strconv"
	"strings"
	"unicode"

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

// SaveAs writes the preset, with all of the viewer's changes, to a new file, and watches that. The run carries on.
func (p *Player) SaveAs(path string) error {
	if path == "" {
		return errors.New("type a name, such as mine.toml")
	}
	if err := outfile.Check(path); err != nil {
		return err
	}
	path, err := presetfile.CreateShort(path, p.model.Preset, p.options.Library.Catalog(), p.howToRepeat)
	return p.useCopy(path, err)
}

// howToRepeat returns the comment of a saved preset.
func (p *Player) howToRepeat(path string) []string {
	if strings.ContainsFunc(path, func(c rune) bool { return !unicode.IsLetter(c) && !strings.ContainsRune(`0123456789._-/\:`, c) }) {
		path = strconv.Quote(path)
	}
	lines := []string{
		fmt.Sprintf("Saved from the window on day %d of seed %d. This command repeats that run:", p.run.Status.Day, p.run.Seed),
		fmt.Sprintf("    frob batch --preset %s --seed %d --runs 1", path, p.run.Seed),
	}
	if p.run.Index != 0 {
		lines = append(lines, fmt.Sprintf("The column called run will say 0, where the window's says %d.", p.run.Index))
	}
	if p.run.Altered {
		lines = append(lines, "It will take another course, since the window's run was imported, steered or altered in a way that no preset holds.")
	}
	return lines
}

// EditCopy writes every value of the preset to a file with a free name, and watches that. The run carries on.
func (p *Player) EditCopy() {
	name := strings.TrimSuffix(filepath.Base(p.model.Preset.Name), ".toml") + "-copy"
	path, err := createFree(name, ".toml", func(path string) error {
		_, err := presetfile.Create(path, p.model.Preset)
		return err
	})
	if err := p.useCopy(path, err); err != nil {
		p.Announce(Warning, "The preset was not saved: "+err.Error())
	}
}

func (p *Player) useCopy(path string, err error) error {
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; choose another name", path)
	}
	if err != nil {
		return err
	}
	model, err := p.options.Library.Load(path)
	if err != nil {
		return fmt.Errorf("%s was written, but cannot be loaded: %w", path, err)
	}
	p.watch(model.Preset.Files)
	p.change(model)
	p.Announce(Info, "Wrote "+absolute(path)+". Edit and save that file, and the run restarts under your rules.")
	return nil
}
