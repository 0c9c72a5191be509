package eruntic_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/eruntic"
	"frobworld/engine/worldtest"
	"frobworld/internal/testkit"
)

func TestContract(t *testing.T) {
	for i, overrides := range []string{
		"", "MAX_X=1 MAX_Y=2 region.world.rocks=3 region.world.animals=4", "soup.attack.weight=20 soup.eat-meat.weight=9 soup.drop-marker.weight=20 DEFENDING_COST=50",
		"MARKER_DECAY_RATE=0 soup.drop-marker.weight=30 MAX_PROGRAM_NODES=9 PROGRAM_TO_REPOPULATE=(move)",
	} {
		model := testkit.Load(t, "eruntic", append(strings.Fields(overrides), "MAX_SIMULATION_LENGTH=600")...)
		worldtest.Contract(t, model, int64(i+1), eruntic.CheckStrictly)
	}
	worldtest.Contract(t, testkit.Load(t, "eruntic-niches", "MAX_SIMULATION_LENGTH=400"), 1, eruntic.CheckStrictly)
}

func TestRandomProgramsComeToSustainThemselves(t *testing.T) {
	model := testkit.Load(t, "eruntic")
	sustained := 0
	for seed := range int64(10) {
		row := testkit.Row(model, testkit.Run(model, seed+1, model.Days), seed+1)
		if born, _ := strconv.Atoi(row["natural_born"]); row["survived"] == "true" && born >= 30 {
			sustained++
		}
	}
	if sustained < 8 {
		t.Errorf("only %d of 10 did", sustained)
	}
}

func TestOnlyBirthsAllocate(t *testing.T) {
	model := testkit.Load(t, "eruntic", "soup.mate.weight=0", "soup.mate-if=.weight=0", "soup.mate-if<.weight=0", "IMMIGRANT_EVERY=0", "REPOPULATE_BELOW=0",
		"MAX_ANIMAL_AGE=9999", "EXISTENCE_COST=0", "SENSING_COST=0", "MOVEMENT_COST=0")
	world := testkit.Run(model, 1, 5000)
	if n := testing.AllocsPerRun(4, func() { world.Advance(world.Advance(0, 0).Day+500, math.MaxInt) }); n != 0 || world.Advance(0, 0).Ended() {
		t.Errorf("500 cycles allocate %v times, to %+v", n, world.Advance(0, 0))
	}
}

func TestAZonesDataAddsUpToTheRun(t *testing.T) {
	model := testkit.Load(t, "eruntic", "MAX_SIMULATION_LENGTH=1000")
	world := testkit.Run(model, 1, 0)
	text := ""
	world.(engine.Exporter).Export("zone-0", func(piece []byte) { text += string(piece) })
	world.Advance(model.Days, math.MaxInt)
	lines := strings.Split(strings.TrimSpace(text), "\n")
	header := strings.Split(lines[0], "\t")
	last := []string(nil)
	births := 0
	for _, line := range lines[1:] {
		last = strings.Split(line, "\t")
		n, _ := strconv.Atoi(last[slices.Index(header, "births")])
		births += n
	}
	row := testkit.Row(model, world, 1)
	pool := world.(engine.Tabulator).Tables()[0].Rows[0]
	if len(lines) != 11 || len(last) != len(header) || header[0] != "TIME" || last[0] != "1000" || last[1] != row["animals"] ||
		fmt.Sprint(births) != row["births"] || last[slices.Index(header, pool[0].String())] != pool[1].String() {
		t.Errorf("the row is %v, and the zone:\n%s", row, text)
	}
}

func BenchmarkAnimalCycles(b *testing.B) {
	model := testkit.Load(b, "eruntic")
	world := model.New()
	seed := int64(0)
	cycles := 0.0
	for b.Loop() {
		seed++
		world.Reset(seed)
		world.Advance(model.Days, math.MaxInt)
		n, _ := world.Metrics(nil)[model.Metric("animal_cycles")].Float()
		cycles += n
	}
	b.ReportMetric(cycles/1e6/b.Elapsed().Seconds(), "million/s")
}

func ExampleDefinition() {
	for _, table := range eruntic.Definition().Schema.Tables {
		fmt.Println(table.Name)
	}
	// Output:
	// soup
	// region
	// zone
}
