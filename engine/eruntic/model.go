package eruntic

import (
	"fmt"
	"unsafe"

	"frobworld/engine"
	"frobworld/params"
)

func compile(p *params.Preset) (*engine.Model, error) {
	l, err := readLaws(p)
	if err != nil {
		return nil, err
	}
	const bytesPerCell, bytesPerAnimal, bytesPerNode = 400, 600, 12
	animals := min(int64(l.grid.Cells())*(min(l.kindCap, l.cellCap)/l.animalSize), maxAnimals)
	model := &engine.Model{
		Grid:     l.grid,
		New:      func() engine.World { return newWorld(l) },
		Editor:   editor{l},
		Metrics:  metrics.Describe(),
		Headline: []string{"natural_born", "mean_program_size"},
		Exports:  l.exports(),
		Charts: []engine.Chart{
			{Title: "Animals", Axis: "count", Metrics: []string{"animals", "natural_born"}},
			{Title: "Plants", Axis: "total size", Metrics: []string{"plant_size"}},
			{Title: "Program size", Axis: "nodes", Metrics: []string{"mean_program_size"}},
		},
		Groups:       groups(),
		Traits:       l.traits(),
		Layers:       l.layers(p.Keys("region")),
		Topics:       topics(),
		Introduction: introduction,
		Terms:        terms(),
		Populations:  populations(),
		Pace:         10,
		Survival:     "there are animals, and the second half of the run needed no refill",
		Fingerprint:  fmt.Sprint(*l),
		Memory:       int64(l.grid.Cells())*bytesPerCell + animals*(bytesPerAnimal+bytesPerNode*int64(l.nodeLimit)),
		LeastMemory:  l.leastMemory(),
	}
	if p.Int("MATING_COST") < l.birthEnergy {
		model.Warnings = []string{"each birth creates energy, because MATING_COST is below INITIAL_ANIMAL_ENERGY"}
	}
	return model, nil
}

// leastMemory counts the cells, and as many founders as are sure of room beside rocks and plants.
func (l *laws) leastMemory() int64 {
	room := min(l.kindCap, l.cellCap-l.kindCap-min(l.plantSize, l.kindCap))
	var founders int64
	for _, r := range l.regions {
		fit := int64(r.area.Dx()*r.area.Dy()) * (room / l.animalSize)
		founders = max(founders, min(int64(r.animals), fit, maxAnimals)) // regions may overlap, and so are not added up
	}
	return int64(l.grid.Cells())*int64(unsafe.Sizeof(cell{})) + founders*int64(unsafe.Sizeof(animal{}))
}
