package frobworld

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/params"
)

// laws are a preset in the form that the turns use: numbers and lookup tables.
// They never change, and all the worlds of a model share their tables.
type laws struct {
	numbers
	species                               []species
	birthMass, birthPercent, updatePeriod byteTable
	moveWeight                            byteTable
	frobTax, grassTax, grassBackoff       []int32           // by period
	seedbeds                              [256]directionSet // by neighbourhood
	heaviestBirth                         int64             // the greatest birth mass, at which a frob is drawn at full size
}

type numbers struct {
	grid                              engine.Grid
	days                              int64
	initFrobs, initGrasses, initRocks int
	founders                          int // initFrobs, and those of every species

	grassGenesisMass, grassBirthMass int64
	grassSplitMass                   int64 // the least mass at which a grass tries to split
	grassBirthPercent                int64
	grassCrowdLimit                  int
	grassPeriod                      int32

	frobGenesisMass          int64
	rockPenalty, hitPenalty  int64
	mutationOdds             int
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
		rockPenalty:     p.Int("ROCK_BUMP_PENALTY"),
		hitPenalty:      p.Int("FROB_HIT_PENALTY"),
		mutationOdds:    int(p.Int("DNA_MUTATION_ODDS_PER_BYTE")),
		uncapped:        p.Bool("EATING_IS_UNCAPPED"),
		birthNeedsMeal:  p.Bool("BIRTH_NEEDS_MEAL"),
	}
	if p.Bool("GRASS_SPLITS_AT_BIRTH_MASS") {
		n.grassSplitMass = n.grassBirthMass
	}
	return n
}

func (n *numbers) interior() int { return (n.grid.Width - 2) * (n.grid.Height - 2) }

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

// A tabulator evaluates rules over every input that can occur, which finds each
// bad result before day 0. It stops at the first.
type tabulator struct {
	preset *params.Preset
	tables []engine.RuleTable
	err    error
}

func (l *laws) tabulate(p *params.Preset) ([]engine.RuleTable, error) {
	l.seedbeds = seedbeds(l.grassCrowdLimit)
	t := tabulator{preset: p}
	l.birthMass = t.byByte("birth_mass")
	l.heaviestBirth = int64(slices.Max(l.birthMass.results[:]))
	l.birthPercent = t.byByte("birth_percent")
	l.updatePeriod = t.byByte("update_period")
	l.moveWeight = t.byByte("move_weight")
	l.frobTax = t.byPeriod("frob_tax", l.updatePeriod.distinct(), "update_period")
	grassPeriods := t.backoffChain(int64(l.grassPeriod))
	l.grassTax = t.byPeriod("grass_tax", grassPeriods, "GRASS_UPDATE_PERIOD", "grass_backoff")
	l.grassBackoff = t.byPeriod("grass_backoff", grassPeriods, "GRASS_UPDATE_PERIOD")
	return t.tables, t.err
}

// evaluate blames a failure on the rule, or on the settings that gave its inputs.
func (t *tabulator) evaluate(name string, inputs []int64, sources ...string) []int64 {
	if t.err != nil {
		return nil
	}
	rule := t.preset.Rule(name)
	results, err := rule.Table(inputs)
	if err != nil {
		t.err = t.preset.Blame(err, append([]string{name}, sources...)...)
	}
	t.tables = append(t.tables, engine.RuleTable{Rule: name, Input: rule.InputName(0), Inputs: inputs, Results: results})
	return results
}

func (t *tabulator) byByte(name string) (table byteTable) {
	bytes := make([]int64, len(table.results))
	for i := range bytes {
		bytes[i] = int64(i)
	}
	table.index, _ = t.preset.Rule(name).Element(0)
	for i, result := range t.evaluate(name, bytes) {
		table.results[i] = int32(result)
	}
	return table
}

func (t *tabulator) byPeriod(name string, periods []int64, sources ...string) []int32 {
	table := make([]int32, slices.Max(periods)+1)
	for i, result := range t.evaluate(name, periods, sources...) {
		table[periods[i]] = int32(result)
	}
	return table
}

// backoffChain returns every period that a grass can come to have. It ends at
// one for which the rule fails, and leaves that for byPeriod to report.
func (t *tabulator) backoffChain(period int64) []int64 {
	var chain []int64
	rule := t.preset.Rule("grass_backoff")
	seen := map[int64]bool{}
	for err := error(nil); err == nil && !seen[period]; period, err = rule.Eval(period) {
		chain = append(chain, period)
		seen[period] = true
	}
	slices.Sort(chain)
	return chain
}

// distinct returns the table's results in rising order, each once.
func (t *byteTable) distinct() []int64 {
	results := make([]int64, len(t.results))
	for i, result := range t.results {
		results[i] = int64(result)
	}
	slices.Sort(results)
	return slices.Compact(results)
}

// longestPeriod is the furthest ahead that a turn is ever scheduled.
func (l *laws) longestPeriod() int { return max(len(l.frobTax), len(l.grassTax)) - 1 }

// fingerprint covers all that a turn can read.
func (l *laws) fingerprint() string {
	hash := sha256.New()
	hash.Write(fmt.Append(nil, l.numbers))
	for _, t := range []*byteTable{&l.birthMass, &l.birthPercent, &l.updatePeriod, &l.moveWeight} {
		_ = binary.Write(hash, binary.LittleEndian, append(t.results[:], int32(t.index))) // a hash takes any write
	}
	for _, t := range [][]int32{l.frobTax, l.grassTax, l.grassBackoff} {
		_ = binary.Write(hash, binary.LittleEndian, append(t, math.MaxInt32))
	}
	for _, s := range l.species {
		hash.Write(fmt.Append(nil, s.name, s.count, s.fixed, s.isFixed, len(s.genomes)))
		for i := range s.genomes {
			hash.Write(s.genomes[i][:])
		}
	}
	return string(hash.Sum(nil))
}
