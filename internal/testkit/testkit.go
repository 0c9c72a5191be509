// Package testkit has the checks that every world must pass.
package testkit

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/presets"
)

// Thorough reports whether to run the slow cases too, as CI does.
func Thorough() bool { return os.Getenv("FROB_CI") != "" }

// Load builds a model or fails the test.
func Load(t testing.TB, preset string, overrides ...string) *engine.Model {
	t.Helper()
	model, err := presets.Load(preset, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// Run returns a new world of the model, run up to the given day or its end.
func Run(model *engine.Model, seed, day int64) engine.World {
	world := model.New()
	world.Reset(seed)
	world.Advance(day, math.MaxInt)
	return world
}

// Row returns a world's row as text, by column.
func Row(model *engine.Model, world engine.World, seed int64) map[string]string {
	row := map[string]string{}
	values := experiment.AppendRow(nil, world, 0, seed)
	for i, column := range experiment.Columns(model) {
		row[column] = values[i].String()
	}
	return row
}

// Contract checks what engine.World promises: that the description fits the
// world, and that no way of stepping, watching, saving or reusing a world
// changes a run. It calls invariants, if not nil, at every stop.
func Contract(t *testing.T, model *engine.Model, seed int64, invariants func(engine.World) error) {
	t.Helper()
	plain := Run(model, seed, model.Days)
	if status := plain.Advance(0, 0); !status.Ended() || status != plain.Advance(math.MaxInt64, 1000) {
		t.Fatalf("the run does not stay ended: %+v", status)
	}

	world, spare := Run(model, seed+1, model.Days/3), Run(model, seed+2, 3)
	world.Reset(seed)
	chance := rand.New(rand.NewPCG(uint64(seed), 0))
	for status := world.Advance(0, 0); !status.Ended(); {
		until := status.Day + 1 + chance.Int64N(1+model.Days/10)
		if status = world.Advance(until, 1+chance.IntN(1<<chance.IntN(17))); status.Day > until {
			t.Fatalf("asked for day %d, it ran to %d", until, status.Day)
		}
		watch(t, model, world, chance)
		if invariants != nil {
			if err := invariants(world); err != nil {
				t.Fatalf("day %d: %v", status.Day, err)
			}
		}
		state := world.Save(nil)
		if err := spare.Load(state); err != nil || !bytes.Equal(spare.Save(nil), state) || spare.Advance(0, 0) != status {
			t.Fatalf("day %d: the state did not survive a save and a load: %v", status.Day, err)
		}
		world, spare = spare, world
	}
	if !bytes.Equal(world.Save(nil), plain.Save(nil)) || !slices.Equal(world.Metrics(nil), plain.Metrics(nil)) {
		t.Errorf("stopping, watching and reloading changed the run:\n%v\n%v", world.Metrics(nil), plain.Metrics(nil))
	}
	checkLineage(t, model, seed, plain)
	checkDamage(t, model, Run(model, seed, 20).Save(nil), chance)
}

// watch does all that a window would.
func watch(t *testing.T, model *engine.Model, world engine.World, chance *rand.Rand) {
	t.Helper()
	if got := len(world.Metrics(nil)); got != len(model.Metrics) {
		t.Fatalf("%d values for %d metrics", got, len(model.Metrics))
	}
	trait := chance.IntN(max(len(model.Traits), 1))
	things := world.View(engine.Sight{Area: model.Grid.Bounds(), Trait: trait}, nil)
	area := image.Rect(chance.IntN(model.Grid.Width), chance.IntN(model.Grid.Height), model.Grid.Width/2, model.Grid.Height/2)
	within := slices.DeleteFunc(slices.Clone(things), func(thing engine.Thing) bool { return !image.Pt(int(thing.X), int(thing.Y)).In(area) })
	if !slices.Equal(world.View(engine.Sight{Area: area, Trait: trait}, nil), within) {
		t.Fatalf("the view of %v is not that part of the whole", area)
	}
	seen := map[engine.ID]bool{0: true}
	for _, thing := range things {
		if seen[thing.ID] || int(thing.Group) >= len(model.Groups) {
			t.Fatalf("%+v has a repeated id or an unknown group", thing)
		}
		seen[thing.ID] = true
	}
	for range min(len(things), 5) {
		thing := things[chance.IntN(len(things))]
		if details, ok := world.Inspect(thing.ID); !ok || details.X != int(thing.X) || details.Y != int(thing.Y) || details.Title == "" {
			t.Fatalf("inspecting %+v gave %+v", thing, details)
		}
	}
	if details, ok := world.Inspect(1 << 50); ok {
		t.Fatalf("inspecting nothing gave %+v", details)
	}
}

// checkDamage requires a cut state to be refused, and a garbled one to be
// refused or else to run without a crash.
func checkDamage(t *testing.T, model *engine.Model, state []byte, chance *rand.Rand) {
	t.Helper()
	world := model.New()
	for range 50 {
		if cut := chance.IntN(len(state)); world.Load(state[:cut]) == nil {
			t.Fatalf("it loaded the first %d of %d bytes", cut, len(state))
		}
		garbled := slices.Clone(state)
		garbled[chance.IntN(len(state))] ^= 1 << chance.IntN(8)
		if world.Load(garbled) == nil {
			world.Advance(model.Days, 2000)
			world.Metrics(nil)
		}
	}
}
