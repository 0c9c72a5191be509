package testkit

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"frobworld/engine"
)

// A register checks what a world reports of its births and deaths.
type register struct {
	t       *testing.T
	columns int
	claims  map[engine.ID]int // a life, and each hold
	alive   map[engine.ID]bool
}

func (r *register) Born(id engine.ID, parents [2]engine.ID, _ int64, traits []engine.Value) {
	_, known := r.claims[id]
	if known || len(traits) != r.columns || slices.ContainsFunc(parents[:], func(p engine.ID) bool { return p != 0 && r.claims[p] == 0 }) {
		r.t.Fatalf("%d is born of %v with %v", id, parents, traits)
	}
	r.claims[id], r.alive[id] = 1, true
}

func (r *register) Died(id engine.ID, _ int64) {
	if !r.alive[id] {
		r.t.Fatalf("%d dies without being alive", id)
	}
	delete(r.alive, id)
	r.Release(id)
}

func (r *register) Hold(id engine.ID) { r.change(id, 1) }

func (r *register) Release(id engine.ID) { r.change(id, -1) }

func (r *register) change(id engine.ID, by int) {
	if r.claims[id] == 0 {
		r.t.Fatalf("%d is held or released after it has been let go", id)
	}
	r.claims[id] += by
}

// checkLineage also runs every export, since neither may change the run.
func checkLineage(t *testing.T, model *engine.Model, seed int64, plain engine.World) {
	t.Helper()
	world, r := model.New(), &register{t: t, claims: map[engine.ID]int{}, alive: map[engine.ID]bool{}}
	if breeder, ok := world.(engine.Breeder); ok {
		r.columns = len(breeder.LineageColumns())
		breeder.Register(r)
	}
	world.Reset(seed)
	for _, export := range model.Exports {
		defer world.(engine.Exporter).Export(export.Name, func([]byte) {})()
	}
	if world.Advance(model.Days, math.MaxInt); !bytes.Equal(world.Save(nil), plain.Save(nil)) {
		t.Error("keeping a lineage or an export changed the run")
	}
	for id := range r.alive {
		if _, ok := world.Inspect(id); !ok {
			t.Fatalf("the death of %d was never reported", id)
		}
	}
}
