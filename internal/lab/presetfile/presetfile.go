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
	return path, outfile.Create(path, outfile.Text(text))
}

// CreateShort is [Create] for a file that has only what differs from the nearest
// built-in preset. It names no other preset file, so no edit of one can change it.
// The comment is given the path, and returns the lines that come first.
func CreateShort(path string, preset *params.Preset, catalog *params.Catalog, comment func(path string) []string) (string, error) {
	path = withExtension(path)
	builtin, err := catalog.Load(nearestBuiltin(preset, catalog))
	if err != nil {
		return path, err
	}
	text := "# " + strings.Join(comment(path), "\n# ") + "\n\n" + preset.TOMLOver(builtin)
	return path, outfile.Create(path, func(w io.Writer) error {
		if len(text) > read.MaxFile {
			text, err = moveMapsOut(text, path, preset)
			if err != nil {
				return err
			}
		}
		return outfile.Text(text)(w)
	})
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
	for _, name := range preset.Interventions() {
		field := "intervention." + name + ".map"
		if !preset.Has(field) || len(preset.Text(field)) < large {
			continue
		}
		drawing := preset.Text(field)
		stem := strings.TrimSuffix(path, filepath.Ext(path)) + "-" + name
		file, err := outfile.CreateFree(stem, ".txt", func(file string) error { return outfile.Create(file, outfile.Text(drawing)) })
		if err != nil {
			return "", err
		}
		inline, _ := tomlfile.Lines(drawing).MarshalTOML() // every string can be encoded
		named, _ := tomlfile.Lines(filepath.Base(file)).MarshalTOML()
		text = strings.Replace(text, string(inline), string(named), 1)
	}
	return text, nil
}
