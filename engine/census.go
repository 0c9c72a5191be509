package engine

import "iter"

// A CensusTaker is a world that can list its living creatures: those that the
// model's Populations count, under the ids that a [Breeder] reports.
type CensusTaker interface {
	// CensusColumns names the values in Creature.Traits. Interventions do not change them.
	CensusColumns() []string
	// Census yields each living creature once, by rising id. It does not change
	// the run, and the world must not be changed until it is done.
	Census() iter.Seq[Creature]
}

// A Creature is one entry of a census.
type Creature struct {
	ID      ID
	X, Y    int
	Age     int64 // It is counted in days.
	Species string

	// A world need not remember parents, since a [Registry] can. If it does know
	// them, they are as Registry.Born was told.
	Parents      [2]ID
	KnowsParents bool

	Traits []Value // There is one for each of the CensusColumns. The next creature may overwrite them.
}

func (w *scheduledWorld) CensusColumns() []string {
	if taker, ok := w.World.(CensusTaker); ok {
		return taker.CensusColumns()
	}
	return nil
}

func (w *scheduledWorld) Census() iter.Seq[Creature] {
	if taker, ok := w.World.(CensusTaker); ok {
		return taker.Census()
	}
	return func(func(Creature) bool) {}
}
