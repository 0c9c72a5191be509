package folder

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/problem"
)

// A storedDesign is a [plan.Design] as a manifest has it, but for the preset.
type storedDesign struct {
	Plan   storedPlan    `toml:"plan"`
	Layout *storedLayout `toml:"design,omitempty"` // left out for a grid
	Vary   []storedAxis  `toml:"vary,omitempty"`
}

// A storedLayout is a [plan.Layout] as a manifest has it.
type storedLayout struct {
	Kind    plan.Kind `toml:"kind"`
	Percent string    `toml:"each,omitempty"`
	At      [][]int   `toml:"points"`

	Asked     []string        `toml:"asked,omitempty"`
	Omissions []plan.Omission `toml:"omitted,omitempty"`
}

// essentials leaves out what is only for people, and may be worded otherwise for the same runs.
func (d *storedDesign) essentials() storedDesign {
	bare := *d
	if d.Layout != nil {
		bare.Layout = new(*d.Layout)
		bare.Layout.Asked = nil
		bare.Layout.Omissions = nil
	}
	return bare
}

type storedPlan struct {
	Seeds     string   `toml:"seeds"` // derived, range or listed
	FirstSeed int64    `toml:"first_seed,omitzero"`
	SeedsHash string   `toml:"seeds_sha256,omitempty"` // of seeds.txt
	Runs      int64    `toml:"runs"`                   // at each point
	Every     int64    `toml:"every"`
	FirstDay  int64    `toml:"series_first_day,omitzero"` // 0 unless the run was imported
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

func storeDesign(design *plan.Design) (d storedDesign) {
	d.Plan = storedPlan{
		Seeds:     seedKinds[design.Seeds.Kind],
		FirstSeed: design.Seeds.First,
		Runs:      design.Seeds.Count,
		Every:     design.Every,
		FirstDay:  design.FirstDay,
		Lineage:   string(design.Lineage),
		Export:    slices.Sorted(slices.Values(design.Exports)),
		Altered:   design.Altered,
	}
	if design.Seeds.Kind == seeds.Listed {
		d.Plan.SeedsHash = seedsHash(design.Seeds.List)
	}
	for _, axis := range design.Axes {
		stored := storedAxis{Name: axis.Name, Numeric: axis.Numeric, Labels: axis.Labels}
		if !slices.Equal(axis.Labels, axis.Values) {
			stored.Values = axis.Values
		}
		d.Vary = append(d.Vary, stored)
	}
	if !design.IsGrid() {
		d.Layout = new(storedLayout(design.Layout))
	}
	return d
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

func (d *storedDesign) check() error {
	if !d.Plan.makesSense() {
		return errors.New("its [plan] makes no sense")
	}
	var lengths []int
	for _, axis := range d.Vary {
		if len(axis.Labels) == 0 || axis.Values != nil && len(axis.Values) != len(axis.Labels) {
			return fmt.Errorf("the values of %s are missing", axis.Name)
		}
		lengths = append(lengths, len(axis.Labels))
	}
	layout := d.layout()
	return layout.Check(lengths)
}

func (d *storedDesign) layout() plan.Layout {
	if d.Layout == nil {
		return plan.Layout{}
	}
	return plan.Layout(*d.Layout)
}

func (p *storedPlan) makesSense() bool {
	modes := []lineage.Mode{lineage.Off, lineage.Living, lineage.All}
	if p.Runs < 0 || p.Runs > seeds.MaxRuns || p.Every < 0 || p.FirstDay < 0 || !slices.Contains(modes, lineage.Mode(p.Lineage)) {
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
		Preset:   m.preset,
		Layout:   m.layout(),
		Seeds:    seeds.Sequence{Kind: kind, First: m.Plan.FirstSeed, Count: m.Plan.Runs},
		Every:    m.Plan.Every,
		FirstDay: m.Plan.FirstDay,
		Lineage:  lineage.Mode(m.Plan.Lineage),
		Exports:  m.Plan.Export,
		Altered:  m.Plan.Altered,
	}
	for _, stored := range m.Vary {
		axis := plan.Axis{Name: stored.Name, Numeric: stored.Numeric, Labels: stored.Labels, Values: stored.Labels, Where: m.preset.Name}
		if stored.Values != nil {
			axis.Values = stored.Values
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
