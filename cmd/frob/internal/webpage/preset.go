package webpage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/internal/lab/presetfile"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
	"frobworld/presets"
)

const advice = "put all that it extends and reads in its folder or below, and name them by relative paths"

// A Preset is a preset with all that it needs besides the built-in ones. The page reads it as a browser.Source.
type Preset struct {
	Name  string            `json:"name"`  // of a built-in preset, which then needs no text, or of a file
	Text  string            `json:"text"`  // TOML
	Files map[string]string `json:"files"` // what it extends and reads, by their paths from its folder
}

// PackPreset makes a preset independent of this computer. It keeps the author's own files if they
// are enough, and otherwise writes what differs from a built-in preset, and says so.
func PackPreset(preset *params.Preset, say func(line string)) (Preset, error) {
	catalog := presets.NewLibrary().Catalog() // the page's, which has no extra worlds
	if !slices.ContainsFunc(catalog.Schemas, func(s *params.Schema) bool { return s == preset.Schema }) {
		const message = "the world %q is from another module, and a web page has only frob's own worlds; " +
			"give a preset of one of those, or hand out this program instead"
		return Preset{}, problem.Errorf("", message, preset.Schema.World)
	}
	if preset.Builtin && len(preset.Overrides) == 0 && loadsAs(catalog, preset.Name, preset) {
		return Preset{Name: preset.Name, Files: map[string]string{}}, nil
	}
	scratch, err := os.MkdirTemp("", "frob-web-")
	if err != nil {
		return Preset{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if !preset.Builtin {
		own, err := ownFiles(preset, catalog)
		if err == nil && own.standsAlone(catalog, filepath.Join(scratch, "own"), preset) {
			return own, nil
		}
		say("note: the page has the preset's values, but not the comments among them; to keep those, " + advice)
	}
	return shorten(preset, catalog, filepath.Join(scratch, fileName(preset)))
}

// ownFiles returns the files that the author wrote, with any overrides written into the first.
func ownFiles(preset *params.Preset, catalog *params.Catalog) (Preset, error) {
	if slices.ContainsFunc(preset.Files, outfile.IsPipeOrDevice) {
		return Preset{}, errors.New("a pipe cannot be read twice")
	}
	written, err := catalog.Load(preset.Name)
	if err != nil {
		return Preset{}, err
	}
	own, err := collect(written, fileName(preset))
	if err != nil {
		return Preset{}, err
	}
	for _, setting := range preset.Settings() {
		if !preset.Has(setting.Name) {
			continue
		}
		value := preset.Text(setting.Name)
		if written.Has(setting.Name) && written.Text(setting.Name) == value {
			continue
		}
		if setting.Kind >= params.Name {
			value = tomlfile.Quote(value)
		}
		own.Text, err = tomlfile.Set(own.Name, own.Text, strings.Split(setting.Table, "."), setting.Key, value)
		if err != nil {
			return Preset{}, err
		}
	}
	return own, nil
}

// fileName ends in .toml, by which the page tells a file from a built-in preset.
func fileName(preset *params.Preset) string {
	if preset.Builtin {
		return preset.Name + "-changed.toml"
	}
	name := filepath.Base(preset.Name)
	if strings.EqualFold(filepath.Ext(name), ".toml") {
		return name
	}
	return name + ".toml"
}

// collect reads the files of a preset. It fails if one is outside the preset's folder.
func collect(preset *params.Preset, name string) (Preset, error) {
	text, err := readAgain(preset.Name)
	if err != nil {
		return Preset{}, err
	}
	packed := Preset{Name: name, Text: text, Files: map[string]string{}}
	for _, file := range preset.Files {
		if file == preset.Name {
			continue
		}
		relative, err := filepath.Rel(filepath.Dir(preset.Name), file)
		if err != nil || !filepath.IsLocal(relative) {
			return Preset{}, fmt.Errorf("%s is outside the preset's folder", file)
		}
		packed.Files[filepath.ToSlash(relative)], err = contents(preset, file)
		if err != nil {
			return Preset{}, err
		}
	}
	return packed, nil
}

// contents returns a file of a preset. For one that was converted, it returns the drawing, which is small and is text.
func contents(preset *params.Preset, file string) (string, error) {
	for _, setting := range preset.Settings() {
		if setting.ReadDrawing != nil && preset.Has(setting.Name) && preset.File(setting.Name) == file {
			return preset.Text(setting.Name), nil
		}
	}
	return readAgain(file)
}

// readAgain reads a file of a preset that has loaded, so any warning about it has been given.
func readAgain(path string) (string, error) {
	const largestMap = 64 << 20
	return read.File(path, largestMap, nil)
}

// standsAlone tries the files in a new folder. They must give the wanted values, and read nothing else.
func (p Preset) standsAlone(catalog *params.Catalog, folder string, want *params.Preset) bool {
	path := filepath.Join(folder, p.Name)
	err := writeFile(path, []byte(p.Text))
	for name, text := range p.Files {
		err = errors.Join(err, writeFile(filepath.Join(folder, name), []byte(text)))
	}
	if err != nil {
		return false
	}
	got, err := catalog.Load(path)
	isOutside := func(file string) bool { return !strings.HasPrefix(file, folder+string(filepath.Separator)) }
	return err == nil && got.TOML() == want.TOML() && !slices.ContainsFunc(got.Files, isOutside)
}

func loadsAs(catalog *params.Catalog, name string, want *params.Preset) bool {
	got, err := catalog.Load(name)
	return err == nil && got.TOML() == want.TOML()
}

// shorten writes at path what differs from the nearest built-in preset, with the author's opening comment
// and introduction, and collects that.
func shorten(preset *params.Preset, catalog *params.Catalog, path string) (Preset, error) {
	var short strings.Builder
	if err := presetfile.Short(path, preset, catalog, nil)(&short); err != nil {
		return Preset{}, err
	}
	extends, values, _ := strings.Cut(strings.TrimLeft(short.String(), "\n"), "\n")
	text := extends + "\n"
	if !preset.Builtin && !outfile.IsPipeOrDevice(preset.Name) {
		own, err := readAgain(preset.Name)
		if err != nil {
			return Preset{}, err
		}
		text = tomlfile.Opening(own) + text
	}
	// A built-in preset's introduction tells what its own values do, which may not hold for the changed ones.
	if !preset.Builtin && preset.Introduction != "" {
		text += "introduction = " + tomlfile.Quote(preset.Introduction) + "\n"
	}
	if err := outfile.Create(path, outfile.Text(text+values)); err != nil {
		return Preset{}, err
	}
	written, err := catalog.Load(path)
	if err != nil {
		return Preset{}, problem.Errorf(preset.Name, "the preset cannot be made into one file for the page (%v); %s", err, advice)
	}
	if written.TOML() != preset.TOML() {
		return Preset{}, problem.Errorf(preset.Name, "the preset would have other values in the page; %s", advice)
	}
	return collect(written, filepath.Base(path))
}

// writeFile also makes the folders on the way.
func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// builtinText returns the file of a built-in preset, which the page's editor shows, or "" if there is none of that name.
func builtinText(name string) string {
	for _, builtins := range presets.NewLibrary().Catalog().Builtins {
		if text, err := fs.ReadFile(builtins, name+".toml"); err == nil {
			return string(text)
		}
	}
	return ""
}
