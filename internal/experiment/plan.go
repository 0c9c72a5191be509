package experiment

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"frobworld/engine"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
	"frobworld/params"
	"frobworld/presets"
)

// A Plan is every run of an experiment: each point of a sweep on the same
// seeds. A batch is a plan with no axes, and so one point. Runs are numbered
// point by point, and the last axis changes fastest.
type Plan struct {
	Library *presets.Library
	Preset  *params.Preset
	Axes    []Axis
	Seeds   seeds.Sequence
	Every   int64 // days between the rows of a series; 0 for no series
	Lineage lineage.Mode
	Exports []string
	Loaded  bool // its one run goes on from a saved world
	Altered bool // that run was steered or changed partway, so the plan does not repeat it

	// These are set by Check.
	First    *engine.Model // of point 0
	Points   []Point
	Warnings []string
	Memory   int64 // the most that one world may need
}

// A Point is what is kept of each model of a sweep.
type Point struct {
	Days   int64
	Futile string
	Twin   int // the first point whose rules come out identical; itself if none
}

// Runs returns how many runs a checked plan has.
func (p *Plan) Runs() int64 { return int64(len(p.Points)) * p.Seeds.Count }

// Locate returns the point and the seed of a run.
func (p *Plan) Locate(run int64) (point int, seed int64) {
	return int(run / p.Seeds.Count), p.Seeds.At(run % p.Seeds.Count)
}

// Coordinates returns which value of each axis a point has.
func (p *Plan) Coordinates(point int) []int {
	at := make([]int, len(p.Axes))
	for i, axis := range slices.Backward(p.Axes) {
		at[i], point = point%len(axis.Values), point/len(axis.Values)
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

// Describe names a point by its values.
func (p *Plan) Describe(point int) string {
	labels := p.Labels(point)
	for i := range labels {
		labels[i] = p.Axes[i].Name + "=" + labels[i]
	}
	return strings.Join(labels, " ")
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
		overrides = append(overrides, p.Axes[i].Name+"="+p.Axes[i].Values[at])
	}
	preset, err := p.Preset.WithFrom("--vary", overrides...)
	if err != nil {
		return nil, err
	}
	return p.Library.Build(preset)
}

// Check builds every point, so that a bad one is found before the first run.
func (p *Plan) Check() (err error) {
	points := 1
	for i, axis := range p.Axes {
		if slices.ContainsFunc(p.Axes[:i], func(a Axis) bool { return a.Name == axis.Name }) {
			return problem.Errorf(axis.Where, "%s is varied twice; give all its values in one list", axis.Name)
		}
		if points *= len(axis.Values); points > MaxPoints {
			return problem.Errorf(axis.Where, "%w", errTooManyPoints)
		}
	}
	if int64(points)*p.Seeds.Count > seeds.MaxRuns {
		return problem.Errorf("", "%d points of %d runs are over the limit of %d runs in one plan; use fewer of either", points, p.Seeds.Count, seeds.MaxRuns)
	}
	if p.First, err = p.pointModel(0); err != nil {
		return err
	}
	if err := p.checkAbilities(); err != nil {
		return err
	}
	return p.checkPoints(points)
}

func (p *Plan) pointModel(point int) (*engine.Model, error) {
	model, err := p.Model(point)
	switch {
	case err != nil && len(p.Axes) > 1:
		return nil, fmt.Errorf("%w\n(at the point %s)", err, p.Describe(point))
	case err == nil && point > 0 && !slices.Equal(Columns(model), Columns(p.First)):
		return nil, problem.Errorf(p.Axes[0].Where, "the point %s has other columns than the first; sweep it apart", p.Describe(point))
	}
	return model, err
}

func (p *Plan) checkAbilities() error {
	for _, name := range p.Exports {
		if _, err := FindExport(p.First, name); err != nil {
			return err
		}
	}
	if p.Lineage != lineage.Off {
		if _, ok := p.First.New().(engine.Breeder); !ok {
			return problem.Errorf("--lineage", "the world %s does not report births; leave the flag out", p.Preset.Schema.World)
		}
	}
	return nil
}

// FindExport returns a model's export of the given name, or its first if that is empty.
func FindExport(model *engine.Model, name string) (engine.Export, error) {
	var offers []string
	for _, export := range model.Exports {
		if export.Name == name || name == "" {
			return export, nil
		}
		offers = append(offers, fmt.Sprintf("%s (%s)", export.Name, export.Help))
	}
	if offers == nil {
		return engine.Export{}, problem.Errorf("", "the world %s has nothing to export; --save keeps a whole world, and `frob map` shows one", model.Preset.Schema.World)
	}
	return engine.Export{}, problem.Errorf("", "cannot export %q; the world %s offers %s", name, model.Preset.Schema.World, words.List(offers, "and"))
}

func (p *Plan) checkPoints(points int) error {
	type finding struct {
		fingerprint string
		warnings    []string
		memory      int64
		err         error
	}
	findings := make([]finding, points)
	p.Points = make([]Point, points)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var failed atomic.Bool
	for i := 0; i < points && !failed.Load(); i++ {
		group.Go(func() error {
			model, err := p.pointModel(i)
			if findings[i].err = err; err != nil {
				failed.Store(true)
			} else {
				p.Points[i] = Point{Days: model.Days, Futile: model.Futile, Twin: i}
				findings[i] = finding{model.Fingerprint, model.Warnings, model.Memory, nil}
			}
			return nil
		})
	}
	_ = group.Wait() // the first error in the order of the points is reported below

	first, warned := map[string]int{}, 0
	for i, found := range findings {
		if found.err != nil {
			return found.err
		}
		if twin, seen := first[found.fingerprint]; seen && found.fingerprint != "" {
			p.Points[i].Twin = twin
		} else {
			first[found.fingerprint] = i
		}
		p.Memory = max(p.Memory, found.memory)
		const mostWarnings = 5
		for _, warning := range found.warnings {
			if warned++; len(p.Axes) > 0 {
				warning = "at " + p.Describe(i) + ", " + warning
			}
			if warned <= mostWarnings {
				p.Warnings = append(p.Warnings, warning)
			} else {
				p.Warnings = append(p.Warnings[:mostWarnings], fmt.Sprintf("and %d more like these", warned-mostWarnings))
			}
		}
	}
	return nil
}
