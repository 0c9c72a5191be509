package evolve_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/evolve"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/testkit"
)

// pen is a world of 8 x 5 squares. Its one founder sits at 4, 2 with 1000 energy.
const pen = `extends = "evolve-small"
[params]
WORLD_WIDTH = 8
WORLD_HEIGHT = 5
MAX_SIMULATION_LENGTH = 100
[strains.0]
name = "sitters"
program = "{ 1 ?loop }"
population = 1
energy = 1000
max_apply = 0
`

// rivals adds a strain without founders to the pen, which moves its founder to 4, 1.
const rivals = "[strains.3]\nname = \"guests\"\nmax_apply = 0\n"

// pair makes the founder grow a second cell to its east.
const pair = "strains.0.program={ 1 0 GROW pop { 1 ?loop } call }"

// intervene writes a table for each list of fields, which have | between them.
func intervene(tables ...string) (toml string) {
	for i, fields := range tables {
		toml += fmt.Sprintf("[intervention.i%d]\n%s\n", i, strings.ReplaceAll(fields, " | ", "\n"))
	}
	return toml
}

func presetFile(t *testing.T, toml string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.toml")
	if err := os.WriteFile(path, []byte(toml), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func build(t *testing.T, toml string, overrides ...string) *engine.Model {
	t.Helper()
	return testkit.Load(t, presetFile(t, toml), overrides...)
}

// picture returns the rows of the map with / between them, _ for a blank square, and ~ for one with only an odour.
func picture(model *engine.Model, world engine.World) string {
	var rows []string
	for y := range model.Grid.Height {
		row := slices.Repeat([]rune{'_'}, model.Grid.Width)
		for _, thing := range world.View(engine.Sight{Area: model.Grid.Row(y)}, nil) {
			row[thing.X] = model.Groups[thing.Group].Glyph
		}
		rows = append(rows, strings.ReplaceAll(string(row), " ", "~"))
	}
	return strings.Join(rows, "/")
}

// expect requires columns to have values, given as NAME=VALUE, and the invariants to hold.
func expect(t *testing.T, model *engine.Model, world engine.World, columns string) {
	t.Helper()
	row := testkit.Row(model, world, 1)
	for _, column := range strings.Fields(columns) {
		name, want, _ := strings.Cut(column, "=")
		if row[name] != want {
			t.Errorf("%s is %q, want %s", name, row[name], want)
		}
	}
	if err := evolve.CheckInvariants(world); err != nil {
		t.Error(err)
	}
}

func TestWhatEachEditDoes(t *testing.T) {
	const (
		scene    = `map = "#.s\n\n\n\nC"`
		smelly   = "strains.0.program={ 7 1 0 EXUDE 7 -1 0 EXUDE { 1 ?loop } call }"
		noTwo    = "________/________/"
		emptyPen = noTwo + noTwo + "________"
	)
	for _, test := range []struct{ name, toml, override, picture, columns string }{
		{
			"a wall goes round what is there", intervene(`add = "barrier" | x = 4 | width = 1`), "",
			"____#___/____#___/____C___/____#___/____#___", "living_energy=1000 organic_energy=0",
		},
		{
			"a count is cut to the blank squares", intervene(`add = "organic" | count = 50 | energy = 7 | x = 3 | y = 2 | width = 3 | height = 1`), "",
			noTwo + "___.C.__/________/________", "organic=2 organic_energy=14",
		},
		{
			"founders bring a founder's share", intervene(`day = 5 | add = "Sitters" | x = 6 | y = 4`), "",
			noTwo + "____C___/________/______CC", "organisms=3 born=0 living_energy=3000 mean_generation=0.0000 steps=50",
		},
		{
			"a strain arrives by its key", rivals + intervene(`add = "3" | program = "{ nop 1 ?loop }" | energy = 5 | x = 7 | y = 4`), "",
			"________/____C___/________/________/_______C", "strains.0.count=1 strains.3.count=1 living_energy=1005 mean_program_size=2.5000",
		},
		{
			"a strain with nobody copies another", rivals + intervene(`add = "guests" | copy_living = true | energy = 5 | x = 7 | y = 4`), "",
			"________/____C___/________/________/_______C", "strains.3.count=1 mean_program_size=2.0000",
		},
		{
			"a strain with somebody copies its own",
			rivals + intervene(`add = "guests" | program = "{ nop nop 1 ?loop }" | energy = 5 | y = 4 | width = 1`,
				`add = "guests" | copy_living = true | energy = 5 | y = 4`), "",
			"________/____C___/________/________/CCCCCCCC", "strains.3.count=8 mean_program_size=3.7778",
		},
		{
			"with nobody to copy and no program, nothing comes",
			rivals + intervene(`remove = "all"`, `add = "guests" | copy_living = true | energy = 5`), "", emptyPen, "end=extinct",
		},
		{
			"an added spore hatches with one parent", intervene(`add = "spore" | x = 5 | y = 2 | width = 1 | height = 1`),
			"strains.0.program={ 1 0 20 MAKE-SPORE { 1 ?loop } call }",
			noTwo + "____CCs_/________/________", "born=1 sexual=0 living_energy=1080 spore_energy=20",
		},
		{
			"the limit of energy cuts an addition short", intervene(`add = "organic" | energy = 1073741823 | width = 2 | height = 1`), "",
			"._______/________/____C___/________/________", "organic_energy=1073741823",
		},
		{
			"a map draws each glyph", intervene(scene), "",
			"#.s_____/________/____C___/________/C_______", "organisms=2 living_energy=2000 spore_energy=100 organic_energy=100",
		},
		{
			"a map replaces, clears and leaves", intervene(scene, `map = ".- #\n\n\n\nC"`), "",
			"._s#____/________/____C___/________/C_______", "organisms=2 deaths_removed=1 died=0 living_energy=2000 organic_energy=100",
		},
		{
			"a map takes a whole body", intervene(`day = 15 | x = 5 | y = 2 | map = "#"`), pair,
			noTwo + "_____#__/________/________", "days=15 end=extinct deaths_removed=1 living_energy=0 organic_energy=0",
		},
		{
			"one cell in the area is enough", intervene(`day = 15 | remove = "sitters" | x = 5`), pair,
			emptyPen, "days=15 end=extinct survived=false deaths_removed=1 cells=0",
		},
		{
			"other strains and other places stay", rivals + intervene(`add = "guests" | copy_living = true | energy = 5 | y = 4 | x = 5`,
				`remove = "guests" | width = 7`), "",
			"________/____C___/________/________/_______C", "deaths_removed=2 living_energy=1005",
		},
		{
			"groups go one at a time", intervene(scene, `remove = "barrier"`, `remove = "spore"`, `remove = "dead cell"`), "",
			"_.______/________/____C___/________/C_______", "spore_energy=0 organic_energy=100 deaths_removed=0",
		},
		{
			"organic matter takes its energy along", intervene(scene, `remove = "organic"`, `remove = "cell" | y = 3`), "",
			"#_s_____/________/____C___/________/________", "living_energy=1000 organic_energy=0 deaths_removed=1",
		},
		{
			"a dead cell takes its organism along",
			intervene(`add = "0" | program = "{ 1 ?loop }" | x = 5 | y = 2 | width = 2 | height = 1`, `every = 1 | remove = "dead cell"`),
			"strains.0.program={ 1 0 EAT { 1 ?loop } call }",
			noTwo + "____C_C_/________/________", "deaths_removed=1 died=0 living_energy=3000",
		},
		{"an odour is removed", intervene(`day = 15 | remove = "odour" | x = 4`), smelly, noTwo + "___~C___/________/________", ""},
		{"an odour is cleared", intervene(`day = 15 | x = 3 | y = 2 | map = "-"`), smelly, noTwo + "____C~__/________/________", ""},
		{"all is all", intervene(scene, `day = 15 | remove = "all"`), smelly, emptyPen, "deaths_removed=2 end=extinct organic_energy=0"},
		{
			"the end is judged after the day's edits",
			intervene(`day = 15 | remove = "all"`, `day = 15 | add = "cell" | width = 1 | height = 1`), "",
			"C_______/________/" + noTwo + "________", "days=20 deaths_removed=1 steps=20",
		},
		{"an ended run is not revived", intervene(`day = 5 | remove = "all"`, `day = 6 | add = "cell"`), "", emptyPen, "days=5 end=extinct"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var overrides []string
			if test.override != "" {
				overrides = append(overrides, test.override)
			}
			model := build(t, pen+test.toml, overrides...)
			world := testkit.Run(model, 1, 20)
			if got := picture(model, world); got != test.picture {
				t.Errorf("the map is\n%s, want\n%s", got, test.picture)
			}
			expect(t, model, world, test.columns)
		})
	}
}

func TestTheDrawsAreAsDocumented(t *testing.T) {
	model := build(t, pen+intervene(`add = "sitters" | copy_living = true | count = 9 | x = 2 | y = 1 | width = 4 | height = 3`,
		`remove = "cell" | percent = 40`))
	for seed := range int64(20) {
		var draws kforth.Rand
		draws.Seed(seed)
		taken := map[image.Point]bool{{4, 2}: true}
		for len(taken) < 10 {
			at := image.Pt(draws.Between(2, 5), draws.Between(1, 3))
			if !taken[at] {
				taken[at] = true
				draws.Between(0, 0) // the organism to copy
			}
		}
		want := []byte(strings.Repeat("/________", 5)[1:])
		for x, y := range (engine.Sight{Area: model.Grid.Bounds()}).Cells() {
			if taken[image.Pt(x, y)] && draws.Between(0, 99) >= 40 {
				want[9*y+x] = 'C'
			}
		}
		if got := picture(model, testkit.Run(model, seed, 0)); got != string(want) {
			t.Errorf("with seed %d the map is\n%s, want\n%s", seed, got, want)
		}
	}
}

func TestABodyHasOneChanceToGo(t *testing.T) {
	model := build(t, pen+intervene(`day = 15 | remove = "cell" | percent = 50`), pair)
	for seed := range int64(20) {
		var draws kforth.Rand
		draws.Seed(seed)
		want := draws.Between(0, 99) < 50
		if gone := testkit.Run(model, seed, 20).Advance(0, 0).Ended(); gone != want {
			t.Errorf("with seed %d, gone is %t", seed, gone)
		}
	}
}

func TestAnEditThatFindsNothingChangesNothing(t *testing.T) {
	const base = "extends = \"evolve-small\"\n[params]\nMAX_SIMULATION_LENGTH = 400\n"
	plain := build(t, base)
	edited := build(t, base+intervene(`every = 1 | remove = "barrier" | percent = 50`, `every = 3 | lasts = 1 | set = { strains.0.name = "b" }`))
	if got, want := testkit.Run(edited, 1, 400).Metrics(nil), testkit.Run(plain, 1, 400).Metrics(nil); !slices.Equal(got, want) {
		t.Errorf("the metrics are %v, want %v", got, want)
	}
}

func TestAWorldWaitsForItsFirstOrganism(t *testing.T) {
	model := build(t, pen+rivals+intervene(`day = 60 | add = "sitters" | count = 2 | energy = 9`), "strains.0.population=0")
	if !slices.Equal(model.Species, []string{"strains.0.count", "strains.3.count"}) {
		t.Errorf("the rivals are %v", model.Species)
	}
	expect(t, model, testkit.Run(model, 1, 59), "days=59 end= organisms=0")
	expect(t, model, testkit.Run(model, 1, 100), "end=limit survived=true steps=80 living_energy=18")

	tooLate, err := model.With("MAX_SIMULATION_LENGTH=60")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, tooLate, testkit.Run(tooLate, 1, 100), "days=60 end=limit survived=false")
}

// A diary is a registry that writes down what it is told.
type diary []string

func (d *diary) Born(id engine.ID, parents [2]engine.ID, day int64, traits []engine.Value) {
	*d = append(*d, fmt.Sprint("born ", id, parents, day, traits))
}
func (d *diary) Died(id engine.ID, day int64) { *d = append(*d, fmt.Sprint("died ", id, day)) }
func (d *diary) Hold(id engine.ID)            { *d = append(*d, fmt.Sprint("hold ", id)) }
func (d *diary) Release(id engine.ID)         { *d = append(*d, fmt.Sprint("release ", id)) }

func TestTheLineageHasWhatIsAddedAndRemoved(t *testing.T) {
	model := build(t, pen+rivals+intervene(`day = 10 | add = "guests" | program = "{ 1 ?loop }" | energy = 5 | count = 1 | y = 4`,
		`day = 20 | remove = "all" | height = 4`, `day = 30 | y = 4 | map = "########"`),
		"strains.0.program={ 1 0 20 MAKE-SPORE { 1 ?loop } call }")
	var got diary
	world := model.New()
	world.(engine.Breeder).Register(&got)
	world.Reset(1)
	world.Advance(model.Days, math.MaxInt)
	want := diary{"born 1 [0 0] 0 [0 0 1000 2 8]", "hold 1", "born 2 [0 0] 10 [3 0 5 1 2]", "died 1 20", "release 1", "died 2 30"}
	if !slices.Equal(got, want) {
		t.Errorf("the registry is told\n%q, want\n%q", got, want)
	}
}
