package frobworld_test

import (
	"math"
	"strconv"
	"testing"

	"frobworld/engine"
	"frobworld/engine/frobworld"
	"frobworld/internal/testkit"
)

func metricOf(t *testing.T, model *engine.Model, world engine.World, name string) int64 {
	t.Helper()
	n, err := strconv.ParseInt(world.Metrics(nil)[model.Metric(name)].String(), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// The world derives the tax from all its other totals. So they balance exactly
// if that equals the tax counted here, turn by turn, from a trace.
func TestMassBalancesExactly(t *testing.T) {
	for name, test := range map[string]struct {
		tax       int64
		overrides []string
		used      []string // the totals that must not be 0
	}{
		"the usual rules": {3, nil, []string{"mass_eaten", "mass_rock", "mass_hit", "mass_wasted"}},
		"hunting":         {3, []string{"hit_gain=other_mass/2", "EATING_IS_UNCAPPED=true", "meal=other_mass/3"}, []string{"mass_seized"}},
		"gifts":           {-1, []string{"ROCK_BUMP_PENALTY=-7", "FROB_HIT_PENALTY=-2"}, []string{"mass_rock", "mass_hit"}},
		"interventions": {3, []string{
			"intervention.a.day=100", "intervention.a.map=FFFFFFFFFFFFFFFFFFFF",
			"intervention.a.x=5", "intervention.a.y=5", "intervention.a.every=50",
		}, []string{"mass_removed"}},
	} {
		t.Run(name, func(t *testing.T) {
			settings := []string{"MAX_SIMULATION_LENGTH=600", "frob_tax=" + strconv.FormatInt(test.tax, 10)}
			model := testkit.Load(t, "v1.0", append(settings, test.overrides...)...)
			world := testkit.Run(model, 1, 0)
			tracer, _ := engine.As[engine.Tracer](world)
			const kindColumn, massColumn = 1, 4
			var paid int64
			for turn, more := tracer.Trace(nil); more; turn, more = tracer.Trace(nil) {
				if turn[kindColumn].String() == "F" {
					mass, _ := turn[massColumn].Float()
					paid += min(test.tax, int64(mass))
				}
			}
			reloaded := model.New()
			if err := reloaded.Load(world.Save(nil)); err != nil {
				t.Fatal(err)
			}
			total := func(name string) int64 { return metricOf(t, model, reloaded, name) }
			gained := total("mass_placed") + total("mass_eaten") + total("mass_seized")
			lost := paid + total("mass_rock") + total("mass_hit") + total("mass_wasted") + total("mass_removed")
			if total("mass_tax") != paid || gained-lost != total("frob_mass") {
				t.Errorf("the tax is %d, want %d; %d gained and %d lost leave %d", total("mass_tax"), paid, gained, lost, total("frob_mass"))
			}
			for _, name := range test.used {
				if total(name) == 0 {
					t.Errorf("%s is 0, so this case does not test it", name)
				}
			}
		})
	}
}

func TestTheFoundersBringAllTheMassOfDayZero(t *testing.T) {
	model := testkit.Load(t, "v1.0")
	world := testkit.Run(model, 1, 0)
	if placed, tax := metricOf(t, model, world, "mass_placed"), metricOf(t, model, world, "mass_tax"); placed != 40*100 || tax != 0 {
		t.Errorf("%d was placed, and %d paid", placed, tax)
	}
}

func TestAStateWithoutAccountsOpensThemAsItStands(t *testing.T) {
	model := testkit.Load(t, "v1.0")
	world := testkit.Run(model, 1, 200)
	frobworld.ForgetAccounts(world)
	if err := world.Load(world.Save(nil)); err != nil {
		t.Fatal(err)
	}
	if placed := metricOf(t, model, world, "mass_placed"); placed != metricOf(t, model, world, "frob_mass") {
		t.Errorf("it starts from %d", placed)
	}
	if tax := metricOf(t, model, world, "mass_tax"); tax != 0 {
		t.Errorf("it starts with a tax of %d", tax)
	}
	world.Advance(300, math.MaxInt)
	if tax := metricOf(t, model, world, "mass_tax"); tax <= 0 {
		t.Errorf("later the tax is %d", tax)
	}
}
