package presets_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

func TestEveryBuiltinIntroducesItself(t *testing.T) {
	names := presets.NewLibrary().Catalog().Names()
	for _, name := range names {
		model := testkit.Load(t, name)
		if model.Introduction == "" || model.Preset.Introduction == "" || len(model.Populations) == 0 {
			t.Errorf("%s has the introductions %q and %q, and %d populations",
				name, model.Introduction, model.Preset.Introduction, len(model.Populations))
		}
		if model.Suggested != "" && (model.Suggested == name || !slices.Contains(names, model.Suggested)) {
			t.Errorf("%s suggests %s", name, model.Suggested)
		}
	}
}

// A register notes what a lineage is told, against which the lives are checked.
type register struct {
	parents    map[engine.ID][2]engine.ID
	born, died map[engine.ID]int64
}

func (r *register) Born(id engine.ID, parents [2]engine.ID, day int64, _ []engine.Value) {
	r.parents[id] = parents
	r.born[id] = day
}
func (r *register) Died(id engine.ID, day int64) { r.died[id] = day }
func (r *register) Hold(engine.ID)               {}
func (r *register) Release(engine.ID)            {}

// Every creature of a short run is followed in turn. Their lives must add up to the run's own counts.
func TestLivesAddUpToTheRun(t *testing.T) {
	for _, test := range []struct {
		preset, creature string
		meals            []string // the columns that count meals
		overrides        []string
	}{
		{"v1.0", "frob", []string{"meals"}, []string{"MAX_SIMULATION_LENGTH=500"}},
		{"wolf-island", "hare", nil, []string{"MAX_SIMULATION_LENGTH=70", "INIT_HARES=20", "INIT_WOLVES=6"}},
		{"eruntic", "animal", []string{"plant_meals", "meat_meals"}, []string{"MAX_SIMULATION_LENGTH=200"}},
		{"evolve", "cell", nil, []string{"MAX_SIMULATION_LENGTH=300", "strains.0.population=6", "strains.0.energy=3000"}},
	} {
		t.Run(test.preset, func(t *testing.T) {
			t.Parallel()
			cull := []string{"intervention.cull.day=40", "intervention.cull.remove=" + test.creature, "intervention.cull.percent=30"}
			model := testkit.Load(t, test.preset, append(test.overrides, cull...)...)
			lineage := &register{map[engine.ID][2]engine.ID{}, map[engine.ID]int64{}, map[engine.ID]int64{}}
			plain := model.New()
			breeder, _ := engine.As[engine.Breeder](plain)
			breeder.Register(lineage)
			plain.Reset(1)
			plain.Advance(model.Days, math.MaxInt)
			count := func(column string) int {
				x, _ := plain.Metrics(nil)[model.Metric(column)].Float()
				return int(x)
			}

			kinds := map[engine.LifeEventKind]int{}
			causes := map[string]int{}
			for id := range lineage.born {
				events := lifeOf(t, model, id, plain)
				checkLife(t, id, events, lineage, plain)
				for _, event := range events {
					kinds[event.Kind]++
					causes[event.Cause]++
				}
			}
			for _, population := range model.Populations {
				for _, cause := range population.Deaths {
					if causes[cause.Metric] != count(cause.Metric) {
						t.Errorf("%d lives end in %s, want %d", causes[cause.Metric], cause.Metric, count(cause.Metric))
					}
					kinds[engine.Died] -= count(cause.Metric)
				}
			}
			if kinds[engine.Died] != 0 || len(lineage.died) == 0 || kinds[engine.Ate] == 0 || kinds[engine.Bred] == 0 {
				t.Errorf("of %d deaths, %d have no declared cause; the events are %v", len(lineage.died), kinds[engine.Died], kinds)
			}
			meals := 0
			for _, column := range test.meals {
				meals += count(column)
			}
			if test.meals != nil && kinds[engine.Ate] != meals {
				t.Errorf("the lives have %d meals, want %d", kinds[engine.Ate], meals)
			}
		})
	}
}

// lifeOf follows a creature through a whole run, which must end as the plain one did.
func lifeOf(t *testing.T, model *engine.Model, id engine.ID, plain engine.World) (events []engine.LifeEvent) {
	t.Helper()
	world := model.New()
	biographer, _ := engine.As[engine.Biographer](world)
	biographer.Follow(id, func(event engine.LifeEvent) { events = append(events, event) })
	world.Reset(1)
	if biographer.Begun(id) != (len(events) > 0) {
		t.Fatalf("on day 0, Begun(%d) disagrees with its events, %v", id, events)
	}
	world.Advance(model.Days, math.MaxInt)
	if !bytes.Equal(world.Save(nil), plain.Save(nil)) || !biographer.Begun(id) {
		t.Fatalf("following %d changed the run, or it never began", id)
	}
	return events
}

func checkLife(t *testing.T, id engine.ID, events []engine.LifeEvent, lineage *register, end engine.World) {
	t.Helper()
	if first := events[0]; first.Kind != engine.Born || first.Day != lineage.born[id] || first.Relatives != lineage.parents[id] {
		t.Errorf("the life of %d begins with %+v", id, first)
	}
	children := 0
	for _, parents := range lineage.parents {
		if slices.Contains(parents[:], id) {
			children++
		}
	}
	var place, death engine.LifeEvent
	for _, event := range events {
		switch event.Kind {
		case engine.Bred:
			children--
		case engine.Died:
			death = event
		case engine.Born, engine.Moved:
			place = event
		case engine.Ate:
		}
	}
	day, isDead := lineage.died[id]
	if children != 0 || isDead != (death.Kind == engine.Died) || day != death.Day {
		t.Errorf("the life of %d lacks %d children, and ends with %+v; want the day %d", id, children, death, day)
	}
	biographer, _ := engine.As[engine.Biographer](end)
	if creature, _ := biographer.Creature(id); (creature == id) == isDead {
		t.Errorf("Creature(%d) is %d", id, creature)
	}
	// An organism of Evolve may have lost the cell that last moved, so it need only be near.
	const near = 4
	if details, ok := end.Inspect(id); ok && max(details.X-place.X, place.X-details.X, details.Y-place.Y, place.Y-details.Y) > near {
		t.Errorf("the trail of %d ends at %d, %d, but it is at %d, %d", id, place.X, place.Y, details.X, details.Y)
	}
}
