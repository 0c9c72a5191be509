// Package presetfile writes presets to files for people to edit.
package presetfile

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/internal/text/outfile"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
)

// Create writes a commented copy of a preset to a new file, and returns its
// path, to which it adds .toml if need be. It never overwrites.
func Create(path string, preset *params.Preset) (string, error) {
	path = withExtension(path)
	source := strings.Join(strings.Fields(preset.Source()), " ") // on one line, to stay inside the comment
	text := fmt.Sprintf(`# A copy of %s.
# Change any value. Rules are integer arithmetic: / and %% truncate, and
# floordiv(a, b) rounds down. "frob preset check FILE" shows what they come to.

%s`, source, preset.CommentedTOML())
	return path, outfile.Create(path, loadable(text, path, preset))
}

// CreateShort is [Create] for a file that has only what differs from the nearest
// built-in preset. It names no other preset file, so no edit of one can change it.
// The comment is given the path, and returns the lines that come first.
func CreateShort(path string, preset *params.Preset, catalog *params.Catalog, comment func(path string) []string) (string, error) {
	path = withExtension(path)
	return path, outfile.Create(path, Short(path, preset, catalog, comment(path)))
}

// Short returns a function that writes the text of [CreateShort]. Maps that would make it
// too long to load go to files beside path, unless that is empty.
func Short(path string, preset *params.Preset, catalog *params.Catalog, comment []string) func(io.Writer) error {
	return func(w io.Writer) error {
		builtin, err := catalog.Load(nearestBuiltin(preset, catalog))
		if err != nil {
			return err
		}
		var text string
		for line := range strings.Lines(strings.Join(comment, "\n")) {
			text += strings.TrimSpace("# "+line) + "\n"
		}
		text += "\n" + preset.TOMLExtending(builtin)
		return loadable(text, path, preset)(w)
	}
}

// loadable returns a function that writes a preset's text, without its maps if they make it too long to load.
func loadable(text, path string, preset *params.Preset) func(io.Writer) error {
	return func(w io.Writer) error {
		if len(text) <= read.MaxFile || path == "" {
			return outfile.Text(text)(w)
		}
		shorter, err := moveMapsOut(text, path, preset)
		if err != nil {
			return err
		}
		return outfile.Text(shorter)(w)
	}
}

func withExtension(path string) string {
	if strings.HasSuffix(strings.ToLower(path), ".toml") {
		return path
	}
	return path + ".toml"
}

func nearestBuiltin(preset *params.Preset, catalog *params.Catalog) string {
	if preset.Builtin {
		return preset.Name
	}
	for _, name := range preset.Extends {
		if slices.Contains(catalog.Names(), name) {
			return name
		}
	}
	return preset.Schema.Base
}

// moveMapsOut gives each large map a file of its own, beside a preset that would be too long to load with them.
func moveMapsOut(text, path string, preset *params.Preset) (string, error) {
	const large = 4 << 10
	for _, s := range preset.Settings() {
		if s.Kind != params.Drawing || !preset.Has(s.Name) || len(preset.Text(s.Name)) < large {
			continue
		}
		drawing := preset.Text(s.Name)
		name, isOfIntervention := strings.CutPrefix(s.Table, "intervention.")
		if !isOfIntervention {
			name = strings.ToLower(s.Key)
		}
		stem := strings.TrimSuffix(path, filepath.Ext(path)) + "-" + name
		file, err := outfile.CreateFree(stem, ".txt", func(file string) error { return outfile.Create(file, outfile.Text(drawing)) })
		if err != nil {
			return "", err
		}
		text = strings.Replace(text, tomlfile.Quote(drawing), tomlfile.Quote(filepath.Base(file)), 1)
	}
	return text, nil
}
