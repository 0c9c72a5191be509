package engine

import (
	"bufio"
	"cmp"
	"fmt"
	"io/fs"

	"frobworld/internal/text/problem"
	"frobworld/params"
)

// A Definition is a kind of world.
type Definition struct {
	// Schema lists what presets may set. It must include [Length].
	Schema params.Schema
	// Presets holds the world's built-in presets as NAME.toml, at its root (see
	// [fs.Sub]), and their programs. The worlds of this module leave it nil:
	// theirs are in package presets.
	Presets fs.FS
	// Compile checks a preset beyond what the schema can, and builds its
	// model. It need not fill in the model's Preset, Days and Interventions.
	// It is also called for each combination of values that interventions set,
	// with a preset that is [params.Preset.Partway].
	Compile func(*params.Preset) (*Model, error)
	// Import, unless nil, reads a world that another program saved. If the file is not of
	// that program's kind, it only peeks, and returns nil. Its errors call the file by name.
	// The file may be unpacked on the way and never end, so it must set a limit.
	Import func(catalog *params.Catalog, name string, file *bufio.Reader) (*Imported, error)
}

// Imported is a world that another program saved, ready to go on here.
type Imported struct {
	Preset    *params.Preset // It goes on under these rules, which with the seed need not lead to its state.
	Seed, Day int64
	State     []byte // It is in the form that [World.Save] writes.
}

// Length returns the parameter that every world has: MAX_SIMULATION_LENGTH.
// A world that counts its days in 64 bits may raise the Max as far as 10^12.
func Length() params.Param {
	return params.Param{
		Name: "MAX_SIMULATION_LENGTH", Section: "World", Help: "Days after which a run ends",
		Min: 1, Max: 1e9, Stops: true,
	}
}

// A Model is a world's rules under one preset, compiled and described. The
// tools know a world by its model alone. It does not change once built, and is
// safe for concurrent use.
type Model struct {
	Preset *params.Preset
	Days   int64 // MAX_SIMULATION_LENGTH
	Grid   Grid
	New    func() World // makes a world, which can serve for run after run
	Editor Editor       // If it is nil, interventions can only set values.

	Interventions []Intervention // Build lists them in the preset's order. The worlds that New makes obey them.

	Metrics  []Metric
	Headline []string // the metrics that Q2 asks about, chief one first
	Species  []string // the metrics that count rival lines of descent, if there are any
	Exports  []Export
	Charts   []Chart
	Groups   []Group
	Traits   []Trait // the first is shown unless another is asked for
	Layers   []Layer // The window can lay these over the map.
	Topics   []Topic // A report asks these besides Q1 and Q2. With none, it asks about the first trait and any tables.

	Introduction string       // These few sentences tell a newcomer about the world.
	Terms        []Term       // Each is explained wherever a label uses it.
	Populations  []Population // The window tells from these how a run went.
	Suggested    string       // This built-in preset is offered when a run dies out. It may be empty.
	Lacks        []string     // These metrics count what the preset lacks. The window leaves them out while they are 0.

	Pace int // days a second at which a newcomer can follow one creature; 0 for 10

	Question string      // what Q2 is called, such as "final metabolic rate"; "final state" if empty
	Advice   string      // what to try, besides more runs, when too few survive
	Futile   string      // if no run can count as surviving, why not
	Warnings []string    // about settings that are legal but unlikely to be meant
	Tables   []RuleTable // the rules as they were evaluated

	// Limits names the parameter behind each end of the world's own that stops a living
	// population, as in {"overcrowded": "MAX_ANIMALS"}. Unless such a run has
	// [Status.Survived], it was cut off, and counts as neither a death nor a survival.
	Limits map[string]string
	// Survival completes "surviving means that", if a run can reach [EndLimit] and not survive.
	Survival string

	// Fingerprint, unless empty, is equal for two models of one world only if
	// every seed gives the same run under both. Compile may set it to text of
	// any length, of which Build keeps a digest.
	Fingerprint string
	// Memory is the most that one world may come to need, roughly, in bytes.
	Memory int64
	// LeastMemory is what it is sure to need from day 0. If there is less, a run is refused at once.
	LeastMemory int64

	definition *Definition
	schedule   *schedule // nil if there are no interventions
}

// An Export is a file that an [Exporter] can write about a run.
type Export struct {
	Name      string
	Extension string // such as ".csv"
	Help      string // one line

	// Daily says that it shows one day, and may be taken on any number of them, each
	// into a file of its own. It must have one line at most if nobody is in it.
	Daily bool
}

// A RuleTable is a rule's result for each input that can occur.
type RuleTable struct {
	Rule    string
	Input   string // such as "period" or "dna[2]"
	Inputs  []int64
	Results []int64
}

// Build compiles a preset of this world.
func (d *Definition) Build(preset *params.Preset) (*Model, error) {
	model, err := d.Compile(preset)
	if err != nil {
		if !problem.IsPlaced(err) {
			err = preset.Blame(err)
		}
		return nil, err
	}
	if err := model.check(); err != nil {
		return nil, fmt.Errorf("the model of the world %s is faulty: %w", d.Schema.World, err)
	}
	model.Question = cmp.Or(model.Question, "final state")
	if model.Fingerprint != "" {
		model.Fingerprint = digest(model.Fingerprint)
	}
	model.definition = d
	model.Preset = preset
	model.Days = preset.Int(Length().Name)
	if hasInterventions(preset) {
		return model.withInterventions()
	}
	return model, nil
}

// With builds the model that results from some NAME=VALUE overrides.
func (m *Model) With(overrides ...string) (*Model, error) {
	preset, err := m.Preset.With(overrides...)
	if err != nil {
		return nil, err
	}
	return m.definition.Build(preset)
}

// PresetsInForce returns the values that interventions leave in force on a day, and then
// each other combination of values that comes after it. Each is given once, as a preset.
func (m *Model) PresetsInForce(from int64) []*params.Preset {
	s := m.schedule
	if s == nil {
		return []*params.Preset{m.Preset}
	}
	var presets []*params.Preset
	seen := make([]bool, len(s.combinations))
	for done := s.momentsBefore(from + 1); done <= len(s.moments); done++ {
		combination := s.combinationAfter(done)
		if !seen[combination] {
			seen[combination] = true
			presets = append(presets, s.combinations[combination].Preset)
		}
	}
	return presets
}

// Metric returns the position of the named metric, or -1.
func (m *Model) Metric(name string) int {
	for i := range m.Metrics {
		if m.Metrics[i].Name == name {
			return i
		}
	}
	return -1
}
