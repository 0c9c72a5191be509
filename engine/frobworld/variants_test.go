package frobworld_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/frobworld"
	"frobworld/engine/worldtest"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

func TestVariantsKeepTheContract(t *testing.T) {
	for _, name := range variants {
		t.Run(name, func(t *testing.T) {
			worldtest.Contract(t, testkit.Load(t, variantPath(name)), 1, frobworld.CheckInvariants)
		})
	}
}

func TestVariantsAllocateNothing(t *testing.T) {
	for _, name := range variants {
		model := testkit.Load(t, variantPath(name))
		world := model.New()
		allocations := testing.AllocsPerRun(2, func() {
			world.Reset(1)
			world.Advance(model.Days, math.MaxInt)
		})
		if allocations != 0 {
			t.Errorf("a run of %s on a used world allocates %v times", name, allocations)
		}
	}
}

func TestAFailureEndsTheRunAndSurvivesASave(t *testing.T) {
	path := writePreset(t, "extends = 'course'\n\n[rules]\nmeal = \"day < 100 || sees != 'grass' ? other_mass : 0 - 1\"\n")
	model := testkit.Load(t, path)
	world := testkit.Run(model, 1, model.Days)
	status := world.Advance(model.Days, math.MaxInt)
	want := fmt.Sprintf("%s:4: meal is -1 when day = %d, sees = 'grass' and other_mass = ", path, status.Day)
	if status.End != engine.EndError || status.Survived || status.Day < 100 || !strings.HasPrefix(status.Fault, want) {
		t.Fatalf("the run ends as %+v, want a fault that starts %q", status, want)
	}
	loaded := model.New()
	if err := loaded.Load(world.Save(nil)); err != nil || loaded.Advance(model.Days, math.MaxInt) != status {
		t.Errorf("after loading it is at %+v, %v", loaded.Advance(0, 0), err)
	}
	loaded.Reset(1)
	if again := loaded.Advance(50, math.MaxInt); again != (engine.Status{Day: 50}) {
		t.Errorf("after a Reset it is at %+v", again)
	}
}

// Such a rule is checked at load only for the periods that can be foreseen.
func TestATableFailsDuringTheRunAtAnUnforeseenPeriod(t *testing.T) {
	model := testkit.Load(t, "course", "grass_backoff=mass > 0 ? 100000 : 1", "grass_tax=-period*100", "INIT_FROBS=0",
		"MAX_SIMULATION_LENGTH=200000")
	status := testkit.Run(model, 1, model.Days).Advance(0, 0)
	if !strings.Contains(status.Fault, "grass_tax is -10000000 when period = 100000") || status.Day < 100_000 {
		t.Errorf("the run ends as %+v", status)
	}
}

func TestMistakesAreFoundAtLoad(t *testing.T) {
	const add = "[intervention.a]\nadd = "
	for text, want := range map[string]string{
		"[rules]\ngrass_tax = 'age'":                                    "mine.toml:3: grass_tax cannot read age, which is an input of other rules",
		"[rules]\nbirth_mass = \"species == 'none' ? 9 : 20\"":          "birth_mass cannot read species, which is an input of other rules; this rule can read dna,",
		"[rules]\nmay_breed = 'pref > 1'":                               "generation, species, birth_mass, dna, random(n)",
		"[rules]\nbirth_mass = 'dna[0]+random(2)'":                      "this rule can read dna, parameters",
		"[rules]\nupdate_period = 'dna[0]+dna[1]+1'":                    "only one byte",
		"[rules]\nhit_gain = '-1'":                                      "mine.toml:3: hit_gain is -1; it must be from 0 to 1000000000",
		"[rules]\nmeal = \"species == 'wolf' ? 0 : 1\"":                 "species is never 'wolf'; it is 'none'",
		add + "'rock'\ncopy_living = true":                              "mine.toml:4: [intervention.a] has copy_living, but a rock has no dna",
		add + "'grass'\ngenome = [1]":                                   "mine.toml:4: [intervention.a] has a genome, but a grass",
		add + "'frob'\ngenome = [1, 2]":                                 "mine.toml:4: [intervention.a] genome: a genome has 19 numbers, not 2",
		add + "'frob'\ngenome = [1]\ncopy_living = true":                "has both a genome and copy_living",
		"[intervention.a]\nset = { WORLD_WRAPS = true }":                "size or shape",
		"[intervention.a]\nset = { INIT_ROCKS = 1 }":                    "only when a run begins",
		"[species.b]\ncount=1\n[intervention.a]\nset.species.b.count=2": "only when a run begins",
	} {
		if _, err := presets.Load(writePreset(t, "extends = 'course'\n"+text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func finalState(t *testing.T, preset string, overrides ...string) []byte {
	t.Helper()
	return testkit.Run(testkit.Load(t, preset, overrides...), 1, 2000).Save(nil)
}

// The engine has short cuts for the usual forms of rules. Other spellings take the long way round, to the same end.
func TestShortCutsChangeNothing(t *testing.T) {
	want := finalState(t, "course")
	for _, override := range []string{
		"meal=other_mass+0", "inherit=byte+0", "mutate=bitxor(byte, bitshl(1, random(8)))", "mutation_odds=20+0*locus",
		"move_weight=pref+1+0*day", "move_weight=sees == 'rock' ? pref+1 : 1+pref", "frob_tax=period/10+2+0*age",
		"grass_tax=-period/5+0*x+(period%5 == 0 ? 0 : 1000)", "grass_backoff=min(2*period, 100+0*y)", "may_breed=day >= 0",
	} {
		if !bytes.Equal(finalState(t, "course", override), want) {
			t.Errorf("%s changes the run", override)
		}
	}
}

func TestOldConstantsKeepTheirMeaning(t *testing.T) {
	const old = `extends = "course"
[constants]
AGE = 2
X = 10
MEAL = 1
WORLD_WRAPS = 1
BYTE = 7
OTHER_MASS = 7
[rules]
frob_tax = "period/x + age*MEAL*WORLD_WRAPS"
`
	if !bytes.Equal(finalState(t, writePreset(t, old)), finalState(t, "course")) {
		t.Error("constants with the names of inputs, rules and parameters change the run")
	}
}

func TestTheFingerprintCoversEveryRule(t *testing.T) {
	const later = "intervention.a.set.grass_backoff=7"
	seen := map[string]string{}
	for _, overrides := range []string{
		"", "WORLD_WRAPS=true", "ROCK_BUMP_PENALTY=31", "FROB_HIT_PENALTY=11", "DNA_MUTATION_ODDS_PER_BYTE=21", "hit_gain=1",
		"meal=other_mass/2", "may_breed=false", "may_breed=age>1", "inherit=mate_byte", "mutate=0", "frob_tax=age", "frob_tax=day",
		"frob_tax=age+FROB_FIXED_OVERHEAD", "frob_tax=age+FROB_FIXED_OVERHEAD FROB_FIXED_OVERHEAD=9",
		"move_weight=x+1", "move_weight=y+1", "grass_tax=x", "grass_tax=y",
		// These taxes differ only at periods that the load does not foresee.
		"grass_backoff=x grass_tax=period==7?0:-2", "grass_backoff=x grass_tax=-2",
		later + " grass_tax=period==20?0:-2", later + " grass_tax=-2",
	} {
		fingerprint := testkit.Load(t, "course", strings.Fields(overrides)...).Fingerprint
		if other, taken := seen[fingerprint]; taken {
			t.Errorf("%q has the fingerprint of %q", overrides, other)
		}
		seen[fingerprint] = overrides
	}
}

func TestAdoptingIsSavingAndLoading(t *testing.T) {
	slow := testkit.Load(t, "course", "GRASS_UPDATE_PERIOD=700", "update_period=dna[2]*9+1", "INIT_ROCKS=7", "grass_backoff=period+mass*99")
	quick := testkit.Load(t, "course", "GRASS_MAX_UPDATE_PERIOD=13", "birth_mass=dna[4]+1", "frob_tax=1")
	for _, change := range [][2]*engine.Model{{slow, quick}, {quick, slow}} {
		adopted := testkit.Run(change[0], 1, 1500)
		loaded := change[1].New()
		if err := loaded.Load(adopted.Save(nil)); err != nil {
			t.Fatal(err)
		}
		change[1].Editor.Adopt(adopted)
		before := adopted.Save(nil)
		for _, world := range []engine.World{adopted, loaded} {
			world.Advance(9000, math.MaxInt)
		}
		if !bytes.Equal(adopted.Save(nil), loaded.Save(nil)) || !slices.Equal(adopted.Metrics(nil), loaded.Metrics(nil)) {
			t.Errorf("an adopted world comes to %v, and a loaded one to %v", adopted.Metrics(nil), loaded.Metrics(nil))
		}
		if bytes.Equal(adopted.Save(nil), before) {
			t.Error("the run had ended before the change, which tests nothing")
		}
	}
}

func TestARunEndsOnlyOnceItHasHadFrobs(t *testing.T) {
	const late = `extends = 'course'
params = { INIT_FROBS = 0, MAX_SIMULATION_LENGTH = 60 }
intervention.arrival = { day = 50, add = 'frob', count = 3 }
`
	const cull = "intervention.cull = { day = 55, remove = 'frob' }\n"
	const rescue = "intervention.rescue = { day = 55, map = 'F', x = 1, y = 1 }\n"
	for text, want := range map[string]engine.Status{
		late:                 {Day: 60, End: engine.EndLimit, Survived: true},
		late + cull:          {Day: 55, End: engine.EndExtinct},
		late + cull + rescue: {Day: 60, End: engine.EndLimit, Survived: true},

		strings.Replace(late, "count = 3", "enabled = false", 1) + cull: {Day: 60, End: engine.EndLimit},
	} {
		model := testkit.Load(t, writePreset(t, text))
		if got := testkit.Run(model, 1, model.Days).Advance(0, 0); got != want {
			t.Errorf("with %s the run ends as %+v, want %+v", text, got, want)
		}
		if isFutile := strings.Contains(text, "enabled"); (model.Futile != "") != isFutile {
			t.Errorf("with %s Futile is %q", text, model.Futile)
		}
	}
}

func TestAnInterventionsDNAComesBeforeThatOfItsSpecies(t *testing.T) {
	list := func(b int) string { return "[" + strings.Repeat(fmt.Sprint(b, ", "), 19) + "]" }
	model := testkit.Load(t, writePreset(t, "extends = 'course'\nparams.INIT_FROBS = 0\n"+
		"[species.s]\ncount = 0\nDNA_BIRTH_MASS = 9\ngenome = "+list(1)+"\n"+
		"[intervention.a]\nadd = 's'\ncount = 1\n"+
		"[intervention.b]\nadd = 's'\ncount = 1\ngenome = "+list(2)+"\n"))
	var founders []byte
	exporter, _ := engine.As[engine.Exporter](testkit.Run(model, 1, 0))
	exporter.Export("founders", func(text []byte) { founders = append(founders, text...) })()
	if want := "\n9" + strings.Repeat(",1", 18) + "\n9" + strings.Repeat(",2", 18) + "\n"; !strings.HasSuffix(string(founders), want) {
		t.Errorf("the frobs are %s", founders)
	}
}

func TestATraceIsTheSameRun(t *testing.T) {
	for _, name := range []string{"corners", "islands", "drought"} {
		model := testkit.Load(t, variantPath(name))
		world := testkit.Run(model, 1, 0)
		tracer, _ := engine.As[engine.Tracer](world)
		events := 0
		for _, ok := tracer.Trace(nil); ok; _, ok = tracer.Trace(nil) {
			events++
		}
		plain := testkit.Run(model, 1, model.Days)
		if !bytes.Equal(world.Save(nil), plain.Save(nil)) || testkit.Row(model, plain, 1)["events"] != strconv.Itoa(events) {
			t.Errorf("the trace of %s has %d events and ends at %v, against %v", name, events, world.Metrics(nil), plain.Metrics(nil))
		}
	}
}
