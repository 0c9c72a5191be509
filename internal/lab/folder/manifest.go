package folder

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"frobworld/internal/experiment"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/presets"
)

const (
	manifestFormat = 1
	maxManifest    = 1 << 30 // it may hold a million founders
)

// A Manifest is manifest.toml: all that is needed to do a folder's runs again.
type Manifest struct {
	Format  int
	Version string // of the frob that started the folder
	Shard   string // I/N, if the folder is one

	// How the preset was asked for. This is for people; Preset is what counts.
	// The name is empty if the run went on from a saved world.
	PresetName string   `toml:"preset_name"`
	Builtin    bool     `toml:"preset_builtin"`
	Overrides  []string `toml:"preset_overrides"`

	Preset string // resolved, with its programs inline
	Plan   struct {
		Seeds     string // derived, range or listed
		FirstSeed int64  `toml:"first_seed"`
		SeedsHash string `toml:"seeds_sha256"` // of seeds.txt
		Runs      int64  // at each point
		Every     int64
		Lineage   string
		Export    []string
		Altered   bool
	}
	Vary []axis
}

type axis struct {
	Name           string
	Numeric        bool
	Labels, Values []string // Values is left out if it equals Labels
}

var seedKinds = []string{seeds.Derived: "derived", seeds.Range: "range", seeds.Listed: "listed"}

// NewManifest describes a plan.
func NewManifest(plan *experiment.Plan, shard experiment.Shard, version string) *Manifest {
	preset := plan.Preset
	m := &Manifest{Format: manifestFormat, Version: version, PresetName: preset.Name, Builtin: preset.Builtin, Overrides: preset.Overrides, Preset: preset.TOML()}
	if shard.Count > 0 {
		m.Shard = shard.String()
	}
	m.Plan.Seeds, m.Plan.FirstSeed, m.Plan.Runs = seedKinds[plan.Seeds.Kind], plan.Seeds.First, plan.Seeds.Count
	m.Plan.Every, m.Plan.Lineage, m.Plan.Export = plan.Every, string(plan.Lineage), slices.Sorted(slices.Values(plan.Exports))
	if m.Plan.Altered = plan.Altered; plan.Loaded {
		m.PresetName, m.Overrides = "", nil
	}
	if plan.Seeds.Kind == seeds.Listed {
		m.Plan.SeedsHash = fmt.Sprintf("%x", sha256.Sum256(seedsText(plan.Seeds.List)))
	}
	for _, a := range plan.Axes {
		stored := axis{Name: a.Name, Numeric: a.Numeric, Labels: a.Labels}
		if !slices.Equal(a.Labels, a.Values) {
			stored.Values = a.Values
		}
		m.Vary = append(m.Vary, stored)
	}
	return m
}

// seedsText writes a runthese file.
func seedsText(list []int64) []byte {
	text := []byte("0\n")
	for _, seed := range list {
		text = append(strconv.AppendInt(text, seed, 10), '\n')
	}
	return append(text, "0\n"...)
}

func quoteList(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = tomlfile.Quote(item)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func (m *Manifest) String() string {
	text := fmt.Sprintf("# Written by frob. To repeat these runs: frob %s --from THIS_FOLDER --out ANOTHER\nformat = %d\nversion = %s\n", m.Command(), m.Format, tomlfile.Quote(m.Version))
	if m.Shard != "" {
		text += fmt.Sprintf("shard = %q\n", m.Shard)
	}
	text += fmt.Sprintf("preset_name = %s\npreset_builtin = %t\npreset_overrides = %s\npreset = %s\n\n[plan]\n",
		tomlfile.Quote(m.PresetName), m.Builtin, quoteList(m.Overrides), tomlfile.Quote(m.Preset))
	return text + m.planText()
}

// Command returns the command that makes such a folder.
func (m *Manifest) Command() string {
	if m.Vary != nil {
		return "sweep"
	}
	return "batch"
}

func (m *Manifest) planText() string {
	p := &m.Plan
	text := fmt.Sprintf("seeds = %q\nfirst_seed = %d\n", p.Seeds, p.FirstSeed)
	if p.SeedsHash != "" {
		text = fmt.Sprintf("seeds = %q\nseeds_sha256 = %q\n", p.Seeds, p.SeedsHash)
	}
	text += fmt.Sprintf("runs = %d\nevery = %d\nlineage = %q\nexport = %s\n", p.Runs, p.Every, p.Lineage, quoteList(p.Export))
	if p.Altered {
		text += "altered = true # steered, or changed partway: the preset and seed do not repeat this run\n"
	}
	for _, a := range m.Vary {
		text += fmt.Sprintf("\n[[vary]]\nname = %s\nnumeric = %t\nlabels = %s\n", tomlfile.Quote(a.Name), a.Numeric, quoteList(a.Labels))
		if a.Values != nil {
			text += fmt.Sprintf("values = %s\n", quoteList(a.Values))
		}
	}
	return text
}

// difference words the first thing in which two plans differ, or returns "". It
// leaves out the version, the shard, and where the preset came from.
func (m *Manifest) difference(other *Manifest) string {
	here, there := strings.Split(m.Preset+m.planText(), "\n"), strings.Split(other.Preset+other.planText(), "\n")
	for i := range max(len(here), len(there)) {
		line := func(lines []string) string {
			if i >= len(lines) || lines[i] == "" {
				return "nothing"
			}
			return "`" + problem.Excerpt(lines[i]) + "`"
		}
		if i >= min(len(here), len(there)) || here[i] != there[i] {
			if line(here) != "nothing" || line(there) != "nothing" {
				return line(here) + " in place of " + line(there)
			}
		}
	}
	return ""
}

// ErrNoManifest says that a folder holds no experiment.
var ErrNoManifest = errors.New("this is not an output folder, since it has no " + manifestFile)

// ReadManifest reads a folder's manifest. Its error wraps ErrNoManifest if there is none.
func ReadManifest(library *presets.Library, dir string) (*Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	if !exists(path) {
		return nil, problem.Errorf(dir, "%w; name a folder that --out wrote", ErrNoManifest)
	}
	text, err := read.File(path, maxManifest, nil)
	if err != nil {
		return nil, err
	}
	top, err := tomlfile.Parse(path, text)
	if err != nil {
		return nil, err
	}
	if format, _ := top.Get("format"); format.Text != strconv.Itoa(manifestFormat) {
		return nil, problem.Errorf(path, "its format is %q, and this frob reads format %d; upgrade frob", format.Text, manifestFormat)
	}
	m := &Manifest{}
	meta, err := toml.Decode(text, m)
	if err == nil && len(meta.Undecoded()) > 0 {
		err = fmt.Errorf("unknown key %s", meta.Undecoded()[0])
	}
	if err = cmp.Or(err, m.validate()); err != nil {
		return nil, problem.Errorf(path, "the manifest is damaged: %v; restore it from a copy", err)
	}
	// A newer frob may have more parameters, which the stored preset inherits.
	preset, err := library.Catalog().Parse(path+" (preset)", m.Preset)
	if err != nil {
		return nil, err
	}
	m.Preset = preset.TOML()
	return m, nil
}

func (m *Manifest) validate() error {
	p := &m.Plan
	if _, err := m.shard(); err != nil {
		return err
	}
	if !slices.Contains(seedKinds, p.Seeds) || p.Runs < 0 || p.Runs > seeds.MaxRuns || p.Every < 0 || !m.seedsAreSound() ||
		!slices.Contains([]lineage.Mode{lineage.Off, lineage.Living, lineage.All}, lineage.Mode(p.Lineage)) {
		return errors.New("its [plan] makes no sense")
	}
	for _, a := range m.Vary {
		if len(a.Labels) == 0 || a.Values != nil && len(a.Values) != len(a.Labels) {
			return fmt.Errorf("the values of %s are missing", a.Name)
		}
	}
	return nil
}

// seedsAreSound reports whether the plan has what its kind of seeds needs, and no seed would be 0.
func (m *Manifest) seedsAreSound() bool {
	p := &m.Plan
	listed, last := p.Seeds == seedKinds[seeds.Listed], p.FirstSeed+max(p.Runs-1, 0)
	if listed != (p.SeedsHash != "") || listed != (p.FirstSeed == 0) {
		return false
	}
	return p.Seeds != seedKinds[seeds.Range] || cmp.Compare(p.FirstSeed, 0) == cmp.Compare(last, 0)
}

func (m *Manifest) shard() (experiment.Shard, error) {
	if m.Shard == "" {
		return experiment.Shard{}, nil
	}
	return experiment.ParseShard(m.Shard, func(string) string { return "" })
}

// plan rebuilds the plan of the folder that the manifest is in, unchecked.
func (m *Manifest) plan(library *presets.Library, dir string) (*experiment.Plan, error) {
	preset, err := library.Catalog().Parse(filepath.Join(dir, manifestFile), m.Preset)
	if err != nil {
		return nil, err
	}
	plan := &experiment.Plan{
		Library: library, Preset: preset, Every: m.Plan.Every, Lineage: lineage.Mode(m.Plan.Lineage), Exports: m.Plan.Export, Altered: m.Plan.Altered,
		Seeds: seeds.Sequence{Kind: seeds.Kind(slices.Index(seedKinds, m.Plan.Seeds)), First: m.Plan.FirstSeed, Count: m.Plan.Runs},
	}
	for _, a := range m.Vary {
		if a.Values == nil {
			a.Values = a.Labels
		}
		plan.Axes = append(plan.Axes, experiment.Axis{Name: a.Name, Numeric: a.Numeric, Labels: a.Labels, Values: a.Values, Where: preset.Name})
	}
	if plan.Seeds.Kind != seeds.Listed {
		return plan, nil
	}
	path := filepath.Join(dir, seedsFile)
	listed, err := seeds.ReadFile(path)
	if err == nil && (fmt.Sprintf("%x", sha256.Sum256(seedsText(listed.Seeds.List))) != m.Plan.SeedsHash || listed.Seeds.Count != m.Plan.Runs) {
		err = problem.Errorf(path, "these are not the seeds that the folder was run with; restore the file")
	}
	plan.Seeds.List = listed.Seeds.List
	return plan, err
}
