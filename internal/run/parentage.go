package run

import (
	"maps"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/run/lineage"
	"frobworld/internal/snapshot"
)

// A parentage is an [engine.Registry] that holds the parents of the living, as far
// as they are known. It forgets the dead, so it does not grow with the length of a run.
type parentage map[engine.ID][2]engine.ID

func (p parentage) Born(id engine.ID, parents [2]engine.ID, _ int64, _ []engine.Value) {
	p[id] = parents
}
func (p parentage) Died(id engine.ID, _ int64) { delete(p, id) }
func (p parentage) Hold(engine.ID)             {}
func (p parentage) Release(engine.ID)          {}

// addFounders enters the creatures of a run that has not had its first turn.
func (p parentage) addFounders(taker engine.CensusTaker) {
	for creature := range taker.Census() {
		p[creature.ID] = [2]engine.ID{}
	}
}

// of returns a creature's parents. For one that was born before its run was saved, only
// the world itself, a family tree, or a census that was saved too can tell. The tree may be nil.
func (p parentage) of(creature *engine.Creature, tree *lineage.Tree) (parents [2]engine.ID, known bool) {
	if creature.KnowsParents {
		return creature.Parents, true
	}
	parents, known = p[creature.ID]
	if !known && tree != nil {
		return tree.Parents(creature.ID)
	}
	return parents, known
}

// cells returns a creature's two parents as a lineage has them: 0 stands for
// none, and one that is both is named once. Where they are not known, both are empty.
func (p parentage) cells(creature *engine.Creature, tree *lineage.Tree) (first, second engine.Value) {
	parents, known := p.of(creature, tree)
	if !known {
		return engine.Value{}, engine.Value{}
	}
	if parents[1] == parents[0] {
		parents[1] = 0
	}
	return idValue(parents[0]), idValue(parents[1])
}

func idValue(id engine.ID) engine.Value { return engine.Int(int64(id)) }

func (p parentage) save(out *snapshot.Writer) {
	out.Int(int64(len(p)))
	for _, id := range slices.Sorted(maps.Keys(p)) {
		out.Int(int64(id), int64(p[id][0]), int64(p[id][1]))
	}
}

func (p parentage) load(in *snapshot.Reader) {
	id := func() engine.ID { return engine.ID(in.Int("id", math.MinInt64, math.MaxInt64)) }
	for n := in.Len("creatures", math.MaxInt32); n > 0 && in.Err() == nil; n-- {
		child := id()
		p[child] = [2]engine.ID{id(), id()}
	}
}
