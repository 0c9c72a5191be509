package frobworld

import (
	"slices"
	"unsafe"

	"frobworld/engine"
	"frobworld/params"
)

// compile turns a preset into laws, and describes the world that they make.
func compile(p *params.Preset) (*engine.Model, error) {
	l := &laws{numbers: readNumbers(p), preset: p}
	if err := l.readSpecies(p); err != nil {
		return nil, err
	}
	if err := l.checkSize(p); err != nil {
		return nil, err
	}
	if err := l.readTurnRules(p); err != nil {
		return nil, err
	}
	tables, err := l.tabulate(p)
	if err != nil {
		return nil, err
	}
	metrics := slices.Concat(commonMetrics, accountMetrics, l.speciesMetrics())
	model := &engine.Model{
		Grid:         l.grid,
		New:          func() engine.World { return newWorld(l, metrics) },
		Editor:       editor{l},
		Metrics:      metrics.Describe(),
		Headline:     []string{"mean_period", "mean_rate"},
		Charts:       charts(),
		Exports:      []engine.Export{{Name: "founders", Extension: ".csv", Help: "the living frobs, as founders for a species"}},
		Groups:       groups(),
		Traits:       l.traits(),
		Introduction: introduction,
		Terms:        terms(),
		Populations:  populations(),
		Pace:         30,
		Question:     "final metabolic rate",
		Warnings:     l.warnings(),
		Tables:       tables,
		Fingerprint:  l.fingerprint(),
		Memory:       l.memory(),
		LeastMemory:  l.leastMemory(),
	}
	l.describeSpecies(model)
	l.boundMetrics(model, p.Intervenes("set"))
	if p.Name != "course" && !slices.Contains(p.Extends, "course") {
		model.Suggested = "course"
		model.Advice = "--preset course, under which most populations survive"
	}
	if l.hitGain.isFixed && l.hitGain.fixed == 0 {
		model.Lacks = append(model.Lacks, "mass_seized")
	}
	if !p.Intervenes("remove", "map") {
		model.Lacks = append(model.Lacks, "deaths_removed", "mass_removed")
	}
	if l.founders == 0 && !l.isBrought(frob) {
		model.Futile = "INIT_FROBS is 0, so there are no frobs to survive"
	}
	l.describeTopics(model)
	return model, nil
}

func (l *laws) memory() int64 {
	const bytesPerCell, bytesPerDay = 160, 80 // at worst, a frob in every cell
	span := l.longestPeriod
	if l.grassBackoff.dynamic {
		span = maxPeriod
	}
	return int64(l.grid.Cells())*bytesPerCell + int64(span)*2*bytesPerDay
}

// leastMemory counts the grid, and the grasses and frobs of day 0.
func (l *laws) leastMemory() int64 {
	perCell := unsafe.Sizeof(rock) + unsafe.Sizeof(&being{}) + unsafe.Sizeof(engine.ID(0))
	perGrass := unsafe.Sizeof(being{})
	perFrob := unsafe.Sizeof(being{}) + unsafe.Sizeof(heritage{})
	return int64(l.grid.Cells())*int64(perCell) + int64(l.initGrasses)*int64(perGrass) + int64(l.founders)*int64(perFrob)
}
