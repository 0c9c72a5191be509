// Package testkit loads and runs the built-in presets for tests.
package testkit

import (
	"math"
	"os"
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
