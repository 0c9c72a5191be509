package wolfisland

import (
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/params"
)

type species uint8

const (
	hare species = iota
	wolf
)

var (
	prefixes = [2]string{"HARE_", "WOLF_"}
	titles   = [2]string{"Hare", "Wolf"}
	plurals  = [2]string{"hares", "wolves"}
)

// A movement is a way to choose a move.
type movement int

const (
	atRandom movement = iota
	toNearest
	byWeights
)

var movements = []string{atRandom: "random", toNearest: "nearest", byWeights: "weights"}

// laws are a preset in the form that the turns use. They never change.
type laws struct {
	grid       engine.Grid
	days       int64
	maxAnimals int
	diagonal   bool

	grassStart, grassGrowth, grassFloor, grassMax, grassMeal int32
	scentStart, scentMax, scentFade                          int32
	hareMeal                                                 int32

	natures [2]nature
}

// A nature is what one species is like.
type nature struct {
	founders     int
	movement     movement
	speed, sight int

	maxAge, founderAge, adultAge                 int32
	maxHealth, startHealth, hungryBelow          int32
	turnCost, fastingCost                        int32
	clones                                       bool
	fertileAbove, pregnancyTime, birthCost       int32
	conceptionChance, birthRate                  int64
	predator, competitor, mate, mateYoung        int32 // weights
	food, foodSated                              int32
	predatorSpread, competitorSpread, scentWorth []int32                    // by distance; by scent
	linear                                       bool                       // whether the spreads split by axis
	outlooks                                     *[conditions][2][2]outlook // by condition, adult and hungry
}

func readLaws(p *params.Preset) (*laws, []engine.RuleTable, error) {
	number := func(name string) int32 { return int32(p.Int(name)) }
	l := &laws{
		grid: engine.Grid{Width: int(p.Int("WORLD_WIDTH")), Height: int(p.Int("WORLD_HEIGHT"))},
		days: p.Int("MAX_SIMULATION_LENGTH"), maxAnimals: int(p.Int("MAX_ANIMALS")), diagonal: p.Bool("DIAGONAL_MOVES"),
		grassStart: number("GRASS_START"), grassGrowth: number("GRASS_GROWTH"), grassFloor: number("GRASS_FLOOR"),
		grassMax: number("GRASS_MAX"), grassMeal: number("GRASS_FOOD_VALUE"), hareMeal: number("HARE_FOOD_VALUE"),
		scentStart: number("SCENT_START"), scentMax: number("SCENT_MAX"), scentFade: number("SCENT_FADE"),
		natures: [2]nature{readNature(p, hare), readNature(p, wolf)},
	}
	l.natures[hare].founders = int(p.Int("INIT_HARES"))
	l.natures[wolf].founders = int(p.Int("INIT_WOLVES"))
	l.natures[hare].predator = number("HARE_WEIGHT_PREDATOR")
	if err := l.checkGenesis(p); err != nil {
		return nil, nil, err
	}
	err := p.AtMost("GRASS_FLOOR", "GRASS_MAX", "HARE_START_HEALTH", "HARE_MAX_HEALTH", "WOLF_START_HEALTH", "WOLF_MAX_HEALTH")
	if err != nil {
		return nil, nil, err
	}
	tables, err := l.tabulate(p)
	return l, tables, err
}

func (l *laws) checkGenesis(p *params.Preset) error {
	if p.Partway {
		return nil
	}
	if founders := l.natures[hare].founders + l.natures[wolf].founders; founders > l.maxAnimals {
		const message = "%d founders are over the limit of MAX_ANIMALS = %d; raise that, or start with fewer"
		return p.Blame(fmt.Errorf(message, founders, l.maxAnimals), "INIT_HARES", "INIT_WOLVES", "MAX_ANIMALS")
	}
	return p.AtMost("GRASS_START", "GRASS_MAX", "SCENT_START", "SCENT_MAX")
}

func readNature(p *params.Preset, s species) nature {
	number := func(name string) int32 { return int32(p.Int(prefixes[s] + name)) }
	return nature{
		movement: movement(slices.Index(movements, p.Text(prefixes[s]+"MOVEMENT"))),
		speed:    int(number("SPEED")), sight: int(number("SIGHT")),
		maxAge: number("MAX_AGE"), founderAge: number("FOUNDER_AGE"), adultAge: number("ADULT_AGE"),
		maxHealth: number("MAX_HEALTH"), startHealth: number("START_HEALTH"), hungryBelow: number("HUNGRY_BELOW"),
		turnCost: number("TURN_COST"), fastingCost: number("FASTING_COST"),
		clones: p.Text(prefixes[s]+"BREEDING") == "cloning", fertileAbove: number("FERTILE_ABOVE"),
		pregnancyTime: number("PREGNANCY_TIME"), birthCost: number("BIRTH_COST"),
		conceptionChance: int64(number("CONCEPTION_CHANCE")), birthRate: int64(number("BIRTH_RATE")),
		competitor: number("WEIGHT_COMPETITOR"), mate: number("WEIGHT_MATE"), mateYoung: number("WEIGHT_MATE_YOUNG"),
		food: number("WEIGHT_FOOD"), foodSated: number("WEIGHT_FOOD_SATED"),
	}
}

// fingerprint leaves out the long tables that follow from the rest.
func (l *laws) fingerprint() string {
	short := *l
	for s := range short.natures {
		n := &short.natures[s]
		n.outlooks = nil
		n.scentWorth = n.scentWorth[:l.scentMax+1]
	}
	return fmt.Sprint(short)
}

// tabulate evaluates the rules for every input that can occur.
func (l *laws) tabulate(p *params.Preset) (tables []engine.RuleTable, err error) {
	// evaluate applies a rule to each value from 0 to last, after any fixed inputs.
	evaluate := func(rule, input string, last int, source string, fixed ...int64) []int32 {
		table := engine.RuleTable{Rule: rule, Input: input}
		results := make([]int32, last+1)
		for i := range results {
			result, failure := p.Rule(rule).Eval(append(fixed, int64(i))...)
			if failure != nil && err == nil {
				err = p.Blame(failure, rule, source)
			}
			results[i] = int32(result)
			table.Inputs = append(table.Inputs, int64(i))
			table.Results = append(table.Results, result)
		}
		tables = append(tables, table)
		return results
	}
	for s := range l.natures {
		n := &l.natures[s]
		spread := func(weight string) []int32 {
			return evaluate("spread", "distance ("+weight+")", 2*n.sight, weight, p.Int(weight))
		}
		n.competitorSpread = spread(prefixes[s] + "WEIGHT_COMPETITOR")
		n.predatorSpread = make([]int32, 2*n.sight+1)
		n.scentWorth = make([]int32, l.scentMax+1)
		if species(s) == hare {
			n.predatorSpread = spread("HARE_WEIGHT_PREDATOR")
		} else {
			n.scentWorth = evaluate("scent_worth", "scent", int(l.scentMax), "SCENT_MAX")
		}
		// Scent that was left under a higher SCENT_MAX is worth as much as the strongest now.
		n.scentWorth = append(n.scentWorth, slices.Repeat(n.scentWorth[l.scentMax:], int(maxScent-l.scentMax))...)
		n.linear = !l.diagonal && isLinear(n.competitorSpread) && isLinear(n.predatorSpread)
		n.fillOutlooks(species(s))
	}
	return tables, err
}

func slope(spread []int32) int32 { return spread[min(1, len(spread)-1)] - spread[0] }

func isLinear(spread []int32) bool {
	for d := 1; d < len(spread); d++ {
		if spread[d]-spread[d-1] != slope(spread) {
			return false
		}
	}
	return true
}
