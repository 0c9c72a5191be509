package evolve_test

import (
	"fmt"
	"math"
	"testing"

	"frobworld/engine/evolve"
	"frobworld/engine/worldtest"
	"frobworld/internal/run/saved"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

// The founder of strain 0 spawns one of strain 3 that keeps its protection. Both
// then read the length of block 0 into their mood, which is -1 if it is protected.
func TestTheLivingFollowTheirProtector(t *testing.T) {
	const program = "strains.0.program={ 1 0 500 3 1 SPAWN 1 call } { 0 CBLEN MOOD! 1 ?loop }"
	for _, test := range []struct{ spawnMode, protecting, moods string }{
		{"other-strains", "0", "-1 8"},
		{"other-strains", "3", "8 -1"},
		{"other-strains,keep-protection", "0", "-1 -1"},
		{"other-strains,keep-protection", "3", "8 8"},
	} {
		set := intervene("day = 30 | lasts = 30 | set = { strains." + test.protecting + ".protected_blocks = 1 }")
		world := testkit.Run(build(t, pen+rivals+set, program, "strains.0.spawn_mode="+test.spawnMode), 1, 0)
		for i, want := range []string{"8 8", test.moods, "8 8"} {
			world.Advance(int64(30*i+30), math.MaxInt)
			if got := fieldOf(world, 1, "mood") + " " + fieldOf(world, 2, "mood"); got != want {
				t.Errorf("%+v: on day %d the moods are %s, want %s", test, 30*i+30, got, want)
			}
		}
	}
}

func TestAChildHasTheProtectorOfTheParentWithMoreProtection(t *testing.T) {
	toml := intervene(`day = 30 | add = "guests" | program = "{ -1 0 20 MAKE-SPORE { 1 ?loop } call }" | energy = 50 | x = 7 | y = 1 | height = 1`)
	model := build(t, pen+rivals+toml, "strains.0.program={ 1 0 500 3 1 SPAWN 2 call } { 1 0 100 MAKE-SPORE 2 call } { 1 ?loop }",
		"strains.0.protected_blocks=1", "strains.0.spawn_mode=other-strains,keep-protection")
	expect(t, model, testkit.Run(model, 1, 34), "born=2 sexual=1") // the invariants compare a count with its protector's
}

// Both files are of format 1, and hold the two organisms of TestTheLivingFollowTheirProtector with one block
// protected. The second was carried on with protected_blocks = 2, which left them a count that no strain has.
func TestAStateWithoutProtectorsKeepsItsCounts(t *testing.T) {
	for name, moods := range map[string]string{"kept-protection": "8 8", "outdated-protection": "-1 -1"} {
		file, err := saved.Read(presets.NewLibrary(), "testdata/"+name+".frob")
		if err != nil {
			t.Fatal(err)
		}
		resumed, err := file.Resume("MAX_SIMULATION_LENGTH=60", "strains.0.protected_blocks=0")
		if err != nil {
			t.Fatal(err)
		}
		world := reload(t, resumed.Model, resumed.World)
		world.Advance(60, math.MaxInt)
		if got := fieldOf(world, 1, "mood") + " " + fieldOf(world, 2, "mood"); got != moods {
			t.Errorf("in %s the moods are %s, want %s", name, got, moods)
		}
	}
}

func TestTheLivingTurnInvisible(t *testing.T) {
	toml := intervene(`add = "guests" | program = "{ 1 ?loop }" | energy = 5 | x = 6 | y = 1 | width = 1 | height = 1`,
		`day = 30 | set = { strains.3.look_mode = ["invisible"] }`)
	model := build(t, pen+rivals+toml, "strains.0.program={ 1 0 LOOK MOOD! pop 1 ?loop }")
	for day, distance := range map[int64]string{30: "2", 60: "4"} {
		if got := field(testkit.Run(model, 1, day), "mood"); got != distance {
			t.Errorf("on day %d the founder sees %s squares, want %s", day, got, distance)
		}
	}
}

func TestContractWithEveryVerb(t *testing.T) {
	t.Parallel()
	// By the earlier day, each intervention has acted.
	meadowDays := testkit.Size("MAX_SIMULATION_LENGTH=310", "MAX_SIMULATION_LENGTH=700")
	toml := "extends = \"evolve-meadow\"\n" + intervene(
		`day = 100 | every = 200 | lasts = 80 | set = { strains.1.max_apply = 0, strains.1.protected_blocks = 8, strains.0.look_mode = 8 }`,
		`day = 50 | every = 150 | add = "grazers" | count = 5 | copy_living = true`,
		`add = "organic" | count = 100`,
		`day = 300 | every = 100 | remove = "all" | percent = 30 | x = 60`,
		`day = 200 | x = 55 | y = 15 | map = "###..--\n  ###"`,
	)
	worldtest.Contract(t, build(t, toml, meadowDays), 1, evolve.CheckInvariants)

	toml = "extends = \"evolve-small\"\n" + intervene(`map = "ss##.."`, `day = 90 | add = "wanderers" | count = 4 | energy = 5000`,
		`day = 5 | every = 50 | add = "spore" | count = 30`, `day = 300 | remove = "cell" | percent = 50`)
	worldtest.Contract(t, build(t, toml, "MAX_SIMULATION_LENGTH=500", "strains.0.population=0"), 1, evolve.CheckInvariants)
}

func TestARunCutShortByStepsIsCarriedOn(t *testing.T) {
	toml := pen + intervene(`every = 4 | add = "sitters" | count = 2`, `day = 8 | every = 4 | remove = "cell" | percent = 20`,
		`day = 2 | every = 6 | lasts = 2 | set = { strains.0.protected_blocks = 1 }`)
	whole := build(t, toml)
	want := testkit.Run(whole, 1, 30)
	for steps := 1; steps <= 90; steps++ {
		limited, err := whole.With(fmt.Sprint("MAX_STEPS=", steps))
		if err != nil {
			t.Fatal(err)
		}
		ended := reload(t, limited, testkit.Run(limited, 1, 30))
		expect(t, limited, ended, fmt.Sprint("end=steps survived=true steps=", steps))
		carried := reload(t, whole, ended)
		carried.Advance(30, math.MaxInt)
		requireSame(t, fmt.Sprint("the run carried on from step ", steps), carried, want)
	}
}
