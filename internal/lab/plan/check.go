package plan

import (
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/problem"
	"frobworld/presets"
)

// New builds every point of a design, so that a bad one is found before the first run.
func New(library *presets.Library, design Design) (*Plan, error) {
	points, err := design.countPoints()
	if err != nil {
		return nil, err
	}
	if err := checkRuns(points, design.Seeds); err != nil {
		return nil, err
	}
	p := &Plan{Design: design, Library: library}
	p.First, err = p.pointModel(0)
	if err != nil {
		return nil, err
	}
	if err := p.listFiles(); err != nil {
		return nil, err
	}
	return p, p.describePoints(p.buildPoints(points))
}

func (d *Design) countPoints() (int, error) {
	points := 1
	var lengths []int
	for i, axis := range d.Axes {
		if slices.ContainsFunc(d.Axes[:i], func(earlier Axis) bool { return earlier.Name == axis.Name }) {
			return 0, variedTwice(axis)
		}
		lengths = append(lengths, len(axis.Values))
		if d.IsGrid() {
			points *= len(axis.Values)
		}
		if points > MaxPoints {
			return 0, problem.Errorf(axis.Where, "%w", errTooManyPoints)
		}
	}
	if err := d.Layout.Check(lengths); err != nil {
		return 0, problem.Errorf("", "%w", err)
	}
	if d.IsGrid() {
		return points, nil
	}
	return len(d.Layout.At), nil
}

func variedTwice(axis Axis) error {
	return problem.Errorf(axis.Where, "%s is varied twice; give all its values in one list", axis.Name)
}

func (p *Plan) pointModel(point int) (*engine.Model, error) {
	model, err := p.Model(point)
	if err == nil {
		err = run.CheckFits(model)
	}
	switch {
	case err != nil && p.Layout.Kind == Sample:
		return nil, fmt.Errorf("%w\n(at the sampled point %s; narrow the ranges until every combination is valid)", err, p.Describe(point))
	case err != nil && len(p.Axes) > 1:
		return nil, fmt.Errorf("%w\n(at the point %s)", err, p.Describe(point))
	case err == nil && point > 0 && !slices.Equal(run.Columns(model), run.Columns(p.First)):
		return nil, problem.Errorf(p.Axes[0].Where, "the point %s has other columns than the first; sweep it apart", p.Describe(point))
	}
	return model, err
}

// listFiles checks that the world can write the files that are asked for.
func (p *Plan) listFiles() error {
	if p.Lineage != lineage.Off {
		if _, ok := engine.As[engine.Breeder](p.First.New()); !ok {
			return problem.Errorf("--lineage", "the world %s does not report births; leave the flag out", p.Preset.Schema.World)
		}
		p.Files = append(p.Files, LineageFile)
	}
	for _, name := range p.Exports {
		export, err := run.FindExport(p.First, name)
		if err != nil {
			return err
		}
		p.Files = append(p.Files, export)
	}
	return nil
}

// A builtPoint is what building one point showed. The model itself is let go, since there may be thousands.
type builtPoint struct {
	Point
	fingerprint string
	warnings    []string
	memory      int64
	leastMemory int64
	err         error
}

// buildPoints uses every core, and stops soon after a failure.
func (p *Plan) buildPoints(points int) []builtPoint {
	built := make([]builtPoint, points)
	var failed atomic.Bool
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < points && !failed.Load(); i++ {
		group.Go(func() error {
			model, err := p.pointModel(i)
			if err != nil {
				built[i].err = err
				failed.Store(true)
				return err
			}
			point := Point{Days: model.Days, Futile: model.Futile, Twin: i, Arrivals: Arrivals(model)}
			built[i] = builtPoint{
				Point:       point,
				fingerprint: model.Fingerprint,
				warnings:    model.Warnings,
				memory:      model.Memory,
				leastMemory: model.LeastMemory,
			}
			return nil
		})
	}
	_ = group.Wait() // describePoints reports the first error in the order of the points
	return built
}

func (p *Plan) describePoints(built []builtPoint) error {
	firstWith := map[string]int{} // by fingerprint
	for i, point := range built {
		if point.err != nil {
			return point.err
		}
		twin, seen := firstWith[point.fingerprint]
		if seen && point.fingerprint != "" {
			point.Twin = twin
		} else {
			firstWith[point.fingerprint] = i
		}
		p.Points = append(p.Points, point.Point)
		p.Memory = max(p.Memory, point.memory)
		p.LeastMemory = max(p.LeastMemory, point.leastMemory)
		for _, warning := range point.warnings {
			if p.Layout.Kind == Each && i > 0 && slices.Contains(built[0].warnings, warning) {
				continue // it is about the preset, and not about this move
			}
			if len(p.Axes) > 0 {
				warning = "at " + p.Describe(i) + ", " + warning
			}
			p.Warnings = append(p.Warnings, warning)
		}
	}
	const mostWarnings = 5
	if extra := len(p.Warnings) - mostWarnings; extra > 0 {
		p.Warnings = append(p.Warnings[:mostWarnings], fmt.Sprintf("and %d more like these", extra))
	}
	return nil
}
