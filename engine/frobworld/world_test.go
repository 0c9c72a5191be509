package frobworld_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/frobworld"
	"frobworld/engine/worldtest"
	"frobworld/internal/testkit"
)

func TestContract(t *testing.T) {
	worldtest.Contract(t, testkit.Load(t, "course", "MAX_SIMULATION_LENGTH=3000"), 1, frobworld.CheckInvariants)
	worldtest.Contract(t, testkit.Load(t, "fast-vs-slow", "MAX_SIMULATION_LENGTH=2000", "INIT_FROBS=5"), 1, frobworld.CheckInvariants)
	chance := rand.New(rand.NewPCG(1, 2))
	for seed := range int64(40) {
		_, overrides := randomLaws(chance)
		worldtest.Contract(t, testkit.Load(t, "v1.0", overrides...), seed+1, frobworld.CheckInvariants)
	}
}

func TestEventsAllocateNothing(t *testing.T) {
	model := testkit.Load(t, "course")
	world := model.New()
	if n := testing.AllocsPerRun(2, func() {
		world.Reset(1)
		world.Advance(model.Days, math.MaxInt)
	}); n != 0 {
		t.Errorf("a run on a used world allocates %v times", n)
	}
}

func TestABoxedInFrobGrowsPast32Bits(t *testing.T) {
	model := testkit.Load(t, "v1.0", "WORLD_WIDTH=3", "WORLD_HEIGHT=3", "INIT_FROBS=1", "INIT_GRASSES=0", "INIT_ROCKS=0",
		"frob_tax=-1000000", "ROCK_BUMP_PENALTY=-1000000", "update_period=1")
	if got := testkit.Row(model, testkit.Run(model, 1, model.Days), 1)["frob_mass"]; got != "19998000100" {
		t.Errorf("frob_mass is %s, want 100 + 9999 turns of 2000000", got)
	}
}

func TestABillionIdleDaysAreSkipped(t *testing.T) {
	model := testkit.Load(t, "grass-only", "MAX_SIMULATION_LENGTH=1000000000", "INIT_GRASSES=1", "GRASS_UPDATE_PERIOD=100000", "grass_tax=0")
	world := model.New()
	world.Reset(1)
	if status := world.Advance(model.Days, 10_001); status != (engine.Status{Day: 1e9, End: engine.EndLimit}) {
		t.Errorf("10,000 events left it at %+v", status)
	}
}

func TestWarnings(t *testing.T) {
	for overrides, want := range map[string]string{
		"": "",
		"grass_tax=GRASS_MASS_TAX_MILLS*period/1000":   "-20*10/1000 truncates to 0",
		"GRASS_FIXED_OVERHEAD=2":                       "grass_tax is 1 when period = 10",
		"INIT_GRASSES=0":                               "INIT_GRASSES is 0",
		"GRASS_CROWD_LIMIT=0":                          "never spread",
		"GRASS_FIXED_OVERHEAD=1 GRASS_GENESIS_MASS=30": "never grow",
		"GRASS_FIXED_OVERHEAD=1 GRASS_GENESIS_MASS=31": "", // crowded founders back off to a period that gains

		"grass_tax=x":                                                      "",
		"INIT_GRASSES=0 intervention.a.add=rock":                           "INIT_GRASSES is 0",
		"INIT_GRASSES=0 intervention.a.add=Grass":                          "",
		"INIT_GRASSES=0 intervention.a.map=RG intervention.a.y=1":          "",
		"GRASS_FIXED_OVERHEAD=2 intervention.a.set.GRASS_FIXED_OVERHEAD=0": "",
		"GRASS_FIXED_OVERHEAD=2 intervention.a.set.FROB_FIXED_OVERHEAD=0":  "never grow",
		"GRASS_CROWD_LIMIT=0 intervention.a.set.GRASS_CROWD_LIMIT=2":       "",
		"intervention.a.set.GRASS_FIXED_OVERHEAD=2":                        "",
	} {
		got := strings.Join(testkit.Load(t, "v1.0", strings.Fields(overrides)...).Warnings, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("with %s the warning is %q, want %q", overrides, got, want)
		}
	}
}

func TestInspectGivesTheOddsOfTheNextMove(t *testing.T) {
	model := testkit.Load(t, "v1.0")
	world := testkit.Run(model, 1, 0)
	things := world.View(engine.Sight{Area: model.Grid.Bounds()}, nil)
	frob := things[slices.IndexFunc(things, func(thing engine.Thing) bool { return thing.X == 22 && thing.Y == 11 })]
	details, _ := world.Inspect(frob.ID)
	if !slices.Contains(details.Fields, engine.Field{Name: "period", Value: "11 days"}) || frob.Trait != 11 {
		t.Errorf("the first frob of the trace is %+v with %v", frob, details.Fields)
	}
	prefs := details.Tables[0]
	odds := details.Tables[1]
	total := 0.0
	for _, cell := range prefs.Marked {
		total += float64(prefs.Cells[cell] + 1)
	}
	for direction, cell := range prefs.Marked {
		if want := math.Round(100 * float64(prefs.Cells[cell]+1) / total); float64(odds.Cells[direction]) != want {
			t.Errorf("the odds of %s are %d%%, want %v%%", odds.Columns[direction], odds.Cells[direction], want)
		}
	}
}

func ExampleDefinition() {
	schema := frobworld.Definition().Schema
	fmt.Println(schema.World, "has", len(schema.Params), "parameters and", len(schema.Rules), "rules")
	// Output: frobworld has 24 parameters and 15 rules
}
