package worldtest_test

import (
	"testing"

	"frobworld/engine"
	"frobworld/engine/frobworld"
	"frobworld/internal/testkit"
	"frobworld/params"
)

// A lazyEditor takes no notice of a set.
type lazyEditor struct{ engine.Editor }

func (lazyEditor) Adopt(engine.World) {}

func TestAnAdoptThatDoesNothingIsNamed(t *testing.T) {
	drought := testkit.Load(t, "course", "MAX_SIMULATION_LENGTH=100", "intervention.dry.day=20", "intervention.dry.set.GRASS_MASS_TAX_MILLS=0")
	lazy := *frobworld.Definition()
	lazy.Compile = func(preset *params.Preset) (*engine.Model, error) {
		model, err := frobworld.Definition().Compile(preset)
		if err == nil {
			model.Editor = lazyEditor{model.Editor}
		}
		return model, err
	}
	model, err := lazy.Build(drought.Preset)
	if err != nil {
		t.Fatal(err)
	}
	checkFaults(t, func(string) *engine.Model { return model }, map[string]string{"ignores a set": "Adopt must give the world every value"})
}
