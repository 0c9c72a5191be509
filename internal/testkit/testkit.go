// Package testkit loads and runs the built-in presets for tests.
package testkit

import (
	"math"
	"os"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/presets"
)

// Thorough reports whether to run the slow cases too, as CI does.
func Thorough() bool { return os.Getenv("FROB_CI") != "" }

// Slow skips a test that only a thorough run has time for.
func Slow(t testing.TB) {
	t.Helper()
	if !Thorough() {
		t.Skip("this is slow; set FROB_CI=1 to run it")
	}
}

// Size chooses how much a test does: a little as a rule, and more in a thorough run.
func Size[T any](quick, thorough T) T {
	if Thorough() {
		return thorough
	}
	return quick
}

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

// Values returns the row of a world that has finished the given run.
func Values(model *engine.Model, world engine.World, index, seed int64) []engine.Value {
	finished := run.Run{Model: model, World: world, Index: index, Seed: seed, Status: world.Advance(0, 0)}
	values, err := finished.Row(nil)
	if err != nil {
		panic(err)
	}
	return values
}

// Row returns a world's row as text, by column.
func Row(model *engine.Model, world engine.World, seed int64) map[string]string {
	row := map[string]string{}
	values := Values(model, world, 0, seed)
	for i, column := range run.Columns(model) {
		row[column] = values[i].String()
	}
	return row
}

// FivePercent returns the highest rate that so many trials may show if the true one is 5%: two standard errors more.
func FivePercent(trials int) float64 { return 0.05 + 2*math.Sqrt(0.05*0.95/float64(trials)) }
