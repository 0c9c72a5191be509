package folder

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
	"frobworld/presets"
)

const (
	format      = 2       // the newest; format 1 names no columns and has no checksums
	maxManifest = 1 << 30 // it may hold a million founders
)

// A Manifest is manifest.toml: all that is needed to do a folder's runs again.
type Manifest struct {
	Format  int    `toml:"format"`
	Version string `toml:"version"`         // of the frob that started the folder
	Shard   string `toml:"shard,omitempty"` // I/N, if the folder is one
	Source
	Preset  tomlfile.Lines `toml:"preset"` // resolved, with its programs inline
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

type storedDesign struct {
	Plan storedPlan   `toml:"plan"`
	Vary []storedAxis `toml:"vary,omitempty"`
}

type storedPlan struct {
	Seeds     string   `toml:"seeds"` // derived, range or listed
	FirstSeed int64    `toml:"first_seed,omitzero"`
	SeedsHash string   `toml:"seeds_sha256,omitempty"` // of seeds.txt
	Runs      int64    `toml:"runs"`                   // at each point
	Every     int64    `toml:"every"`
	Lineage   string   `toml:"lineage"`
	Export    []string `toml:"export,omitempty"`
	Altered   bool     `toml:"altered,omitempty"`
}

type storedAxis struct {
	Name    string   `toml:"name"`
	Numeric bool     `toml:"numeric"`
	Labels  []string `toml:"labels"`
	Values  []string `toml:"values,omitempty"` // left out if they equal the labels
}

var seedKinds = []string{seeds.Derived: "derived", seeds.Range: "range", seeds.Listed: "listed"}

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
		Source:  options.Source,
		Preset:  tomlfile.Lines(design.Preset.TOML()),
		Columns: options.Columns,
		preset:  design.Preset,
		shard:   options.Shard,
	}
	if m.shard.Count > 0 {
		m.Shard = m.shard.String()
	}
	m.Plan = storedPlan{
		Seeds:     seedKinds[design.Seeds.Kind],
		FirstSeed: design.Seeds.First,
		Runs:      design.Seeds.Count,
		Every:     design.Every,
		Lineage:   string(design.Lineage),
		Export:    slices.Sorted(slices.Values(design.Exports)),
		Altered:   design.Altered,
	}
	if design.Seeds.Kind == seeds.Listed {
		m.Plan.SeedsHash = seedsHash(design.Seeds.List)
	}
	for _, axis := range design.Axes {
		stored := storedAxis{Name: axis.Name, Numeric: axis.Numeric, Labels: axis.Labels}
		if !slices.Equal(axis.Labels, axis.Values) {
			stored.Values = axis.Values
		}
		m.Vary = append(m.Vary, stored)
	}
	return m
}

// seedsText writes a runthese file.
func seedsText(list []int64) []byte {
	text := []byte("0\n")
	for _, seed := range list {
		text = strconv.AppendInt(text, seed, 10)
		text = append(text, '\n')
	}
	return append(text, "0\n"...)
}

func seedsHash(list []int64) string { return fmt.Sprintf("%x", sha256.Sum256(seedsText(list))) }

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
	_ = encode(&text, m.storedDesign) // these types can be encoded, and it writes to memory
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
		return nil, problem.Errorf(dir, "%w; name a folder that --out wrote", errNoManifest)
	}
	text, err := read.File(path, maxManifest, warn)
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

func (m *Manifest) decode(text string) error {
	meta, err := toml.Decode(text, m)
	if err != nil {
		return err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return fmt.Errorf("unknown key %s", unknown[0])
	}
	if m.Shard != "" {
		m.shard, err = plan.ParseShard(m.Shard, func(string) string { return "" })
		if err != nil {
			return err
		}
	}
	if !m.Plan.makesSense() {
		return errors.New("its [plan] makes no sense")
	}
	for _, axis := range m.Vary {
		if len(axis.Labels) == 0 || axis.Values != nil && len(axis.Values) != len(axis.Labels) {
			return fmt.Errorf("the values of %s are missing", axis.Name)
		}
	}
	return nil
}

func (p *storedPlan) makesSense() bool {
	modes := []lineage.Mode{lineage.Off, lineage.Living, lineage.All}
	if p.Runs < 0 || p.Runs > seeds.MaxRuns || p.Every < 0 || !slices.Contains(modes, lineage.Mode(p.Lineage)) {
		return false
	}
	switch p.Seeds {
	case seedKinds[seeds.Listed]:
		return p.SeedsHash != "" && p.FirstSeed == 0
	case seedKinds[seeds.Derived]:
		return p.SeedsHash == "" && p.FirstSeed != 0
	case seedKinds[seeds.Range]:
		last := p.FirstSeed + max(p.Runs-1, 0)
		avoidsZero := p.FirstSeed != 0 && cmp.Compare(p.FirstSeed, 0) == cmp.Compare(last, 0)
		return p.SeedsHash == "" && avoidsZero
	}
	return false
}

// design returns what was asked of the folder that the manifest is in.
func (m *Manifest) design(dir string) (plan.Design, error) {
	kind := seeds.Kind(slices.Index(seedKinds, m.Plan.Seeds))
	design := plan.Design{
		Preset:  m.preset,
		Seeds:   seeds.Sequence{Kind: kind, First: m.Plan.FirstSeed, Count: m.Plan.Runs},
		Every:   m.Plan.Every,
		Lineage: lineage.Mode(m.Plan.Lineage),
		Exports: m.Plan.Export,
		Altered: m.Plan.Altered,
	}
	for _, stored := range m.Vary {
		axis := plan.Axis{Name: stored.Name, Numeric: stored.Numeric, Labels: stored.Labels, Values: stored.Values, Where: m.preset.Name}
		if axis.Values == nil {
			axis.Values = axis.Labels
		}
		design.Axes = append(design.Axes, axis)
	}
	if kind != seeds.Listed {
		return design, nil
	}
	path := filepath.Join(dir, seedsFile)
	listed, err := seeds.ReadFile(path)
	if err != nil {
		return design, err
	}
	if seedsHash(listed.Seeds.List) != m.Plan.SeedsHash || listed.Seeds.Count != m.Plan.Runs {
		return design, problem.Errorf(path, "these are not the seeds that the folder was run with; restore the file")
	}
	design.Seeds.List = listed.Seeds.List
	return design, nil
}
