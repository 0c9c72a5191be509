package worldtest

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"frobworld/engine"
)

// A registry checks what a world reports of its births and deaths.
type registry struct {
	columns int
	claims  map[engine.ID]int // one for a life, and one for each hold
	alive   map[engine.ID]bool
	parents map[engine.ID][2]engine.ID
	err     error // the first fault
}

func (r *registry) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *registry) Born(id engine.ID, parents [2]engine.ID, _ int64, traits []engine.Value) {
	if _, known := r.claims[id]; known {
		r.fail("an id must be born only once in a run, but %d was born again", id)
	}
	if len(traits) != r.columns {
		r.fail("a birth must have a trait for each of the %d LineageColumns, but that of %d has %d", r.columns, id, len(traits))
	}
	for _, parent := range parents {
		if parent != 0 && r.claims[parent] == 0 {
			r.fail("a parent must be alive or held, but %d, a parent of %d, is neither", parent, id)
		}
	}
	r.claims[id] = 1
	r.alive[id] = true
	r.parents[id] = parents
}

func (r *registry) Died(id engine.ID, _ int64) {
	if !r.alive[id] {
		r.fail("only the living may die, but %d was never born or has died already", id)
	}
	delete(r.alive, id)
	r.claims[id]--
}

func (r *registry) Hold(id engine.ID) {
	if r.claims[id] == 0 {
		r.fail("only what is alive or held may be held, but %d is neither", id)
	}
	r.claims[id]++
}

func (r *registry) Release(id engine.ID) {
	holds := r.claims[id]
	if r.alive[id] {
		holds--
	}
	if holds == 0 {
		r.fail("each Release must undo a Hold, but %d is not held", id)
	}
	r.claims[id]--
}

func (t *trial) checkLineage() error {
	world := t.model.New()
	breeder, ok := engine.As[engine.Breeder](world)
	if !ok {
		return nil
	}
	r := &registry{
		columns: len(breeder.LineageColumns()),
		claims:  map[engine.ID]int{},
		alive:   map[engine.ID]bool{},
		parents: map[engine.ID][2]engine.ID{},
	}
	breeder.Register(r)
	world.Reset(t.seed)
	world.Advance(t.model.Days, math.MaxInt)
	if r.err != nil {
		return r.err
	}
	if !t.endsAsPlain(world) {
		return errors.New("keeping a lineage must not change a run, but it ended in another state")
	}
	for _, id := range slices.Sorted(maps.Keys(r.alive)) {
		if !exists(world, id) {
			return fmt.Errorf("every death must be reported, but %d is gone without a call to Died", id)
		}
	}
	return r.checkCensus(world)
}

func (t *trial) checkExports() error {
	if len(t.model.Exports) == 0 {
		return nil
	}
	world := run(t.model, t.seed, 0)
	exporter, ok := engine.As[engine.Exporter](world)
	if !ok {
		return errors.New("a world whose model lists Exports must be an engine.Exporter, but this one is not")
	}
	var finishes []func()
	for _, export := range t.model.Exports {
		finishes = append(finishes, exporter.Export(export.Name, func([]byte) {}))
	}
	world.Advance(t.model.Days, math.MaxInt)
	for _, finish := range finishes {
		finish()
	}
	if !t.endsAsPlain(world) {
		return errors.New("an export must not change a run, but it ended in another state")
	}
	return nil
}
