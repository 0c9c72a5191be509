// Package evolve is Evolve 5.0: organisms of one or more cells run KFORTH
// programs, one instruction to a cell in turn, and share a fixed total of
// energy. The rules are in docs/evolve.md. With the original's generator and
// order of draws, a seed gives the original's world.
//
// Start reading at world.go, which holds the turns, and perform.go.
package evolve

import (
	"math"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/text/number"
	"frobworld/params"
)

const (
	maxStrains  = 8
	minSide     = 5
	maxDays     = number.LastDay
	maxSide     = 3000
	maxFounders = 100_000 // of one strain
	maxEnergy   = math.MaxInt32
	extension   = ".kf"
)

// Definition returns the world, for a list of worlds.
func Definition() *engine.Definition {
	strains := params.Table{
		Name: "strains", Help: "A kind of organism", Keys: []string{"0", "1", "2", "3", "4", "5", "6", "7"}, Fields: strainFields(),
	}
	return &engine.Definition{
		Schema: params.Schema{
			World: "evolve", Base: "evolve", Params: worldParams(), Tables: []params.Table{strains}, AddFields: addFields(),
		},
		Compile: compile,
		Import:  importWorld,
	}
}

func worldParams() []params.Param {
	length := engine.Length()
	length.Max = maxDays
	return []params.Param{
		{Section: "World", Name: "WORLD_WIDTH", Min: minSide, Max: maxSide, Scope: params.Shape, Help: "Squares from west to east"},
		{Section: "World", Name: "WORLD_HEIGHT", Min: minSide, Max: maxSide, Scope: params.Shape, Help: "Squares from north to south"},
		{Section: "World", Name: "OVAL_BARRIER", Kind: params.Bool, Scope: params.Genesis, Help: "Whether an oval wall rings the world"},
		terrainParam(),
		length,
		{Section: "World", Name: "MAX_STEPS", Max: math.MaxInt64, Stops: true, Help: "Steps after which a run ends; 0 for no limit"},
	}
}

func addFields() []params.Param {
	return []params.Param{
		{Name: "program", Kind: params.Program, Extension: extension, Help: "The program of each, in place of the strain's own"},
		{Name: "energy", Min: 1, Max: maxEnergy, Help: "Energy that each brings into the world"},
	}
}

func mergeModes() []string {
	return []string{kforth.MergeRandom: "random", kforth.MergeOdd: "odd", kforth.MergeEven: "even"}
}

// strainFields has the original's Default profile as its defaults.
func strainFields() []params.Param {
	chance := func(name, usual, of string) params.Param {
		return params.Param{
			Name: name + "_chance", Max: kforth.Certain, Default: usual, Help: "Chance in 10000 that a round of mutation " + of,
		}
	}
	fields := []params.Param{
		{Name: "enabled", Kind: params.Bool, Default: "true", Scope: params.Shape, Help: "Whether the strain is in the world"},
		profileField(),
		{Name: "name", Kind: params.Text, Help: "What the window and the charts call it"},
		{
			Name: "program", Kind: params.Program, Extension: extension, Scope: params.Genesis,
			Help: "Its founders' program: KFORTH, or the path of a .kf file",
		},
		{
			Name: "population", Max: maxFounders, Default: "0", Scope: params.Genesis,
			Help: "Founders; a strain without any can still be spawned or added",
		},
		{Name: "energy", Max: maxEnergy, Default: "0", Scope: params.Genesis, Help: "Energy that the founders share"},
		{Name: "spore_energy", Max: math.MaxInt16, Default: "10", Help: "Least energy of a new spore"},
		{Name: "grow_energy", Max: maxEnergy, Default: "10", Help: "Energy that an organism must have for each cell in order to grow"},
		{Name: "grow_size", Max: maxSide * maxSide, Default: "20", Help: "Most cells of an organism; 0 for no limit"},

		{Name: "max_apply", Max: 10, Default: "10", Help: "Most rounds of mutation at a birth; 0 for no mutation"},
		chance("block", "2500", "acts on whole blocks"),
		chance("duplicate", "200", "duplicates"), chance("delete", "400", "deletes"), chance("insert", "200", "inserts"),
		chance("transpose", "200", "transposes"), chance("modify", "200", "modifies"),
		{Name: "strand_length", Min: 1, Max: 1000, Default: "4", Help: "Most slots in one mutation"},
		{Name: "max_blocks", Max: kforth.MaxBlocks, Default: "100", Help: "Unprotected blocks beyond which mutation adds none"},
		{
			Name: "merge_mode", Kind: params.List, Default: "random",
			Help: "The blocks that a child takes from the spore: random (0), odd (1) or even (2)",
		},

		{
			Name: "protected_blocks", Max: kforth.MaxBlocks, Default: "0",
			Help: "How many of the first blocks never mutate, and are entered only by traps",
		},
		{
			Name: "protected_instructions", Kind: params.List, Default: "SPAWN MAKE-BARRIER",
			Help: "Instructions that mutation never makes",
		},
	}
	for _, word := range modeWords() {
		fields = append(fields, word.param())
	}
	return fields
}
