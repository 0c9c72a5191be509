package wolfisland_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/wolfisland"
	"frobworld/engine/worldtest"
	"frobworld/internal/testkit"
)

func TestContract(t *testing.T) {
	for i, overrides := range []string{
		"", "HARE_MOVEMENT=random WOLF_MOVEMENT=nearest HARE_BREEDING=cloning HARE_CONCEPTION_CHANCE=0.1 MAX_ANIMALS=400",
		"HARE_MOVEMENT=nearest DIAGONAL_MOVES=true WOLF_SIGHT=4 HARE_BIRTH_RATE=0.5 WOLF_PREGNANCY_TIME=0", "WORLD_WIDTH=1 WOLF_SIGHT=0 INIT_HARES=9",
	} {
		model := testkit.Load(t, "wolf-island", append(strings.Fields(overrides), "MAX_SIMULATION_LENGTH=120")...)
		worldtest.Contract(t, model, int64(i+1), wolfisland.CheckStrictly)
	}
	worldtest.Contract(t, testkit.Load(t, "wolf-classic", "MAX_SIMULATION_LENGTH=100"), 1, wolfisland.CheckStrictly)
}

func TestSpreadingByAxisIsExact(t *testing.T) {
	for _, spread := range []string{"weight+distance", "weight*distance-3"} {
		model := testkit.Load(t, "wolf-island", "MAX_SIMULATION_LENGTH=70", "spread="+spread)
		if !bytes.Equal(testkit.Run(model, 1, model.Days).Save(nil), wolfisland.RunCellByCell(model, 1).Save(nil)) {
			t.Errorf("the two ways to spread %s differ", spread)
		}
	}
}

func counts(model *engine.Model, world engine.World) (hares, wolves float64) {
	values := world.Metrics(nil)
	hares, _ = values[model.Metric("hares")].Float()
	wolves, _ = values[model.Metric("wolves")].Float()
	return hares, wolves
}

// The ranges were measured on the Java original, and after step 500 on another
// implementation of these rules. They come from few runs, so they get a margin.
func TestTheIslandFollowsTheOriginalsCurves(t *testing.T) {
	model := testkit.Load(t, "wolf-island")
	seeds := testkit.Size[int64](1, 10)
	for seed := range seeds {
		t.Run(fmt.Sprint(seed+1), func(t *testing.T) {
			t.Parallel()
			world := testkit.Run(model, seed+1, 0)
			check := func(hares, wolves, margin float64, r [4]float64) {
				if hares < r[0]/margin || hares > r[1]*margin || wolves < r[2]/margin || wolves > r[3]*margin {
					t.Errorf("by step %d, %v hares and %v wolves are outside %v", world.Advance(0, 0).Day, hares, wolves, r)
				}
			}
			for _, r := range [][5]float64{{50, 158, 175, 34, 42}, {100, 208, 238, 56, 68}, {200, 321, 443, 101, 125}, {300, 523, 628, 193, 230}, {400, 619, 642, 333, 443}} {
				world.Advance(int64(r[0]), math.MaxInt)
				hares, wolves := counts(model, world)
				check(hares, wolves, 1.35, [4]float64(r[1:]))
			}
			// Later steps are judged in means of 500, since the first trough may dip below the range.
			for from := int64(500); from < model.Days; from += 500 {
				var meanHares, meanWolves float64
				for step := from + 50; step <= from+500; step += 50 {
					world.Advance(step, math.MaxInt)
					hares, wolves := counts(model, world)
					meanHares += hares / 10
					meanWolves += wolves / 10
				}
				check(meanHares, meanWolves, 1.1, [4]float64{380, 690, 345, 549})
			}
			if !world.Advance(0, 0).Survived {
				t.Error("it did not survive")
			}
		})
	}
}

func TestWithTheSpreadCappedTheHaresDieOut(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	model := testkit.Load(t, "wolf-island", "spread=min(weight+distance, 0)")
	world := testkit.Run(model, 1, 800)
	if hares, wolves := counts(model, world); hares > 0 || wolves == 0 || world.Advance(0, 0).End != engine.EndExtinct {
		t.Errorf("%v hares and %v wolves at %+v", hares, wolves, world.Advance(0, 0))
	}
}

func TestTheClassicCyclesAndIsBounded(t *testing.T) {
	model := testkit.Load(t, "wolf-classic")
	world := testkit.Run(model, 1, 0)
	swings := 0
	low := math.Inf(1)
	high := 0.0
	for day := int64(0); !world.Advance(day, math.MaxInt).Ended(); day++ {
		hares, _ := counts(model, world)
		low, high = min(low, hares), max(high, hares)
		if high > 1.5*low && (hares == high) == (swings%2 == 0) && (hares == high || hares == low) {
			swings++
			low = hares
			high = hares
		}
	}
	if swings < 8 || !world.Advance(0, 0).Survived {
		t.Errorf("%d swings, to %+v", swings, world.Advance(0, 0))
	}
	model = testkit.Load(t, "wolf-classic", "INIT_WOLVES=0", "MAX_ANIMALS=5000")
	world = testkit.Run(model, 1, model.Days)
	if hares, _ := counts(model, world); hares != 5000 || world.Advance(0, 0).End != "overcrowded" {
		t.Errorf("%v hares at %+v", hares, world.Advance(0, 0))
	}
}

func BenchmarkFirst300Steps(b *testing.B) {
	model := testkit.Load(b, "wolf-island")
	world := model.New()
	seed := int64(0)
	for b.Loop() {
		seed++
		world.Reset(seed)
		world.Advance(300, math.MaxInt)
	}
	b.ReportMetric(300*float64(seed)/b.Elapsed().Seconds(), "steps/s")
}

func ExampleDefinition() {
	for _, rule := range wolfisland.Definition().Schema.Rules {
		fmt.Println(rule.Name)
	}
	// Output:
	// spread
	// scent_worth
}
