package frobworld

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"frobworld/engine"
	"frobworld/params"
)

// laws are a preset in the form that the turns use: numbers and lookup tables.
// They never change, and all the worlds of a model share their tables.
type laws struct {
	numbers
	turnRules
	preset                                *params.Preset // to say where a rule that fails was written
	species                               []species
	birthMass, birthPercent, updatePeriod byteTable
	seedbeds                              [256]directionSet // by neighbourhood
	heaviestBirth                         int64             // the greatest birth mass, at which a frob is drawn at full size
	longestPeriod                         int               // of those that the load can foresee

	sights sightTable // for some dynamic forms of move_weight

	// These tables are empty where the rule is dynamic.
	moveWeights                                   byteTable
	frobTaxes, checkedGrassTaxes, checkedBackoffs periodTable
}

type numbers struct {
	grid                              engine.Grid
	wraps                             bool
	days                              int64
	initFrobs, initGrasses, initRocks int
	founders                          int // initFrobs, and those of every species

	grassGenesisMass, grassBirthMass int64
	grassSplitMass                   int64 // the least mass at which a grass tries to split
	grassBirthPercent                int64
	grassCrowdLimit                  int
	grassPeriod                      int32

	frobGenesisMass          int64
	uncapped, birthNeedsMeal bool
}

// A byteTable is a rule whose input is one byte.
type byteTable struct {
	index   int // which byte of the dna, for a birth rule
	results [256]int32
}

func (t *byteTable) of(dna *genome) int32 { return t.results[dna[t.index]] }

func readNumbers(p *params.Preset) numbers {
	n := numbers{
		grid:        engine.Grid{Width: int(p.Int("WORLD_WIDTH")), Height: int(p.Int("WORLD_HEIGHT"))},
		wraps:       p.Bool("params.WORLD_WRAPS"),
		days:        p.Int("MAX_SIMULATION_LENGTH"),
		initFrobs:   int(p.Int("INIT_FROBS")),
		initGrasses: int(p.Int("INIT_GRASSES")),
		initRocks:   int(p.Int("INIT_ROCKS")),

		grassGenesisMass:  p.Int("GRASS_GENESIS_MASS"),
		grassBirthMass:    p.Int("GRASS_BIRTH_MASS"),
		grassSplitMass:    p.Int("GRASS_BIRTH_MASS") + 1,
		grassBirthPercent: p.Int("GRASS_BIRTH_PERCENT"),
		grassCrowdLimit:   int(p.Int("GRASS_CROWD_LIMIT")),
		grassPeriod:       int32(p.Int("GRASS_UPDATE_PERIOD")),

		frobGenesisMass: p.Int("FROB_GENESIS_MASS"),
		uncapped:        p.Bool("EATING_IS_UNCAPPED"),
		birthNeedsMeal:  p.Bool("BIRTH_NEEDS_MEAL"),
	}
	if p.Bool("GRASS_SPLITS_AT_BIRTH_MASS") {
		n.grassSplitMass = n.grassBirthMass
	}
	return n
}

// inside returns the cells that can change: all but the frame of rocks, which a torus lacks.
func (n *numbers) inside() image.Rectangle {
	if n.wraps {
		return n.grid.Bounds()
	}
	return n.grid.Bounds().Inset(1)
}

func (n *numbers) interior() int { return n.inside().Dx() * n.inside().Dy() }

func (n *numbers) checkSize(p *params.Preset) error {
	width, height := n.grid.Width, n.grid.Height
	if n.grid.Cells() > maxCells {
		err := fmt.Errorf("a world of %d x %d is over the limit of 25 million cells; lower WORLD_WIDTH or WORLD_HEIGHT", width, height)
		return p.Blame(err, "WORLD_WIDTH", "WORLD_HEIGHT")
	}
	if founders := n.initRocks + n.initGrasses + n.founders; founders > n.interior() {
		err := fmt.Errorf("%d rocks, %d grasses and %d frobs do not fit in the %d cells inside a %d x %d world; "+
			"lower INIT_ROCKS, INIT_GRASSES or INIT_FROBS, or enlarge the world", n.initRocks, n.initGrasses, n.founders,
			n.interior(), width, height)
		names := []string{"INIT_FROBS", "INIT_GRASSES", "INIT_ROCKS", "WORLD_WIDTH", "WORLD_HEIGHT"}
		for _, key := range p.Keys("species") {
			names = append(names, "species."+key+".count", "species."+key+".founders")
		}
		return p.Blame(err, names...)
	}
	return nil
}

// fingerprint covers all that a turn can read.
func (l *laws) fingerprint() string {
	hash := sha256.New()
	hash.Write(fmt.Append(nil, l.numbers))
	for _, t := range []*byteTable{&l.birthMass, &l.birthPercent, &l.updatePeriod, &l.moveWeights} {
		_ = binary.Write(hash, binary.LittleEndian, append(t.results[:], int32(t.index))) // a hash takes any write
	}
	for _, t := range []periodTable{l.frobTaxes, l.checkedGrassTaxes, l.checkedBackoffs} {
		_ = binary.Write(hash, binary.LittleEndian, slices.Concat([]int32{int32(len(t))}, t))
	}
	l.turnRules.fingerprint(hash, l.preset)
	for _, s := range l.species {
		hash.Write(fmt.Append(nil, s.name, s.count, s.fixed, s.isFixed, len(s.genomes)))
		for i := range s.genomes {
			hash.Write(s.genomes[i][:])
		}
	}
	return string(hash.Sum(nil))
}
