package lineage

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"frobworld/engine"
	"frobworld/internal/text/table"
)

// A Pedigree is a finished family tree.
type Pedigree struct {
	Day   int64 // on which it ends
	Scope Scope

	columns   []string
	creatures []creature // in the order of their births, so that parents come first
}

// Scope is whom a pedigree has.
type Scope int

// The scopes.
const (
	Ancestors Scope = iota // the living and their ancestors
	Everyone
	LastToDie // the last [LastDeaths] of a run that died out, and their ancestors
)

type creature struct {
	id        engine.ID
	parents   [2]int // among the creatures, or nobody
	born, end int64  // the end of the living is the pedigree's day
	alive     bool
	cause     string // of its death; empty if that is unknown
	traits    string // as the end of a row of CSV
}

const nobody = -1

// Len returns how many creatures it has.
func (p *Pedigree) Len() int { return len(p.creatures) }

// Living returns how many of them are alive.
func (p *Pedigree) Living() (count int) {
	for i := range p.creatures {
		if p.creatures[i].alive {
			count++
		}
	}
	return count
}

// HasSecondParents reports whether anybody has two parents.
func (p *Pedigree) HasSecondParents() bool {
	return slices.ContainsFunc(p.creatures, func(c creature) bool { return c.parents[1] != nobody })
}

// ByFirstParents leaves out the ancestors to whom the living are linked only through a second parent.
func (p *Pedigree) ByFirstParents() *Pedigree {
	if p.Scope != Ancestors {
		return p
	}
	return p.ancestorsOfLiving(1)
}

// ancestorsOfLiving follows the first parent of each creature, or the first two.
func (p *Pedigree) ancestorsOfLiving(parents int) *Pedigree {
	kept := make([]bool, len(p.creatures))
	for i, c := range slices.Backward(p.creatures) {
		kept[i] = kept[i] || c.alive
		for _, parent := range c.parents[:parents] {
			if kept[i] && parent != nobody {
				kept[parent] = true
			}
		}
	}
	pruned := &Pedigree{Day: p.Day, Scope: p.Scope, columns: p.columns}
	moved := slices.Repeat([]int{nobody}, len(p.creatures))
	for i, c := range p.creatures {
		if !kept[i] {
			continue
		}
		for which, parent := range c.parents {
			if parent != nobody {
				c.parents[which] = moved[parent]
			}
		}
		moved[i] = len(pruned.creatures)
		pruned.creatures = append(pruned.creatures, c)
	}
	return pruned
}

// WriteCSV writes the phylogeny format of the ALife Data Standards. The destruction_time
// of the living is inf, since that is how the standard's own library finds them.
func (p *Pedigree) WriteCSV(w io.Writer) error {
	out := table.NewWriter(w)
	header := append([]string{"id", "ancestor_list", "origin_time", "destruction_time", "cause_of_death"}, p.columns...)
	_ = out.Write(table.NewEncoder(table.CSV, header).Header()) // Flush reports any failure
	causes := table.NewEncoder(table.CSV, []string{"cause_of_death"})
	var row []byte
	for _, c := range p.creatures {
		var n node
		for which, parent := range c.parents {
			if parent != nobody {
				n.Parents[which] = p.creatures[parent].id
			}
		}
		died := "inf"
		if !c.alive {
			died = strconv.FormatInt(c.end, 10)
		}
		row = fmt.Appendf(row[:0], "%d,%s,%d,%s,", c.id, n.ancestors(), c.born, died)
		row = causes.Append(row, []engine.Value{engine.Text(c.cause)})
		if len(p.columns) > 0 {
			row[len(row)-1] = ',' // in place of the end of the line
			row = append(row, c.traits...)
		}
		_ = out.Write(row)
	}
	return out.Flush()
}
