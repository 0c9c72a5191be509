package folder

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
	"frobworld/presets"
)

const format = 2 // the newest; format 1 names no columns and has no checksums

// MaxManifest is the most bytes that a manifest may have. Its preset may hold a million founders.
const MaxManifest = 1 << 30

// A Manifest is manifest.toml: all that is needed to do a folder's runs again.
type Manifest struct {
	Format  int    `toml:"format"`
	Version string `toml:"version"`         // of the frob that started the folder
	Shard   string `toml:"shard,omitempty"` // I/N, if the folder is one
	Source
	Preset  tomlfile.Lines `toml:"preset"` // resolved, with its programs inline
	Array   *plan.Array    `toml:"slurm_array,omitempty"`
	Columns Columns        `toml:"columns"`
	storedDesign

	preset *params.Preset
	shard  plan.Shard
}

// A Source says how the preset was asked for. It is for people; the manifest's Preset is what counts.
type Source struct {
	PresetName string   `toml:"preset_name"` // empty if the run went on from a saved world
	Builtin    bool     `toml:"preset_builtin"`
	Overrides  []string `toml:"preset_overrides"`
}

// SourceOf says how a design's preset was asked for.
func SourceOf(design *plan.Design) Source {
	if design.Loaded {
		return Source{}
	}
	return Source{PresetName: design.Preset.Name, Builtin: design.Preset.Builtin, Overrides: design.Preset.Overrides}
}

func newManifest(design *plan.Design, options *Options) *Manifest {
	m := &Manifest{
		Format:  format,
		Version: options.Version,
		Array:   options.Array,
		Source:  options.Source,
		Preset:  tomlfile.Lines(design.Preset.TOML()),
		Columns: options.Columns,

		storedDesign: storeDesign(design),

		preset: design.Preset,
		shard:  options.Shard,
	}
	if m.shard.Count > 0 {
		m.Shard = m.shard.String()
	}
	return m
}

// Command returns the command that makes such a folder.
func (m *Manifest) Command() string {
	if m.Vary != nil {
		return "sweep"
	}
	return "batch"
}

func (m *Manifest) write(out io.Writer) error {
	const comment = "# Written by frob. To repeat these runs: frob %s --from THIS_FOLDER --out ANOTHER\n"
	if _, err := fmt.Fprintf(out, comment, m.Command()); err != nil {
		return err
	}
	return encode(out, m)
}

func encode[T *Manifest | storedDesign](out io.Writer, value T) error {
	encoder := toml.NewEncoder(out)
	encoder.Indent = ""
	return encoder.Encode(value)
}

// identity is the same text for two manifests if they ask for the same runs. It
// leaves out the version, the shard, the columns, and where the preset came from.
// A newer frob may have more parameters, which the parsed preset has inherited.
func (m *Manifest) identity() string {
	var text strings.Builder
	text.WriteString(m.preset.TOML())
	_ = encode(&text, m.essentials()) // these types can be encoded, and it writes to memory
	return text.String()
}

// difference words the first thing in which two plans differ, or returns "".
func (m *Manifest) difference(other *Manifest) string {
	lines := func(text string) []string { return strings.FieldsFunc(text, func(c rune) bool { return c == '\n' }) }
	here := lines(m.identity())
	there := lines(other.identity())
	quote := func(lines []string, i int) string {
		if i >= len(lines) {
			return "nothing"
		}
		return "`" + problem.Excerpt(lines[i]) + "`"
	}
	for i := range max(len(here), len(there)) {
		if i >= min(len(here), len(there)) || here[i] != there[i] {
			return quote(here, i) + " in place of " + quote(there, i)
		}
	}
	return ""
}

var errNoManifest = errors.New("this is not an output folder, since it has no " + manifestFile)

// readManifest returns an error that wraps errNoManifest if there is none.
func readManifest(library *presets.Library, dir string, warn func(string)) (*Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	if !exists(path) {
		return nil, problem.Errorf(dir, "%w; %s", errNoManifest, adviceWithoutManifest(dir))
	}
	text, err := read.File(path, MaxManifest, warn)
	if err != nil {
		return nil, err
	}
	top, err := tomlfile.Parse(path, text)
	if err != nil {
		return nil, err
	}
	stated, _ := top.Get("format")
	if number, _ := strconv.Atoi(stated.Text); number < 1 || number > format {
		return nil, problem.Errorf(path, "its format is %q, and this frob reads formats up to %d; upgrade frob", stated.Text, format)
	}
	m := &Manifest{}
	if err := m.decode(text); err != nil {
		return nil, problem.Errorf(path, "the manifest is damaged: %v; restore it from a copy", err)
	}
	m.preset, err = library.Catalog().Parse(path, string(m.Preset))
	return m, err
}

// adviceWithoutManifest points to an output folder just inside dir, which is where unpacking a zip often leaves it.
func adviceWithoutManifest(dir string) string {
	entries, _ := os.ReadDir(dir) // what cannot be listed holds none
	for _, entry := range entries {
		inner := filepath.Join(dir, entry.Name())
		if exists(filepath.Join(inner, manifestFile)) {
			return "did you mean " + inner + "?"
		}
	}
	return "name a folder that --out wrote"
}

func (m *Manifest) decode(text string) error {
	meta, err := toml.Decode(text, m)
	if err != nil {
		return err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return fmt.Errorf("unknown key %s", unknown[0])
	}
	if m.Shard != "" {
		m.shard, err = plan.ParseShard(m.Shard)
		if err != nil {
			return err
		}
	}
	return m.check()
}
