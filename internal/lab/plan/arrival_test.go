package plan_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"frobworld/engine"
	"frobworld/internal/lab/plan"
	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
)

func TestWhenASpeciesArrives(t *testing.T) {
	const late = "intervention.invasion."
	again := []string{"intervention.control.add=careful", "intervention.control.count=3"}
	cases := []struct {
		name      string
		overrides []string
		want      plan.Arrival
	}{
		{"once", nil, plan.Arrival{Day: 10000, Last: 10000, Count: 10}},
		{"with founders too", []string{"species.careful.count=4"}, plan.Arrival{Last: 10000, Count: 4}},
		{"until the limit", []string{late + "every=5000"}, plan.Arrival{Day: 10000, Last: 20000, Count: 10}},
		{"sooner, further down", append(again, late+"day=7"), plan.Arrival{Day: 7, Last: 10000, Count: 10}},
		{"twice in a day", again, plan.Arrival{Day: 10000, Last: 10000, Count: 13}},
		{"turned off", []string{late + "enabled=false"}, plan.Arrival{}},
		{"none of them", []string{late + "count=0"}, plan.Arrival{}},
		{"on the day of the limit", []string{late + "day=25000"}, plan.Arrival{}},
	}
	for _, c := range cases {
		model := testkit.Load(t, "invasion", c.overrides...)
		got := plan.Arrivals(model)[slices.Index(model.Species, "species.careful.count")]
		if got != c.want {
			t.Errorf("%s: the arrival is %+v; want %+v", c.name, got, c.want)
		}
	}
}

func loadText(t *testing.T, text string) *engine.Model {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.toml")
	texttest.Write(t, path, text)
	return testkit.Load(t, path)
}

func TestAStrainArrivesByEitherOfItsNames(t *testing.T) {
	const preset = `extends = "evolve-meadow"
		strains.1 = { population = 0, energy = 0 }
		intervention.cull = { day = 100, remove = "grazers" }
		intervention.late = { day = 300, energy = 250, add = %q }`
	for _, name := range []string{"grazers", "1"} {
		want := []plan.Arrival{{Count: 40}, {Day: 300, Last: 300, Count: plan.Uncounted}}
		if got := plan.Arrivals(loadText(t, fmt.Sprintf(preset, name))); !slices.Equal(got, want) {
			t.Errorf("with add = %q the arrivals are %+v; want %+v", name, got, want)
		}
	}
}
