package evolve_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/evolve"
	"frobworld/engine/worldtest"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

// checkRows requires each row of a CSV text, which starts with a seed and a number of steps.
func checkRows(t *testing.T, csv string, overrides func(seed int64) []string) {
	t.Helper()
	lines := strings.Fields(csv)
	if len(lines) < 2 {
		t.Fatal("there are no rows")
	}
	for _, line := range lines[1:] {
		want := strings.Split(line, ",")
		seed, _ := strconv.ParseInt(want[0], 10, 64)
		if len(want[1]) > 7 && !testkit.Thorough() {
			continue
		}
		model := testkit.Load(t, "evolve-small", append(overrides(seed), "MAX_STEPS="+want[1])...)
		row := testkit.Row(model, testkit.Run(model, seed, model.Days), seed)
		for i, column := range strings.Split(lines[0], ",") {
			if row[column] != want[i] {
				t.Errorf("%s is %s in %s", column, row[column], line)
			}
		}
	}
}

func with(overrides string) func(int64) []string {
	return func(int64) []string { return strings.Fields(overrides) }
}

func TestTheSmallWorldIsThatOfTheOriginal(t *testing.T) {
	file, err := os.ReadFile("../../testdata/evolve-small.csv")
	if err != nil {
		t.Fatal(err)
	}
	checkRows(t, string(file), with(""))
	checkRows(t, `seed,steps,days,organisms,cells,born,died,spores,organic,end
		1,1000,103,23,23,21,2,3,0,steps  1,10000,264,77,77,138,65,9,0,steps  1,100000,1199,114,114,792,682,7,0,steps`, with("strains.0.max_apply=0"))
	checkRows(t, "seed,steps,days,organisms,born  2147483648,10000,284,70,122  -2147483645,10000,340,54,118", with(""))
}

func TestContract(t *testing.T) {
	t.Parallel()
	days := testkit.Size("MAX_SIMULATION_LENGTH=400", "MAX_SIMULATION_LENGTH=900")
	muddles := testkit.Size[int64](2, 6)
	for _, preset := range []string{"evolve", "evolve-small", "evolve-meadow"} {
		worldtest.Contract(t, testkit.Load(t, preset, days), 1, evolve.CheckInvariants)
	}
	for seed := range muddles {
		model := testkit.Load(t, "evolve", append(muddled(seed), "MAX_SIMULATION_LENGTH=1500")...)
		worldtest.Contract(t, model, seed+1, evolve.CheckInvariants)
	}
}

// lone returns a world whose one founder, at 32, 24 with 1000 energy, has run some code.
func lone(t *testing.T, code string, overrides ...string) engine.World {
	overrides = append([]string{"strains.0.program={ " + code + " { 1 ?loop } call }", "strains.0.population=1", "strains.0.energy=1000"}, overrides...)
	return testkit.Run(testkit.Load(t, "evolve-small", overrides...), 1, 99)
}

func field(world engine.World, name string) string { return fieldOf(world, 1, name) }

func fieldOf(world engine.World, id engine.ID, name string) string {
	details, _ := world.Inspect(id)
	for _, f := range details.Fields {
		if f.Name == name {
			return f.Value
		}
	}
	return "none"
}

func TestWhereWeDepartFromTheOriginal(t *testing.T) {
	const child = "1 0 500 0 1 SPAWN pop "
	for _, test := range []struct{ code, overrides, name, want string }{
		{child + "1 0 EAT", "eat_mode=bite-spore-energy,victim-survives spore_energy=7", "energy", "507"},
		{child + "1 0 EAT", "eat_mode=576 grow_energy=9999", "energy", "1000"},
		{"5 0 0 SEND-ENERGY 7 + MOOD!", "send_energy_mode=along-ray look_mode=invisible", "mood", "7"},
		{"9 0 0 SEND", "send_mode=interrupt=2", "message", "9"}, // there is no block 2
	} {
		overrides := []string{"strains.0.max_apply=0"}
		for _, override := range strings.Fields(test.overrides) {
			overrides = append(overrides, "strains.0."+override)
		}
		if got := field(lone(t, test.code, overrides...), test.name); got != test.want {
			t.Errorf("%s: %s is %s, want %s", test.code, test.name, got, test.want)
		}
	}
}

func TestKeysAndTheMouse(t *testing.T) {
	model := testkit.Load(t, "evolve-small", "strains.0.key_press_mode=key-interrupt=1,mouse-interrupt=2",
		"strains.0.program={ 1 ?loop } { KEY-PRESS R0! } { MOUSE-POS R2! R1! --R3 pop }")
	world := testkit.Run(model, 1, 5)
	for i, step := range []struct {
		input engine.Input
		want  string
	}{{engine.Input{Key: 'a'}, "97, 0, 0, 0,"}, {engine.Input{Key: 'a', Pointing: true, Pointer: image.Pt(3, 4)}, "97, 3, 4, -1,"}, {engine.Input{}, "0, -1, -1, -2,"}} {
		world.(engine.Steerable).Steer(step.input)
		world.Advance(int64(30*i+30), math.MaxInt)
		if !strings.HasPrefix(field(world, "R0 to R9"), step.want) {
			t.Errorf("after %+v the registers are %s", step.input, field(world, "R0 to R9"))
		}
	}
}

func TestModesByNameAndByNumberAgree(t *testing.T) {
	named := testkit.Load(t, "evolve", `strains.0.eat_mode=["Bite-Half", "victim_survives", "interrupt = 3"]`, "strains.0.merge_mode=even")
	if named.Fingerprint != testkit.Load(t, "evolve", "strains.0.eat_mode=3712", "strains.0.merge_mode=2").Fingerprint || named.Fingerprint == testkit.Load(t, "evolve").Fingerprint {
		t.Error("they differ, or change nothing")
	}
}

func TestBadSettings(t *testing.T) {
	for override, want := range map[string]string{
		"0.eat_mode=bite-haf": "did you mean bite-half?", "0.eat_mode=interrupt": "as in interrupt=1", "0.eat_mode=self=1": "takes no value",
		"0.eat_mode=interrupt=1,2048": "two values", "0.look_mode=-1": "from 0 to 65535", "0.merge_mode=3": "random, odd or even",
		"0.protected_instructions=SPAWM": "did you mean SPAWN?", "0.energy=3": "above strains.0.energy", "0.population=19000": "do not fit",
		"0.program={ print }": "in line 1 of strains.0.program: print", "0.enabled=false": "no strain has founders", "8.name=x": "unknown key 8",
		"0.program=my walk.txt": "must end in .kf",
	} {
		if _, err := presets.Load("evolve", "strains."+override); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", override, err, want)
		}
	}
}

func TestGrazersCannotEscapeTheirProtectedCode(t *testing.T) {
	model := testkit.Load(t, "evolve-meadow", "MAX_SIMULATION_LENGTH=10000")
	kernels := map[string]bool{}
	brains := map[string]bool{}
	world := testkit.Run(model, 1, model.Days)
	for _, thing := range world.View(engine.Sight{Area: model.Grid.Bounds()}, nil) {
		if details, _ := world.Inspect(thing.ID); model.Groups[thing.Group].HasTraits && thing.Trait == 1 {
			kernel, brain, _ := strings.Cut(details.Code.Text, "row7:")
			kernels[kernel] = true
			brains[brain] = true
			if strings.Contains(brain, "OMOVE") || strings.Contains(brain, " EAT") {
				t.Errorf("a brain has a protected instruction: %s", brain)
			}
		}
	}
	if row := testkit.Row(model, world, 1); len(kernels) != 1 || len(brains) < 10 || row["strains.0.count"] == "0" {
		t.Errorf("%d kernels and %d brains in %v", len(kernels), len(brains), row)
	}
}

func TestOnlyBirthsAllocate(t *testing.T) {
	world := testkit.Run(testkit.Load(t, "evolve", "strains.0.make_spore_mode=no-laying"), 1, 3000)
	if n := testing.AllocsPerRun(4, func() { world.Advance(world.Advance(0, 0).Day+500, math.MaxInt) }); n != 0 || world.Advance(0, 0).Ended() {
		t.Errorf("500 days allocate %v times, to %+v", n, world.Advance(0, 0))
	}
}

func ExampleDefinition() {
	fmt.Println(evolve.Definition().Schema.Tables[0].Keys)
	// Output: [0 1 2 3 4 5 6 7]
}
