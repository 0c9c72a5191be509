// Package plan lists the runs of an experiment. A [Design] is what was asked
// for, and a [Plan] is a design that has been checked and worked out.
package plan

import (
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/problem"
	"frobworld/params"
	"frobworld/presets"
)

// A Design asks for each point of a sweep on the same seeds. A batch is a
// design with no axes, and so one point.
type Design struct {
	Preset   *params.Preset
	Axes     []Axis
	Layout   Layout
	Seeds    seeds.Sequence
	Every    int64 // days between the rows of a series; 0 for no series
	FirstDay int64 // of the series; 0 unless its one run was imported
	Lineage  lineage.Mode
	Exports  []string
	Loaded   bool // its one run goes on from a saved world
	Altered  bool // that run was imported, steered or changed partway, so the design does not repeat it
}

// A Plan is every run of an experiment. Runs are numbered point by point, and
// in a grid the last axis changes fastest.
type Plan struct {
	Design
	Library     *presets.Library
	First       *engine.Model // of point 0
	Points      []Point
	Files       []RunFile // that each run writes
	Warnings    []string
	Memory      int64 // the most that one world may need
	LeastMemory int64 // what the largest needs from day 0
}

// A Point is what is kept of each model of a sweep.
type Point struct {
	Days   int64
	Futile string
	Twin   int // the first point whose rules come out identical; itself if none

	Arrivals []Arrival // of each of the model's species
}

// A RunFile is a kind of file that each run has: its lineage, or an export.
type RunFile = engine.Export

// LineageFile holds a run's family tree.
var LineageFile = RunFile{Name: "lineage", Extension: ".csv"}

// UseSeeds gives the plan its seeds, if they were not known when it was made.
func (p *Plan) UseSeeds(chosen seeds.Sequence) error {
	p.Seeds = chosen
	return checkRuns(len(p.Points), chosen)
}

func checkRuns(points int, chosen seeds.Sequence) error {
	if int64(points)*chosen.Count > seeds.MaxRuns {
		const message = "%d points of %d runs are over the limit of %d runs in one plan; use fewer of either"
		return problem.Errorf("", message, points, chosen.Count, seeds.MaxRuns)
	}
	return nil
}

// Undrawn reports whether the first seed is yet to be drawn at random.
func (d *Design) Undrawn() bool { return d.Seeds.Kind == seeds.Derived && d.Seeds.First == 0 }

// Runs returns how many runs the plan has.
func (p *Plan) Runs() int64 { return int64(len(p.Points)) * p.Seeds.Count }

// Locate returns the point and the seed of a run.
func (p *Plan) Locate(index int64) (point int, seed int64) {
	return int(index / p.Seeds.Count), p.Seeds.At(index % p.Seeds.Count)
}

// Coordinates returns which value of each axis a point has.
func (p *Plan) Coordinates(point int) []int {
	if !p.IsGrid() {
		return slices.Clone(p.Layout.At[point])
	}
	at := make([]int, len(p.Axes))
	for i, axis := range slices.Backward(p.Axes) {
		at[i] = point % len(axis.Values)
		point /= len(axis.Values)
	}
	return at
}

// Labels returns a point's value on each axis.
func (p *Plan) Labels(point int) []string {
	labels := make([]string, len(p.Axes))
	for i, at := range p.Coordinates(point) {
		labels[i] = p.Axes[i].Labels[at]
	}
	return labels
}

// RunLabels returns the set.NAME columns of a point's rows.
func (p *Plan) RunLabels(point int) []run.Label {
	var labels []run.Label
	for i, text := range p.Labels(point) {
		value := engine.Text(text)
		if p.Axes[i].Numeric {
			value = engine.Literal(text)
		}
		labels = append(labels, run.Label{Column: "set." + p.Axes[i].Name, Value: value})
	}
	return labels
}

// Columns names the values of the plan's rows.
func (p *Plan) Columns() []string { return run.Columns(p.First, p.RunLabels(0)...) }

// SeriesColumns names the values of the plan's series.
func (p *Plan) SeriesColumns() []string { return run.SeriesColumns(p.First, p.RunLabels(0)...) }

// sets reports whether a point takes its value from an axis, and not from the preset.
func (p *Plan) sets(point, axis int) bool {
	return p.Layout.Kind != Each || p.Layout.Moved(point) == axis
}

// Describe names a point by its values.
func (p *Plan) Describe(point int) string {
	var settings []string
	for i, label := range p.Labels(point) {
		if p.sets(point, i) {
			settings = append(settings, p.Axes[i].Name+"="+label)
		}
	}
	if settings == nil && p.Layout.Kind == Each {
		return "the preset as it is"
	}
	return strings.Join(settings, " ")
}

// Model builds the model of a point.
func (p *Plan) Model(point int) (*engine.Model, error) {
	if point == 0 && p.First != nil {
		return p.First, nil
	}
	if len(p.Axes) == 0 {
		return p.Library.Build(p.Preset)
	}
	var overrides []string
	for i, at := range p.Coordinates(point) {
		if p.sets(point, i) {
			overrides = append(overrides, p.Axes[i].Name+"="+p.Axes[i].Values[at])
		}
	}
	preset, err := p.Preset.WithFrom("--vary", overrides...)
	if err != nil {
		return nil, err
	}
	return p.Library.Build(preset)
}
