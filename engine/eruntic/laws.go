package eruntic

import (
	"errors"
	"fmt"
	"image"

	"frobworld/engine"
	"frobworld/params"
)

// laws are a preset in the form that the cycles use. They never change.
type laws struct {
	grid engine.Grid
	days int64

	kindCap, cellCap                            int64
	rockSize, plantSize, animalSize, markerSize int64
	season, growth, markerDecay, corpseDecay    int64

	birthEnergy, stomach, maxAge, existenceCost, defendingCost int64
	vegMeal, meatMeal, meatWorth                               int64
	attackMemory, actionMemory                                 int64

	refillBelow, refillTo    int
	refills                  []tree
	immigrantEvery           int64
	leastDepth, mostDepth    int // of a random program
	depthLimit, nodeLimit    int
	collectEvery, savedShare int64

	mostToScan int64 // a cell with more animals is searched through a crowd

	weights, costs []int64 // by atom
	regions        []region
	zones          []zone
}

type region struct {
	area                                 image.Rectangle
	rocks, rocksPerCell, plants, animals int
	planted                              bool
	programs                             []tree
}

type zone struct {
	name string
	area image.Rectangle
}

func readLaws(p *params.Preset) (*laws, error) {
	count := func(name string) int { return int(p.Int(name)) }
	l := &laws{
		grid: engine.Grid{Width: count("MAX_X"), Height: count("MAX_Y")}, days: p.Int("MAX_SIMULATION_LENGTH"),
		kindCap: p.Int("MAX_SIZE_PER_KIND"), cellCap: p.Int("MAX_SIZE_PER_LOCATION"),
		rockSize: p.Int("INITIAL_ROCK_SIZE"), plantSize: p.Int("INITIAL_PLANT_SIZE"),
		animalSize: p.Int("INITIAL_ANIMAL_SIZE"), markerSize: p.Int("INITIAL_MARKER_SIZE"),
		season: p.Int("CYCLES_PER_GROWING_SEASON"), growth: p.Int("PLANT_GROWTH_RATE"),
		markerDecay: p.Int("MARKER_DECAY_RATE"), corpseDecay: p.Int("CORPSE_DECAY_RATE"),
		birthEnergy: p.Int("INITIAL_ANIMAL_ENERGY"), stomach: p.Int("MAX_ANIMAL_ENERGY"), maxAge: p.Int("MAX_ANIMAL_AGE"),
		existenceCost: p.Int("EXISTENCE_COST"), defendingCost: p.Int("DEFENDING_COST"),
		vegMeal: p.Int("VEG_MEAL_SIZE"), meatMeal: p.Int("MEAT_MEAL_SIZE"), meatWorth: p.Int("MEAT_SCALING_FACTOR"),
		attackMemory: p.Int("ATTACKED_MEMORY_DURATION"), actionMemory: p.Int("ACTION_MEMORY_DURATION"),
		refillBelow: count("REPOPULATE_BELOW"), refillTo: count("REPOPULATE_TO"), immigrantEvery: p.Int("IMMIGRANT_EVERY"),
		leastDepth: count("NEW_PROGRAM_MIN_DEPTH"), mostDepth: count("NEW_PROGRAM_MAX_DEPTH"),
		depthLimit: count("MAX_PROGRAM_DEPTH"), nodeLimit: count("MAX_PROGRAM_NODES"),
		collectEvery: p.Int("COLLECT_DATA_EVERY"), savedShare: p.Int("FRACTION_OF_PROGRAMS_TO_SAVE"),
		mostToScan: mostToScan,
	}
	err := p.AtMost(
		"INITIAL_ANIMAL_ENERGY", "MAX_ANIMAL_ENERGY",
		"REPOPULATE_BELOW", "REPOPULATE_TO",
		"NEW_PROGRAM_MIN_DEPTH", "NEW_PROGRAM_MAX_DEPTH",
		"INITIAL_ANIMAL_SIZE", "MAX_SIZE_PER_KIND",
		"INITIAL_ANIMAL_SIZE", "MAX_SIZE_PER_LOCATION",
	)
	if err != nil {
		return nil, err
	}
	l.refills, err = l.readPrograms(p, "PROGRAM_TO_REPOPULATE")
	if err != nil {
		return nil, err
	}
	for _, key := range p.Keys("zone") {
		area, err := l.readArea(p, "zone."+key)
		if err != nil {
			return nil, err
		}
		l.zones = append(l.zones, zone{key, area})
	}
	return l, errors.Join(l.readSoup(p), l.readRegions(p))
}

func (l *laws) readSoup(p *params.Preset) error {
	valueOr := func(name, fallback string) int64 {
		if p.Has(name) {
			return p.Int(name)
		}
		if fallback == "" {
			return 0
		}
		return p.Int(fallback)
	}
	leaves := int64(0)
	for i, a := range soup {
		usual := "FUNCTION_WEIGHT"
		if i < digits {
			usual = "DIGIT_WEIGHT"
		}
		l.weights = append(l.weights, valueOr("soup."+a.name+".weight", usual))
		l.costs = append(l.costs, valueOr("soup."+a.name+".cost", a.price))
		if i < digits && l.costs[i] > 0 {
			return p.Blame(errors.New("a digit takes no time, so it cannot have a cost; remove the line"), "soup."+a.name+".cost")
		}
		if a.arity == 0 {
			leaves += l.weights[i]
		}
	}
	if leaves == 0 {
		const message = "no program can be made from this soup; give weight to a digit, or to a function without arguments"
		return p.Blame(errors.New(message), "DIGIT_WEIGHT", "FUNCTION_WEIGHT")
	}
	return nil
}

func (l *laws) readArea(p *params.Preset, entry string) (image.Rectangle, error) {
	area := image.Rectangle{Min: image.Pt(int(p.Int(entry+".x")), int(p.Int(entry+".y"))), Max: l.grid.Bounds().Max}
	if p.Has(entry + ".width") {
		area.Max.X = area.Min.X + int(p.Int(entry+".width"))
	}
	if p.Has(entry + ".height") {
		area.Max.Y = area.Min.Y + int(p.Int(entry+".height"))
	}
	if area.Empty() || !area.In(l.grid.Bounds()) {
		return area, p.Blame(fmt.Errorf("[%s] reaches outside the world of %d x %d; change its x, y, width or height", entry,
			l.grid.Width, l.grid.Height),
			entry+".x", entry+".y", entry+".width", entry+".height", "MAX_X", "MAX_Y")
	}
	return area, nil
}

func (l *laws) readRegions(p *params.Preset) (err error) {
	if p.Partway {
		return nil // only genesis reads them
	}
	founders := 0
	for _, key := range p.Keys("region") {
		entry := "region." + key
		count := func(field string) int { return int(p.Int(entry + "." + field)) }
		r := region{
			rocks: count("rocks"), rocksPerCell: count("rocks_per_cell"), plants: count("plants"), animals: count("animals"),
			planted: p.Bool(entry + ".plant_every_cell"),
		}
		r.area, err = l.readArea(p, entry)
		if err != nil {
			return err
		}
		r.programs, err = l.readPrograms(p, entry+".program")
		if err != nil {
			return err
		}
		cells := int64(r.area.Dx() * r.area.Dy())
		room := min(l.kindCap, l.cellCap)
		if int64(r.rocks) > cells*(room/l.rockSize) || int64(r.animals) > cells*(room/l.animalSize) || int64(r.plants) > cells {
			return p.Blame(fmt.Errorf("what [%s] starts with does not fit in its %d cells; use fewer, or a larger area", entry, cells),
				entry+".rocks", entry+".animals", entry+".plants", entry+".width", entry+".height", "MAX_X", "MAX_Y",
				"MAX_SIZE_PER_KIND", "MAX_SIZE_PER_LOCATION")
		}
		l.regions = append(l.regions, r)
		founders += r.animals
		if founders > maxAnimals {
			return p.Blame(errors.New("the regions are over the limit of 1 million animals; use fewer"), entry+".animals")
		}
	}
	return nil
}

func (l *laws) readPrograms(p *params.Preset, name string) ([]tree, error) {
	if !p.Has(name) || p.Text(name) == "" && p.File(name) == "" {
		return nil, nil
	}
	programs, line, err := parsePrograms(p.Text(name), l.depthLimit, l.nodeLimit)
	if err != nil {
		return nil, p.BlameLine(err, name, line)
	}
	return programs, nil
}
