package wolfisland_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/wolfisland"
	"frobworld/engine/worldtest"
	"frobworld/internal/testkit"
)

// island builds a model of 4 x 2 empty cells, in which nothing moves or grows.
func island(t testing.TB, overrides string, interventions ...string) *engine.Model {
	t.Helper()
	const still = `WORLD_WIDTH=4 WORLD_HEIGHT=2 MAX_SIMULATION_LENGTH=10 INIT_HARES=0 INIT_WOLVES=0 GRASS_FLOOR=0 GRASS_GROWTH=0
		HARE_SPEED=0 WOLF_SPEED=0 `
	return testkit.WithInterventions(t, testkit.Load(t, "wolf-island", strings.Fields(still+overrides)...), interventions...)
}

func TestContractWithEveryVerb(t *testing.T) {
	model := testkit.WithInterventions(t, testkit.Load(t, "wolf-island", "MAX_SIMULATION_LENGTH=120", "INIT_WOLVES=0", "GRASS_START=50"),
		"day=10;every=40;add=wolf;count=12;width=3;height=2",
		"day=20;every=50;lasts=15;set.GRASS_MAX=30;set.HARE_ADULT_AGE=5;set.SCENT_MAX=1",
		"day=15;every=20;remove=all;percent=20",
		"day=30;map=HH.-\n W\n")
	worldtest.Contract(t, model, 1, wolfisland.CheckInvariants)
	if row := testkit.Row(model, testkit.Run(model, 1, model.Days), 1); row["survived"] != "true" || row["wolves_removed"] == "0" {
		t.Errorf("the run shows too little: %v", row)
	}
}

func TestRandomInterventions(t *testing.T) {
	const small = `WORLD_WIDTH=6 WORLD_HEIGHT=5 MAX_SIMULATION_LENGTH=40 INIT_HARES=60 INIT_WOLVES=15 MAX_ANIMALS=400 GRASS_START=40
		GRASS_GROWTH=5 HARE_START_HEALTH=60 WOLF_START_HEALTH=60 HARE_PREGNANCY_TIME=4 WOLF_PREGNANCY_TIME=6 WOLF_SIGHT=3`
	testkit.InterventionTrial{
		Base:       testkit.Load(t, "wolf-island", strings.Fields(small)...),
		Texts:      map[string][]string{"spread": {"min(weight+distance, 0)", "0"}, "scent_worth": {"scent*3", "-scent"}},
		Invariants: wolfisland.CheckInvariants,
	}.Run(t)
}

func TestWhatEachVerbDoes(t *testing.T) {
	for _, c := range []struct {
		overrides     string
		interventions []string
		picture, row  string
	}{
		{"", []string{"add=hare;x=1;width=2"}, "-HH- -HH-", "hares=4 hare_births=0 hare_health=100.0000"},
		{"", []string{"add=wolf;count=9;x=3;y=1"}, "---- ---W", "wolves=9"},
		{"MAX_ANIMALS=3", []string{"add=hare", "add=wolf;count=1000000000"}, "HHH- ----", "hares=3 wolves=0 end="},
		{"", []string{"add=grass;y=1"}, "---- ....", "ripe_cells=4"},
		{"", []string{"add=grass;y=1", "add=grass;count=99;x=2"}, "--.. ....", "ripe_cells=6"},
		{"GRASS_START=1", []string{"add=grass;count=7"}, ".... ....", "ripe_cells=7"},
		{"GRASS_START=50", []string{"add=hare", "remove=hare;x=2", "remove=grass;x=3"}, "HH.- HH.-", "hares_removed=4 ripe_cells=6"},
		{"GRASS_START=50", []string{"add=hare", "add=wolf", "remove=all;y=1"}, "WWWW ----", "hares_removed=4 wolves_removed=4"},
		{"", []string{"add=hare", "remove=hare;percent=0"}, "HHHH HHHH", "hares_removed=0"},
		{"GRASS_START=50", []string{"add=hare", "map=W-. \nH"}, "W-.H HHHH", "hares=5 wolves=1 hares_removed=4 ripe_cells=7"},
		{"", []string{"add=hare", "remove=hare"}, "---- ----", "end=extinct"},
		{"", []string{"add=hare", "remove=hare", "map=H\n"}, "H--- ----", "end="},
		{"", []string{"set.HARE_START_HEALTH=7", "map=H\n"}, "H--- ----", "hare_health=7.0000"},
	} {
		model := island(t, c.overrides, c.interventions...)
		world := testkit.Run(model, 1, 0)
		if got := testkit.Picture(model, world); got != c.picture {
			t.Errorf("%q gives %s, not %s", c.interventions, got, c.picture)
		}
		testkit.CheckRow(t, model, world, c.row)
	}
}

func TestTheDrawsAreThoseOfTheManual(t *testing.T) {
	model := island(t, "", "add=hare;count=20;x=1", "remove=hare;percent=40")
	var twin engine.Rand
	twin.Seed(5)
	var added, want []engine.Thing
	for id := range engine.ID(20) {
		x := 1 + twin.Below(3)
		y := twin.Below(2)
		added = append(added, engine.Thing{ID: id + 1, X: int32(x), Y: int32(y), Trait: float32(twin.Below(150))})
		twin.Below(2) // the sex
	}
	slices.SortStableFunc(added, func(a, b engine.Thing) int { return int(4*(a.Y-b.Y) + a.X - b.X) })
	for _, hare := range added {
		if twin.Below(100) >= 40 {
			want = append(want, hare)
		}
	}
	const age = 2
	got := testkit.Run(model, 5, 0).View(engine.Sight{Area: model.Grid.Bounds(), Trait: age}, nil)
	for i := range got {
		got[i].Size = 0
		got[i].Group = 0
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLoweredLimitsTakeNothingAway(t *testing.T) {
	const lower = "day=1;set.HARE_MAX_HEALTH=10;set.HARE_START_HEALTH=10;set.GRASS_MAX=20;set.GRASS_FOOD_VALUE=15;set.MAX_ANIMALS=1"
	model := island(t, "GRASS_START=50 HARE_HUNGRY_BELOW=99", "add=hare", lower)
	testkit.CheckRow(t, model, testkit.Run(model, 1, 1), "hares=8 hare_health=99.0000 ripe_cells=8")
	testkit.CheckRow(t, model, testkit.Run(model, 1, 2), "hares=8 hare_health=98.0000 ripe_cells=0")
}

func TestWolvesCanComeLater(t *testing.T) {
	model := island(t, "INIT_HARES=3", "day=5;add=wolf;count=2")
	testkit.CheckRow(t, model, testkit.Run(model, 1, model.Days), "days=10 survived=true wolves=2")
	if model.Futile != "" || model.Warnings != nil {
		t.Errorf("it is said that %q, and %q", model.Futile, model.Warnings)
	}
	model = island(t, "INIT_HARES=3", "remove=grass")
	if model.Futile == "" || model.Warnings == nil {
		t.Errorf("with no wolves and no grass, it is said only that %q, and %q", model.Futile, model.Warnings)
	}
}

func TestTheLineageHasWhatIsAddedAndRemoved(t *testing.T) {
	const oneCell = "WORLD_WIDTH=1 WORLD_HEIGHT=1 HARE_ADULT_AGE=0 HARE_PREGNANCY_TIME=50"
	const maleThenFemale = 4 // a seed
	model := island(t, oneCell, "day=2;add=hare;count=2", "day=4;remove=hare")
	want := []string{"1 born of [0 0] on 2", "2 born of [0 0] on 2", "1 held", "1 died on 4", "2 died on 4", "1 released"}
	if got := testkit.Chronicled(model, maleThenFemale); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRefusedInterventions(t *testing.T) {
	testkit.CheckRefusals(t, testkit.Load(t, "wolf-island"), map[string]string{
		"add=hare;copy_living=true": "has genes to copy; remove the line",
		"set.WORLD_WIDTH=9":         "size or shape",
		"set.INIT_WOLVES=9":         "only when a run begins",
		"set.SCENT_START=1":         "only when a run begins",
		"set.GRASS_MAX=3":           "GRASS_FLOOR is 25, above GRASS_MAX",
	})
}

// oneCell has hungry wolves and breeding hares, all in one place.
func oneCell(t testing.TB, hares int) *engine.Model {
	const overrides = `WORLD_WIDTH=1 WORLD_HEIGHT=1 MAX_SIMULATION_LENGTH=3 INIT_HARES=%d INIT_WOLVES=%d
		WOLF_HUNGRY_BELOW=101 HARE_ADULT_AGE=0`
	return island(t, fmt.Sprintf(overrides, hares, hares/4))
}

func TestATurnDoesNotWalkThroughItsCrowd(t *testing.T) {
	model := oneCell(t, 4000)
	world := testkit.Run(model, 1, 0)
	wolfisland.CutCrowds(world)
	wolfisland.TakeTurns(world, 100)
	testkit.CheckRow(t, model, world, "hares_eaten=100")
}

func BenchmarkOneCell(b *testing.B) {
	for _, hares := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(hares), func(b *testing.B) {
			world := oneCell(b, hares).New()
			for b.Loop() {
				world.Reset(1)
				world.Advance(math.MaxInt64, math.MaxInt)
			}
		})
	}
}
