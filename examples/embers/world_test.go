package main

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/worldtest"
	"frobworld/presets"
)

func load(t *testing.T, overrides ...string) *engine.Model {
	t.Helper()
	model, err := presets.NewLibrary(definition()).Load("embers", overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestContract(t *testing.T) {
	for seed := range int64(5) {
		worldtest.Contract(t, load(t, "SIDE=12"), seed, checkInvariants)
	}
}

func TestContractWithAnIntervention(t *testing.T) {
	rainy := load(t, "SIDE=12", "intervention.rain.day=20", "intervention.rain.lasts=30", "intervention.rain.set.FADE=0.3")
	worldtest.Contract(t, rainy, 1, checkInvariants)
}

// checkInvariants verifies what only this world knows: that its count agrees with its cells.
func checkInvariants(checked engine.World) error {
	w, _ := engine.As[*world](checked) // under interventions it is inside a wrapper
	var alight int64
	for _, id := range w.cells {
		if id != 0 {
			alight++
		}
	}
	if alight != w.embers {
		return fmt.Errorf("%d cells are alight, but the count is %d", alight, w.embers)
	}
	return nil
}

func TestAStateOfVersion1GoesOn(t *testing.T) {
	// This is day 10 of seed 4, whose run ends with 12 embers.
	state, err := hex.DecodeString("000000000000000a010100010100000000010001000001007063673acb6b5336e8ecebce692c7b267ede94f4")
	if err != nil {
		t.Fatal(err)
	}
	model := load(t, "SIDE=4")
	world := model.New()
	if err := world.Load(state); err != nil {
		t.Fatal(err)
	}
	status := world.Advance(model.Days, math.MaxInt)
	embers := world.Metrics(nil)[model.Metric("embers")]
	if !status.Survived || embers != engine.Int(12) {
		t.Errorf("it ends at %+v with %v embers", status, embers)
	}
}

func TestANewerStateIsRefused(t *testing.T) {
	err := load(t).New().Load([]byte{stateVersion + 1})
	if err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("got %v, want the advice to upgrade", err)
	}
}
