// Package wolfisland is the wolf island: hares graze and wolves hunt them on a
// walled grid, where any number of animals may share a cell. The rules are in
// docs/wolfisland.md.
//
// Start reading at animal.go, which holds one turn.
package wolfisland

import (
	"slices"

	"frobworld/engine"
	"frobworld/params"
	"frobworld/rules"
)

const (
	maxSide    = 2000
	maxAnimals = 10_000_000
	maxValue   = 1_000_000
	maxSight   = 50
	maxScent   = 1000
)

// Definition returns the world, for a list of worlds.
func Definition() *engine.Definition {
	return &engine.Definition{
		Schema: params.Schema{
			World: "wolfisland", Base: "wolf-island",
			Params: slices.Concat(islandParameters(), speciesParameters(hare), speciesParameters(wolf)),
			Rules: []rules.Spec{
				{Name: "spread", Inputs: []rules.Input{{Name: "weight"}, {Name: "distance"}}, Min: -maxValue, Max: maxValue,
					Help: "What a predator or competitor of some weight adds to the score of a cell at some distance"},
				{Name: "scent_worth", Inputs: []rules.Input{{Name: "scent"}}, Min: -maxValue, Max: maxValue,
					Help: "What a cell's scent adds to its score for a wolf"},
			},
		},
		Compile: compile,
	}
}

func islandParameters() []params.Param {
	const world, ground = "World", "Ground"
	return []params.Param{
		{Section: world, Name: "WORLD_WIDTH", Min: 1, Max: maxSide, Scope: params.Shape, Help: "Cells from west to east"},
		{Section: world, Name: "WORLD_HEIGHT", Min: 1, Max: maxSide, Scope: params.Shape, Help: "Cells from north to south"},
		engine.Length(),
		{Section: world, Name: "INIT_HARES", Max: maxAnimals, Scope: params.Genesis, Help: "Hares at the start"},
		{Section: world, Name: "INIT_WOLVES", Max: maxAnimals, Scope: params.Genesis, Help: "Wolves at the start"},
		{Section: world, Name: "MAX_ANIMALS", Min: 1, Max: maxAnimals, Help: "A birth beyond this many animals ends the run"},
		{Section: world, Name: "DIAGONAL_MOVES", Kind: params.Bool, Help: "A diagonal counts as one step, to move and to see"},

		{Section: ground, Name: "GRASS_START", Max: maxValue, Scope: params.Genesis, Help: "Grass in each cell at the start"},
		{Section: ground, Name: "GRASS_GROWTH", Max: maxValue, Help: "Grass gained each step"},
		{Section: ground, Name: "GRASS_FLOOR", Max: maxValue, Help: "Least grass after any change"},
		{Section: ground, Name: "GRASS_MAX", Max: maxValue, Help: "Most grass"},
		{
			Section: ground, Name: "GRASS_FOOD_VALUE", Min: 1, Max: maxValue,
			Help: "Grass that a meal needs and takes, and health that it gives",
		},
		{Section: ground, Name: "SCENT_START", Max: maxScent, Scope: params.Genesis, Help: "Scent in each cell at the start"},
		{Section: ground, Name: "SCENT_MAX", Max: maxScent, Help: "Scent that a hare leaves"},
		{Section: ground, Name: "SCENT_FADE", Max: maxScent, Help: "Scent lost each step"},
	}
}

func speciesParameters(s species) []params.Param {
	list := []params.Param{
		{Name: "MOVEMENT", Kind: params.Name, Choices: movements, Help: "How it chooses a move"},
		{Name: "SPEED", Max: 100, Help: "Moves in a turn"},
		{Name: "SIGHT", Max: maxSight, Help: "How many steps away it sees"},
		{Name: "MAX_AGE", Max: 1e9, Help: "It dies on reaching this age; 0 for never"},
		{Name: "FOUNDER_AGE", Max: maxValue, Help: "Founders are from 0 to this old"},
		{Name: "MAX_HEALTH", Min: 1, Max: maxValue, Help: "Most health"},
		{Name: "START_HEALTH", Min: 1, Max: maxValue, Help: "Health of a founder or a newborn"},
		{Name: "TURN_COST", Max: maxValue, Help: "Health lost at the start of each turn"},
		{Name: "FASTING_COST", Max: maxValue, Help: "Health lost after a turn without a meal"},
		{Name: "HUNGRY_BELOW", Max: maxValue + 1, Help: "It eats only with less health than this"},
		{Name: "BREEDING", Kind: params.Name, Choices: []string{"sexes", "cloning"}, Help: "How it breeds"},
		{Name: "ADULT_AGE", Max: maxValue, Help: "It breeds from this age on"},
		{Name: "FERTILE_ABOVE", Max: maxValue, Help: "It conceives only with more health than this"},
		{Name: "CONCEPTION_CHANCE", Kind: params.Decimal, Max: params.One, Help: "Chance that it conceives, or clones, when it can"},
		{Name: "PREGNANCY_TIME", Max: maxValue, Help: "Steps from conception to birth"},
		{Name: "BIRTH_RATE", Kind: params.Decimal, Max: params.One * 99 / 100, Help: "Chance of each further young in a litter"},
		{Name: "BIRTH_COST", Max: maxValue, Help: "Health that the mother pays for each young"},
		{Name: "WEIGHT_COMPETITOR", Min: -maxValue, Max: maxValue, Help: "Score of a cell with one of its kind that is no mate"},
		{Name: "WEIGHT_MATE", Min: -maxValue, Max: maxValue, Help: "Score of a cell with a mate, to an adult"},
		{Name: "WEIGHT_MATE_YOUNG", Min: -maxValue, Max: maxValue, Help: "The same, to a juvenile"},
		{Name: "WEIGHT_FOOD", Min: -maxValue, Max: maxValue, Help: "Score of a cell with food, when it is hungry"},
		{Name: "WEIGHT_FOOD_SATED", Min: -maxValue, Max: maxValue, Help: "The same, when it is not"},
	}
	if s == hare {
		list = append(list,
			params.Param{Name: "WEIGHT_PREDATOR", Min: -maxValue, Max: maxValue, Help: "Score of a cell with a wolf"},
			params.Param{Name: "FOOD_VALUE", Max: maxValue, Help: "Health that a wolf gains from a hare"})
	}
	for i := range list {
		list[i].Name = prefixes[s] + list[i].Name
		list[i].Section = titles[s]
	}
	return list
}
