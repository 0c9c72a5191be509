package evolve

import (
	"fmt"
	"slices"
	"unsafe"

	"frobworld/engine"
	"frobworld/params"
)

func compile(p *params.Preset) (*engine.Model, error) {
	l, err := readLaws(p)
	if err != nil {
		return nil, err
	}
	metrics := slices.Concat(commonMetrics, l.strainMetrics())
	model := &engine.Model{
		Grid:     l.grid,
		New:      func() engine.World { return newWorld(l, metrics) },
		Editor:   &editor{l, metrics},
		Metrics:  metrics.Describe(),
		Headline: []string{"mean_program_size", "mean_cells"},
		Exports:  []engine.Export{programExport, originalExport},
		Charts: []engine.Chart{
			{Title: "Population", Axis: "count", Metrics: []string{"organisms", "cells", "spores"}},
			{Title: "Energy", Axis: "energy", Metrics: []string{"living_energy", "spore_energy", "organic_energy"}},
			{Title: "Program size", Axis: "slots", Metrics: []string{"mean_program_size"}},
		},
		Groups:       groups(),
		Traits:       l.traits(),
		Layers:       layers(),
		Introduction: introduction,
		Terms:        terms(),
		Populations:  populations(),
		Pace:         200,
		Limits:       map[string]string{endSteps: "MAX_STEPS"},
		Warnings:     l.warnings,
		Fingerprint:  l.fingerprint(),
		Memory:       l.memory(),
		LeastMemory:  l.leastMemory(),
	}
	for _, s := range l.rivals() {
		model.Species = append(model.Species, s.countMetric())
	}
	if model.Species != nil {
		model.Charts[0] = engine.Chart{Title: "Strains", Axis: "organisms", Metrics: model.Species}
	}
	model.Topics = topics(model.Species)
	return model, nil
}

func (l *laws) fingerprint() string {
	text := fmt.Append(nil, l.grid, l.days, l.maxSteps, l.hasOval, l.terrain)
	for _, s := range l.enabled {
		text = fmt.Appendln(text, s.number, s.program.String(), s.program.Protected, s.program.Set.Names(), s.program.Set.Free(),
			s.population, s.energy, s.sporeEnergy, s.growEnergy, s.growSize, s.rates, s.merge, s.modes)
	}
	return string(text)
}

// memory counts on a cell for each unit of energy. It counts on one for each
// square if bodies can grow without energy, or if interventions bring more.
func (l *laws) memory() int64 {
	const bytesPerSquare, bytesPerCell = 22, 1000
	squares := int64(l.grid.Cells())
	cells := min(l.foundersEnergy, squares)
	if l.gainsEnergy {
		cells = squares
	}
	for _, s := range l.enabled {
		if s.growEnergy == 0 {
			cells = squares
		}
	}
	return squares*bytesPerSquare + cells*bytesPerCell
}

// leastMemory counts the squares, and the founders with their one cell each.
func (l *laws) leastMemory() int64 {
	perFounder := unsafe.Sizeof(organism{}) + unsafe.Sizeof(cell{})
	return int64(l.grid.Cells())*int64(unsafe.Sizeof(square{})+unsafe.Sizeof(tag(0))) + int64(len(l.founders))*int64(perFounder)
}
