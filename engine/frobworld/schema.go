// Package frobworld is FrobWorld: frobs eat grass, breed and evolve on a grid
// framed by rocks. Each being wakes once in its update period, as a priority
// queue decides. The rules are in docs/frobworld.md; numbers such as S.6.1 are
// sections of the original specification.
//
// Start reading at frob.go and grass.go, which hold one turn of each. The
// rules that a turn applies get their inputs in situation.go, and edit.go
// carries out interventions.
package frobworld

import (
	"frobworld/engine"
	"frobworld/params"
)

const (
	maxSide   = 10_000
	maxCells  = 25_000_000
	maxValue  = 1_000_000
	maxPeriod = 100_000

	maxTransfer = 1_000_000_000 // the most mass that a meal, a bump or a hit may give or take
)

// Definition returns the world, for a list of worlds.
func Definition() *engine.Definition {
	return &engine.Definition{
		Schema: params.Schema{
			World: "frobworld", Base: "v1.0", Params: parameters(), Rules: ruleSpecs(), Tables: []params.Table{speciesTable()},
			Symbols:   dnaSymbols(),
			AddFields: []params.Param{{Name: "genome", Kind: params.List, Help: "All 19 bytes of each added frob's dna"}},
		},
		Compile: compile,
	}
}

func parameters() []params.Param {
	const world, grass, frobs, readings = "World", "Grass", "Frobs", "Readings"
	return []params.Param{
		{
			Section: world, Name: "WORLD_WIDTH", Min: 3, Max: maxSide, Scope: params.Shape,
			Help: "Cells from west to east, frame included",
		},
		{
			Section: world, Name: "WORLD_HEIGHT", Min: 3, Max: maxSide, Scope: params.Shape,
			Help: "Cells from north to south, frame included",
		},
		engine.Length(),
		{Section: world, Name: "INIT_FROBS", Max: maxCells, Scope: params.Genesis, Help: "Frobs with random dna on day 0"},
		{Section: world, Name: "INIT_GRASSES", Max: maxCells, Scope: params.Genesis, Help: "Grasses on day 0"},
		{Section: world, Name: "INIT_ROCKS", Max: maxCells, Scope: params.Genesis, Help: "Rocks inside the frame"},
		{
			Section: world, Name: "WORLD_WRAPS", Kind: params.Bool, Scope: params.Shape, AddedLater: true,
			Help: "Opposite edges join, and there is no frame",
		},

		{
			Section: grass, Name: "GRASS_MASS_TAX_MILLS", Min: -maxValue, Max: maxValue,
			Help: "Thousandths of mass lost a day; negative grows",
		},
		{Section: grass, Name: "GRASS_FIXED_OVERHEAD", Min: -maxValue, Max: maxValue, Help: "Mass that a grass loses each turn"},
		{Section: grass, Name: "GRASS_GENESIS_MASS", Min: 1, Max: maxValue, Help: "Mass of a grass on day 0"},
		{Section: grass, Name: "GRASS_BIRTH_MASS", Min: 1, Max: maxValue, Help: "A heavier grass tries to split"},
		{Section: grass, Name: "GRASS_BIRTH_PERCENT", Max: 100, Help: "Share of its mass that a seedling gets"},
		{Section: grass, Name: "GRASS_CROWD_LIMIT", Max: maxValue, Help: "This many grass neighbours prevent a split"},
		{
			Section: grass, Name: "GRASS_UPDATE_PERIOD", Alias: "GRASS_INITIAL_UPDATE_PERIOD", Min: 1, Max: maxPeriod,
			Help: "Days between a new grass's turns",
		},
		{Section: grass, Name: "GRASS_MAX_UPDATE_PERIOD", Min: 1, Max: maxPeriod, Help: "Longest period that failed splits lead to"},

		{Section: frobs, Name: "FROB_MASS_TAX_MILLS", Min: -maxValue, Max: maxValue, Help: "Thousandths of mass lost a day"},
		{Section: frobs, Name: "FROB_FIXED_OVERHEAD", Min: -maxValue, Max: maxValue, Help: "Mass that a frob loses each turn"},
		{Section: frobs, Name: "FROB_GENESIS_MASS", Min: 1, Max: maxValue, Help: "Mass of a frob on day 0"},
		{Section: frobs, Name: "ROCK_BUMP_PENALTY", Min: -maxValue, Max: maxValue, Help: "Mass lost by walking into a rock"},
		{Section: frobs, Name: "FROB_HIT_PENALTY", Min: -maxValue, Max: maxValue, Help: "Mass lost by a frob that another walks into"},
		{Section: frobs, Name: "DNA_MUTATION_ODDS_PER_BYTE", Max: maxValue, Help: "One byte in this many mutates; 0 for none"},

		{Section: readings, Name: "EATING_IS_UNCAPPED", Kind: params.Bool, Help: "A meal may take a frob past its birth mass"},
		{Section: readings, Name: "BIRTH_NEEDS_MEAL", Kind: params.Bool, Help: "Only a move onto grass can lead to a birth"},
		{
			Section: readings, Name: "GRASS_SPLITS_AT_BIRTH_MASS", Kind: params.Bool,
			Help: "Grass splits at its birth mass, not only above it",
		},
	}
}
