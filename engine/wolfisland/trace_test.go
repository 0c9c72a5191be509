package wolfisland_test

import (
	"bytes"
	"slices"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

// The island is empty at first, so that days pass without an event, and some of them have interventions.
func TestTheTraceAgreesWithThePlainRun(t *testing.T) {
	empty := testkit.Load(t, "wolf-island", "MAX_SIMULATION_LENGTH=40", "INIT_HARES=0", "INIT_WOLVES=0")
	model := testkit.WithInterventions(t, empty,
		"day=2;remove=grass;percent=50", "day=5;every=9;add=hare;count=6", "day=6;add=wolf;count=2", "day=12;lasts=5;set.HARE_SPEED=0")
	world := testkit.Run(model, 1, 0)
	tracer, _ := engine.As[engine.Tracer](world)
	turns := map[string]int{} // by day and species
	for row, more := tracer.Trace(nil); more; row, more = tracer.Trace(nil) {
		turn := row[0].String() + " " + row[1].String()
		turns[turn]++
		if turn == "13 hares" && !slices.Equal(row[2:4], row[6:8]) {
			t.Errorf("a hare with no speed has moved: %v", row)
		}
	}
	if turns["4 hares"] != 0 || turns["5 hares"] != 6 || turns["6 wolves"] != 2 || turns["13 hares"] == 0 {
		t.Errorf("the turns are %v", turns)
	}
	if !bytes.Equal(world.Save(nil), testkit.Run(model, 1, model.Days).Save(nil)) {
		t.Error("the traced run ends in another state than the plain one")
	}
}
