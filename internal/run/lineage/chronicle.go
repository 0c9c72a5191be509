package lineage

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"frobworld/engine"
)

// LastDeaths is how many of the latest dead a chronicle keeps, in case the run dies out.
const LastDeaths = 100_000

// A Chronicle is a tree that also knows the causes of death, and that has something to show when nobody is left.
type Chronicle struct {
	*Tree
	wanted  Mode
	causes  []string    // what the cause of a node stands for; the first is unknown
	lastFew []engine.ID // the latest dead, each of them held, in a ring
	deaths  int
	longest int // the most bytes that the traits of a creature have taken
}

// NewChronicle carries on a tree, which may be empty, and may have kept more or less than is wanted now.
func NewChronicle(tree *Tree, wanted Mode) *Chronicle {
	if wanted == All {
		tree.mode = All
	}
	return &Chronicle{Tree: tree, wanted: wanted, causes: []string{""}}
}

// Found adds living creatures whose parents are unknown, as founders. Of the tree's
// traits they have those that a census gives under the same names, if there is one.
func (c *Chronicle) Found(living iter.Seq[engine.Creature], censusColumns []string, today int64) {
	for creature := range living {
		traits := make([]engine.Value, len(c.columns))
		for i, column := range c.columns {
			if at := slices.Index(censusColumns, column); at >= 0 {
				traits[i] = creature.Traits[at]
			} else if column == "species" {
				traits[i] = engine.Text(creature.Species)
			}
		}
		c.Born(creature.ID, [2]engine.ID{}, max(today-creature.Age, 0), traits)
		// The world may yet release holds that the tree never heard of, so these claims must not run out.
		c.nodes[creature.ID].Claims = math.MaxInt32 / 2
	}
}

// Died ends a life in a world that tells no causes.
func (c *Chronicle) Died(id engine.ID, day int64) { c.DiedOf(id, day, "") }

// DiedOf is called by [engine.ReportDeath] in place of Died.
func (c *Chronicle) DiedOf(id engine.ID, day int64, cause string) {
	n := c.nodes[id]
	if n == nil {
		return
	}
	if !slices.Contains(c.causes, cause) {
		c.causes = append(c.causes, cause)
	}
	n.cause = int32(slices.Index(c.causes, cause))
	c.longest = max(c.longest, len(n.Traits))
	c.Hold(id)
	if c.deaths < LastDeaths {
		c.lastFew = append(c.lastFew, id)
	} else {
		oldest := &c.lastFew[c.deaths%LastDeaths]
		c.Release(*oldest)
		*oldest = id
	}
	c.deaths++
	c.Tree.Died(id, day)
}

// Memory returns roughly how many bytes it would take to finish the tree now and write it.
func (c *Chronicle) Memory() int64 {
	const bytesPerCreature = 500
	return int64(len(c.nodes)) * int64(bytesPerCreature+c.longest/2)
}

// Finish returns the tree as it stands on a day.
func (c *Chronicle) Finish(day int64) *Pedigree {
	ids := slices.Collect(maps.Keys(c.nodes))
	p := &Pedigree{Day: day, Scope: Everyone, columns: c.columns, creatures: make([]creature, len(ids))}
	for i, id := range ids {
		n := c.nodes[id]
		p.creatures[i] = creature{id: id, born: n.Born, end: n.Died, alive: n.Died < 0, cause: c.causes[n.cause], traits: n.Traits}
		if n.Died < 0 {
			p.creatures[i].end = day
		}
	}
	slices.SortFunc(p.creatures, func(a, b creature) int { return cmp.Or(cmp.Compare(a.born, b.born), cmp.Compare(a.id, b.id)) })
	c.linkParents(p.creatures)
	switch {
	case c.wanted == Living && p.Living() > 0:
		p.Scope = Ancestors
		return p.ancestorsOfLiving(2)
	case c.mode == Living && c.deaths > LastDeaths:
		p.Scope = LastToDie
	}
	return p
}

// linkParents leaves out any parent that the tree does not have, such as one that died before a world was saved.
func (c *Chronicle) linkParents(creatures []creature) {
	earlier := make(map[engine.ID]int, len(creatures))
	for i := range creatures {
		child := &creatures[i]
		child.parents = [2]int{nobody, nobody}
		known := 0
		for _, id := range c.nodes[child.id].Parents {
			if parent, ok := earlier[id]; ok {
				child.parents[known] = parent
				known++
			}
		}
		earlier[child.id] = i
	}
}
