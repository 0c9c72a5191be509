package wolfisland

import (
	"fmt"
	"slices"
	"unsafe"

	"frobworld/engine"
	"frobworld/params"
)

// isFailedStage reports whether a preset's name is that of one of the article's failed models.
func isFailedStage(name string) bool { return name == "wolf-famine" || name == "wolf-overrun" }

func compile(p *params.Preset) (*engine.Model, error) {
	l, tables, err := readLaws(p)
	if err != nil {
		return nil, err
	}
	const bytesPerCell, bytesPerAnimal = 80, 96
	model := &engine.Model{
		Grid:     l.grid,
		New:      func() engine.World { return newWorld(l) },
		Editor:   editor{l},
		Metrics:  metrics.Describe(),
		Headline: []string{"hares", "wolves"},
		Charts: []engine.Chart{
			{Title: "Populations", Axis: "count", Metrics: []string{"hares", "wolves"}},
			{Title: "Mean health", Axis: "health", Metrics: []string{"hare_health", "wolf_health"}},
			{Title: "Mean age", Axis: "steps", Metrics: []string{"hare_age", "wolf_age"}},
		},
		Groups:       groups(),
		Traits:       traits(),
		Layers:       l.layers(),
		Introduction: introduction,
		Terms:        terms(),
		Populations:  populations(),
		Lacks:        l.lacks(p),
		Pace:         5,
		Limits:       map[string]string{endOvercrowded: "MAX_ANIMALS"},
		Question:     "final head count",
		Tables:       tables,
		Fingerprint:  l.fingerprint(),
		Memory:       int64(l.grid.Cells())*bytesPerCell + int64(l.maxAnimals)*bytesPerAnimal,
		LeastMemory:  l.leastMemory(),
	}
	if isFailedStage(p.Name) || slices.ContainsFunc(p.Extends, isFailedStage) {
		model.Suggested = "wolf-island"
		model.Advice = "--preset wolf-island, under which the two species are in balance"
	}
	hares := &l.natures[hare]
	if (hares.founders == 0 || l.natures[wolf].founders == 0) && !p.Intervenes("add", "map") {
		model.Futile = "survival means both species, and one of them has no founders"
	} else {
		model.Topics = topics()
	}
	ripest := max(l.grassStart, l.grassFloor, min(l.grassGrowth, 1)*l.grassMax)
	if ripest < l.grassMeal && hares.turnCost+hares.fastingCost > 0 && !p.Intervenes("set", "add", "map") {
		model.Warnings = []string{fmt.Sprintf("hares can never eat: grass stops at %d, and a meal needs GRASS_FOOD_VALUE = %d",
			ripest, l.grassMeal)}
	}
	return model, nil
}

// leastMemory counts the island and the founders.
func (l *laws) leastMemory() int64 {
	var one island
	perCell := unsafe.Sizeof(one.grass[0]) + unsafe.Sizeof(one.scent[0]) + unsafe.Sizeof(one.signs[0]) + unsafe.Sizeof(one.crowds[0])
	perFounder := unsafe.Sizeof(animal{}) + unsafe.Sizeof(&animal{})
	founders := l.natures[hare].founders + l.natures[wolf].founders
	return int64(l.grid.Cells())*int64(perCell) + int64(founders)*int64(perFounder)
}
