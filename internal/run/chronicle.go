package run

import (
	"iter"
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/family"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/problem"
)

// KeepChronicle has the world report to a chronicle alone, so the run must not be saved or restored afterwards.
// A run that was not loaded starts again. One that was carries on its stored lineage, and if it has none, its living are the founders.
func (r *Run) KeepChronicle(mode lineage.Mode, loaded bool) (*lineage.Chronicle, error) {
	breeder, ok := engine.As[engine.Breeder](r.World)
	if !ok {
		const message = "the world %s does not report births and deaths, so it has no family tree; to have one it must be an engine.Breeder"
		return nil, problem.Errorf("", message, r.Model.Preset.Schema.World)
	}
	tree := lineage.NewTree(mode, breeder.LineageColumns())
	if loaded && r.Tree != nil {
		tree = r.Tree
	}
	chronicle := lineage.NewChronicle(tree, mode)
	breeder.Register(chronicle)
	if !loaded {
		return chronicle, r.Restart()
	}
	if r.Tree == nil {
		living, columns := r.living()
		chronicle.Found(living, columns, r.Status.Day)
	}
	return chronicle, nil
}

// living returns the world's census and its columns. In a world that takes none, the creatures have only their ids.
func (r *Run) living() (iter.Seq[engine.Creature], []string) {
	if taker, ok := engine.As[engine.CensusTaker](r.World); ok {
		return taker.Census(), taker.CensusColumns()
	}
	var creatures []engine.Creature
	for _, id := range family.Living(r.Model, r.World) {
		creatures = append(creatures, engine.Creature{ID: id})
	}
	return slices.Values(creatures), nil
}
