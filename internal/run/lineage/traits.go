package lineage

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/draw/family"
)

// A Trait is something by which the picture of a pedigree can be coloured.
type Trait struct {
	engine.Trait
	Column string // of the lineage, if it is one of those

	// values gives the trait of each creature as text, which is empty where it is unknown.
	values func(p *Pedigree) []string
}

// CauseOfDeath is the label of the trait that tells how each creature ended.
const CauseOfDeath = "cause of death"

// Traits lists what a tree with some columns knows of its creatures: the world's own traits
// that it has from their births, its other columns, and what follows from any tree.
func Traits(model *engine.Model, columns []string) []Trait {
	var traits []Trait
	taken := make([]bool, len(columns))
	add := func(trait engine.Trait, column int) {
		values := func(p *Pedigree) []string { return p.column(column, trait.Levels) }
		traits = append(traits, Trait{Trait: trait, Column: columns[column], values: values})
		taken[column] = true
	}
	for _, trait := range model.Traits {
		// A column is named for its trait, or for what that counts.
		column := slices.Index(columns, strings.ReplaceAll(trait.Label, " ", "_"))
		if column < 0 {
			column = slices.Index(columns, trait.Unit)
		}
		if column >= 0 && !taken[column] {
			add(trait, column)
		}
	}
	for column, name := range columns {
		if !taken[column] {
			add(engine.Trait{Label: strings.ReplaceAll(name, "_", " ")}, column)
		}
	}
	return append(traits,
		Trait{Trait: engine.Trait{Label: "age", Unit: "days lived"}, values: (*Pedigree).ages},
		Trait{Trait: engine.Trait{Label: "family"}, values: (*Pedigree).families},
		Trait{Trait: engine.Trait{Label: CauseOfDeath}, values: func(p *Pedigree) []string { return p.fates(model) }},
	)
}

// column returns one cell of each creature's traits. If the trait has levels, a number stands for one of those.
func (p *Pedigree) column(column int, levels []string) []string {
	values := make([]string, len(p.creatures))
	line := bufio.NewReader(nil)
	for i, c := range p.creatures {
		line.Reset(strings.NewReader(c.traits))
		cells, err := csv.NewReader(line).Read()
		if err != nil || column >= len(cells) {
			continue
		}
		values[i] = strings.Clone(cells[column])
		if levels == nil {
			continue
		}
		level, err := strconv.Atoi(values[i])
		if err == nil && level >= 0 && level < len(levels) && !slices.Contains(levels, values[i]) {
			values[i] = levels[level]
		}
	}
	return values
}

func (p *Pedigree) ages() []string {
	ages := make([]string, len(p.creatures))
	for i, c := range p.creatures {
		ages[i] = strconv.FormatInt(c.end-c.born, 10)
	}
	return ages
}

func (p *Pedigree) families() []string {
	families := make([]string, len(p.creatures))
	for i, c := range p.creatures {
		if c.parents[0] == nobody {
			families[i] = fmt.Sprint("founder ", c.id)
		} else {
			families[i] = families[c.parents[0]]
		}
	}
	return families
}

func (p *Pedigree) fates(model *engine.Model) []string {
	phrases := map[string]string{}
	for _, population := range model.Populations {
		for _, cause := range population.Deaths {
			phrases[cause.Metric] = cause.Phrase
		}
	}
	fates := make([]string, len(p.creatures))
	for i, c := range p.creatures {
		switch {
		case c.alive:
			fates[i] = "still alive"
		case phrases[c.cause] != "":
			fates[i] = phrases[c.cause]
		default:
			fates[i] = c.cause
		}
	}
	return fates
}

// FirstVarying returns the first of the traits in which the creatures differ, or else the first of all.
func (p *Pedigree) FirstVarying(traits []Trait) Trait {
	for _, trait := range traits {
		if trait.Column == "" {
			continue
		}
		known := slices.DeleteFunc(trait.values(p), func(value string) bool { return value == "" })
		if len(slices.Compact(known)) > 1 {
			return trait
		}
	}
	return traits[0]
}

// Members returns the creatures ready to be drawn, in the order of their births.
func (p *Pedigree) Members(trait Trait) []family.Member {
	members := make([]family.Member, p.Len())
	for i, value := range trait.values(p) {
		c := &p.creatures[i]
		members[i] = family.Member{Parent: c.parents[0], Born: c.born, End: c.end, Alive: c.alive, Value: value}
	}
	return members
}
