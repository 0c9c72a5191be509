package eruntic_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/eruntic"
	"frobworld/engine/worldtest"
	"frobworld/internal/testkit"
)

// lab builds a model of 4 x 2 empty cells, which gets no newcomers.
func lab(t testing.TB, overrides string, interventions ...string) *engine.Model {
	t.Helper()
	const empty = `MAX_X=4 MAX_Y=2 MAX_SIMULATION_LENGTH=30 REPOPULATE_BELOW=0 IMMIGRANT_EVERY=0
		region.world.rocks=0 region.world.animals=0 region.world.plant_every_cell=false `
	return testkit.WithInterventions(t, testkit.Load(t, "eruntic", strings.Fields(empty+overrides)...), interventions...)
}

func everyEdit(t *testing.T, more ...string) *engine.Model {
	base := testkit.Load(t, "eruntic", "MAX_SIMULATION_LENGTH=300", "soup.drop-marker.weight=20")
	return testkit.WithInterventions(t, base, append(more,
		"day=10;every=70;add=animal;count=60;width=2;program=(attack) (eat-meat)",
		"every=45;add=animal;count=9;copy_living=true",
		"day=50;add=rock;count=500;x=8",
		"day=15;every=30;remove=all;percent=20",
		"day=30;every=100;map=A.Rmx-\n A\n")...)
}

func everyVerb(t *testing.T) *engine.Model {
	return everyEdit(t, "day=20;every=100;lasts=35;set.MAX_SIZE_PER_LOCATION=3;set.MARKER_DECAY_RATE=0.3;"+
		"set.MAX_ANIMAL_ENERGY=20;set.MAX_ANIMAL_AGE=15")
}

func TestContractWithEveryVerb(t *testing.T) {
	worldtest.Contract(t, everyEdit(t), 1, eruntic.CheckStrictly)
	worldtest.Contract(t, everyVerb(t), 2, eruntic.CheckInvariants)
}

func TestRandomInterventions(t *testing.T) {
	const lively = `MAX_X=4 MAX_Y=3 MAX_SIMULATION_LENGTH=50 INITIAL_ANIMAL_ENERGY=40 DEFENDING_COST=45 soup.attack.weight=9
		soup.eat-meat.weight=9 soup.drop-marker.weight=15 soup.space-here.weight=9 soup.marker-max.weight=9`
	testkit.InterventionTrial{
		Base:       testkit.Load(t, "eruntic", strings.Fields(lively)...),
		Texts:      map[string][]string{"PROGRAM_TO_REPOPULATE": {"(move)", "(turn (space-here)) 3"}},
		AddFields:  []string{"copy_living=true", "program=(mate) (drop-marker (my-energy))"},
		Invariants: eruntic.CheckInvariants,
	}.Run(t)
}

func TestWhatEachVerbDoes(t *testing.T) {
	for _, c := range []struct {
		overrides     string
		interventions []string
		picture, row  string
	}{
		{"", []string{"add=animal;x=1;width=2"}, "-AA- -AA-", "animals=4 animals_added=4 births=0 mean_energy=20.0000"},
		{"", []string{"add=animal;count=1000000000;x=3"}, "---A ---A", "animals=18"},
		{"", []string{"add=animal;program=(move) (turn 1) (plus 1 2);width=2"}, "AA-- AA--", "mean_program_size=1.7500"},
		{"", []string{"add=animal;program=(plus 1 2);x=3;y=1", "add=animal;copy_living=true"}, "AAAA AAAA", "mean_program_size=3.0000"},
		{"", []string{"add=animal;copy_living=true;y=1"}, "---- AAAA", "animals=4"},
		{"", []string{"add=plant;count=99;y=1", "add=plant;x=3"}, "---. ....", "plant_size=15.0000"},
		{"MAX_SIZE_PER_LOCATION=9", []string{"add=rock;count=99;x=2", "add=animal"}, "AARR AARR", "animals=4"},
		{"", []string{"add=marker;count=99;x=3", "add=corpse;count=3;width=1;y=1"}, "---m x--m", "marker_size=18.0000 corpses=3"},
		{"", []string{"map=.RmxA\n.Rmx", "remove=all;y=1"}, ".Rmx ----", "plant_size=3.0000 marker_size=1.0000 corpses=1"},
		{"", []string{"map=.Rmx\nA", "remove=rock", "remove=corpse", "remove=all;percent=0"}, ".-m- A---", "animals_removed=0"},
		{"", []string{"add=plant", "add=animal", "map=A-.R\nm"}, "A-.R mAAA", "animals=4 animals_removed=5 plant_size=21.0000"},
		{"MAX_SIZE_PER_LOCATION=3", []string{"add=plant;width=1;y=1", "map=\nA"}, "---- A---", "plant_size=2.0000"},
		{"", []string{"add=animal", "remove=animal"}, "---- ----", "end=extinct animals_removed=8"},
		{"", []string{"add=animal", "remove=animal", "map=A\n"}, "A--- ----", "end="},
	} {
		model := lab(t, c.overrides, c.interventions...)
		world := testkit.Run(model, 1, 0)
		if got := testkit.Picture(model, world); got != c.picture {
			t.Errorf("%q gives %s, not %s", c.interventions, got, c.picture)
		}
		testkit.CheckRow(t, model, world, c.row)
	}
}

func TestWhatInterventionsLeadTo(t *testing.T) {
	for _, c := range []struct {
		interventions []string
		day           int64
		row           string
	}{
		{[]string{"add=plant", "day=1;remove=plant;x=1"}, 10, "plant_size=12.0000"},
		{[]string{"add=marker", "day=5;remove=marker", "day=5;add=marker;x=3"}, 21, "marker_size=0.4000"},
		{[]string{"add=marker", "day=5;set.MARKER_DECAY_RATE=0.1"}, 5, "marker_size=4.0000"},
		{[]string{"add=marker", "day=5;lasts=1;set.MARKER_DECAY_RATE=1"}, 6, "marker_size=0.0000"},
		{[]string{"add=plant", "day=1;set.MAX_SIZE_PER_KIND=1"}, 20, "plant_size=24.0000"},
		{[]string{"add=plant", "add=animal;program=(eat-veg)", "day=1;set.MAX_ANIMAL_ENERGY=20"}, 11, "mean_energy=21.9000"},
		{[]string{"add=animal;program=0", "day=9;set.MAX_ANIMAL_AGE=3"}, 30, "days=10 old_age_deaths=8"},
		{[]string{"day=25;add=animal;program=0"}, 30, "survived=true animal_cycles=40"},
	} {
		model := lab(t, "", c.interventions...)
		testkit.CheckRow(t, model, testkit.Run(model, 1, c.day), c.row)
	}
}

func TestTheDrawsAreThoseOfTheManual(t *testing.T) {
	model := lab(t, "", "add=animal;program=0 (turn 1);width=2;y=1", "add=animal;count=8;x=2;copy_living=true",
		"remove=animal;percent=40")
	var twin engine.Rand
	twin.Seed(5)
	added := []engine.Thing{{ID: 1, Y: 1, Trait: 1}, {ID: 2, X: 1, Y: 1, Trait: 2}}
	twin.Below(8) // their headings
	twin.Below(8)
	for id := range engine.ID(8) {
		x := 2 + twin.Below(2)
		y := twin.Below(2)
		added = append(added, engine.Thing{ID: id + 3, X: int32(x), Y: int32(y), Trait: added[twin.Below(2)].Trait})
		twin.Below(8)
	}
	slices.SortStableFunc(added, func(a, b engine.Thing) int { return int(4*(a.Y-b.Y) + a.X - b.X) })
	var want []engine.Thing
	for _, animal := range added {
		if twin.Below(100) >= 40 {
			want = append(want, animal)
		}
	}
	got := testkit.Run(model, 5, 0).View(engine.Sight{Area: model.Grid.Bounds()}, nil)
	for i := range got {
		got[i].Size = 0
		got[i].Group = 0
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheLineageHasWhatIsAddedAndRemoved(t *testing.T) {
	model := lab(t, "", "day=2;add=animal;program=0;y=1;x=2", "day=4;map=\n  A", "day=6;remove=all")
	want := []string{"1 born of [0 0] on 2", "2 born of [0 0] on 2", "1 died on 4", "3 born of [0 0] on 4", "3 died on 6", "2 died on 6"}
	if got := testkit.Chronicled(model, 1); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheTraceAgreesWithThePlainRun(t *testing.T) {
	sparse := lab(t, "", "day=3;add=animal;count=4", "day=8;remove=animal;x=2", "day=8;every=1;add=animal;count=1")
	emptied := lab(t, "IMMIGRANT_EVERY=7", "every=3;remove=animal", "day=4;every=4;add=plant;count=1")
	for _, model := range []*engine.Model{everyVerb(t), sparse, emptied} {
		world := testkit.Run(model, 1, 0)
		tracer, _ := engine.As[engine.Tracer](world)
		events := 0
		for _, more := tracer.Trace(nil); more; _, more = tracer.Trace(nil) {
			events++
		}
		plain := testkit.Run(model, 1, model.Days)
		testkit.CheckRow(t, model, plain, fmt.Sprint("animal_cycles=", events))
		if events == 0 || !bytes.Equal(world.Save(nil), plain.Save(nil)) {
			t.Errorf("after %d events the traced run has %v, and the plain one %v", events, world.Metrics(nil), plain.Metrics(nil))
		}
	}
}

func TestAZonesDataGoesOnThroughASet(t *testing.T) {
	model := lab(t, "COLLECT_DATA_EVERY=10", "day=15;lasts=6;set.COLLECT_DATA_EVERY=3")
	world := testkit.Run(model, 1, 0)
	exporter, _ := engine.As[engine.Exporter](world)
	var times []string
	exporter.Export("zone-0", func(row []byte) { times = append(times, strings.Fields(string(row))[0]) })
	world.Advance(model.Days, 1<<30)
	if got := strings.Join(times, " "); got != "TIME 10 18 21 30" {
		t.Errorf("the rows are for %s", got)
	}
}

func TestRefusedInterventions(t *testing.T) {
	testkit.CheckRefusals(t, testkit.Load(t, "eruntic"), map[string]string{
		"add=rock;copy_living=true":                  "only an animal has a program",
		"add=plant;program=(move)":                   "only an animal has a program",
		"add=animal;program=(move);copy_living=true": "remove one of them",
		"add=animal;program=(mvoe)":                  "did you mean move?",
		"set.MAX_X=9":                                "size or shape",
		"set.zone.1.width=2":                         "size or shape",
		"set.region.world.x=1":                       "only when a run begins",
		"set.region.world.animals=9":                 "only when a run begins",
	})
}
