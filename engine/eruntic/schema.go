// Package eruntic is ErunticLab: animals on a torus run Lisp-like programs, one
// function call a cycle, and breed by crossing them over. The rules are in
// docs/eruntic.md. Sizes and energies are counted in millionths, as params.Decimal is.
//
// Start reading at world.go, which holds one cycle, and soup.go.
package eruntic

import (
	"slices"

	"frobworld/engine"
	"frobworld/params"
)

const (
	one        = params.One
	maxSide    = 1000
	maxAnimals = 1_000_000
	maxAmount  = 1_000_000 * one
	maxSize    = 1000 * one
	maxAge     = 1_000_000_000
	maxDepth   = 100
	maxNodes   = 10_000
)

// Definition returns the world, for a list of worlds.
func Definition() *engine.Definition {
	return &engine.Definition{
		Schema: params.Schema{
			World: "eruntic", Base: "eruntic", Params: parameters(), Tables: tables(),
			AddFields: []params.Param{{
				Name: "program", Kind: params.Program, Extension: extension,
				Help: "The programs of the animals that it adds, taken in turn; random ones if not given",
			}},
		},
		Compile: compile,
	}
}

func parameters() []params.Param {
	var section string
	count := func(name string, least, most int64, help string) params.Param {
		return params.Param{Section: section, Name: name, Min: least, Max: most, Help: help}
	}
	amount := func(name string, least, most int64, help string) params.Param {
		return params.Param{Section: section, Name: name, Kind: params.Decimal, Min: least, Max: most, Help: help}
	}
	const leastSize = one / 100

	section = "World"
	list := withScope(params.Shape, []params.Param{
		count("MAX_X", 1, maxSide, "Cells from west to east"),
		count("MAX_Y", 1, maxSide, "Cells from north to south"),
	})
	list = append(list,
		engine.Length(),
		amount("MAX_SIZE_PER_KIND", leastSize, maxSize, "Most size of one kind of thing in a cell"),
		amount("MAX_SIZE_PER_LOCATION", leastSize, maxSize, "Most size of all kinds together in a cell"),
		amount("INITIAL_ROCK_SIZE", leastSize, maxSize, "Size of a rock"),
		amount("INITIAL_PLANT_SIZE", 0, maxSize, "Size of a plant at the start"),
		amount("INITIAL_ANIMAL_SIZE", leastSize, maxSize, "Size of an animal, and of its corpse"),
		amount("INITIAL_MARKER_SIZE", leastSize, maxSize, "Size of a new marker"),
		count("CYCLES_PER_GROWING_SEASON", 1, 1e9, "Cycles between the growths of plants"),
		amount("PLANT_GROWTH_RATE", 0, maxSize, "Size that a plant gains each season"),
		amount("MARKER_DECAY_RATE", 0, maxSize, "Size that a marker loses each cycle"),
		amount("CORPSE_DECAY_RATE", 0, maxSize, "Size that a corpse loses each cycle"))
	section = "Animals"
	list = append(list,
		amount("INITIAL_ANIMAL_ENERGY", 0, maxAmount, "Energy at birth"),
		amount("MAX_ANIMAL_ENERGY", leastSize, maxAmount, "What a stomach holds"),
		count("MAX_ANIMAL_AGE", 1, maxAge, "An older animal dies"),
		amount("EXISTENCE_COST", 0, maxAmount, "Energy paid every cycle"),
		amount("MOVEMENT_COST", 0, maxAmount, "Energy paid to move"),
		amount("SENSING_COST", 0, maxAmount, "Energy paid to sense"),
		amount("ATTACKING_COST", 0, maxAmount, "Energy paid to attack"),
		amount("DEFENDING_COST", 0, maxAmount, "Energy paid by the victim, which dies if it cannot"),
		amount("MATING_COST", 0, maxAmount, "Energy paid to mate"),
		amount("VEG_MEAL_SIZE", 0, maxSize, "Size of plant in a meal, and the energy that it gives"),
		amount("MEAT_MEAL_SIZE", 0, maxSize, "Size of corpse in a meal"),
		amount("MEAT_SCALING_FACTOR", leastSize, maxSize, "Energy in a unit of corpse"),
		count("ATTACKED_MEMORY_DURATION", 0, 1e9, "Cycles for which an attack is remembered"),
		count("ACTION_MEMORY_DURATION", 0, 1e9, "Cycles for which an action can be seen"))
	section = "Newcomers and programs"
	return append(list,
		count("REPOPULATE_BELOW", 0, maxAnimals, "With fewer animals, the world is refilled"),
		count("REPOPULATE_TO", 0, maxAnimals, "How many it then has"),
		params.Param{
			Section: section, Name: "PROGRAM_TO_REPOPULATE", Kind: params.Program, Extension: extension,
			Help: "The programs of a refill; empty for random ones",
		},
		count("IMMIGRANT_EVERY", 0, 1e9, "Cycles between random newcomers; 0 for none"),
		count("NEW_PROGRAM_MIN_DEPTH", 1, 7, "Least depth of a random program"),
		count("NEW_PROGRAM_MAX_DEPTH", 1, 7, "Greatest depth of a random program"),
		count("MAX_PROGRAM_DEPTH", 1, maxDepth, "Greatest depth of a child's program, or of one in a file"),
		count("MAX_PROGRAM_NODES", 1, maxNodes, "Most nodes in either"),
		count("FUNCTION_WEIGHT", 0, 1e6, "Weight in the soup of a function that [soup] gives none"),
		count("DIGIT_WEIGHT", 0, 1e6, "The same for a digit"),
		count("COLLECT_DATA_EVERY", 1, 1e9, "Cycles between the rows of a zone's data"),
		amount("FRACTION_OF_PROGRAMS_TO_SAVE", 0, one, "Share of the natural-born whose programs an export holds"))
}

// withScope joins lists of parameters, and gives them all one scope.
func withScope(scope params.Scope, lists ...[]params.Param) []params.Param {
	all := slices.Concat(lists...)
	for i := range all {
		all[i].Scope = scope
	}
	return all
}

func tables() []params.Table {
	area := []params.Param{
		{Name: "x", Max: maxSide - 1, Default: "0", Help: "Its west edge"},
		{Name: "y", Max: maxSide - 1, Default: "0", Help: "Its north edge"},
		{Name: "width", Min: 1, Max: maxSide, Help: "Its width; to the edge of the world if not given"},
		{Name: "height", Min: 1, Max: maxSide, Help: "Its height, likewise"},
	}
	return []params.Table{
		{Name: "soup", Help: "A function or digit", Keys: atomNames(), Fields: []params.Param{
			{Name: "weight", Max: 1e6, Help: "How often random programs use it; 0 for never"},
			{Name: "cost", Kind: params.Decimal, Max: maxAmount, Help: "Its energy cost, in place of that of its class"},
		}},
		{Name: "region", Help: "What an area starts with", MaxKeys: 256, Fields: withScope(params.Genesis, area, []params.Param{
			{Name: "rocks", Max: maxAnimals, Default: "0", Help: "Rocks, placed at random"},
			{Name: "rocks_per_cell", Max: 1000, Default: "0", Help: "Rocks in every cell, as far as they fit"},
			{Name: "plants", Max: maxAnimals, Default: "0", Help: "Plants, placed at random"},
			{Name: "plant_every_cell", Kind: params.Bool, Default: "false", Help: "Whether every cell gets a plant"},
			{Name: "animals", Max: maxAnimals, Default: "0", Help: "Animals, placed at random"},
			{
				Name: "program", Kind: params.Program, Extension: extension,
				Help: "Their programs, taken in turn; random ones if not given",
			},
		})},
		{Name: "zone", Help: "An area about which data is collected", MaxKeys: 64, Fields: withScope(params.Shape, area)},
	}
}
