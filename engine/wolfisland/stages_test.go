package wolfisland_test

import (
	"math"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

// These tests hold the stages to the section of docs/wolfisland.md that leads to the balanced model.

// A fate is what became of one run.
type fate struct {
	end                       string
	hares, wolves, wolfBirths float64
}

func fateOf(model *engine.Model, seed int64) fate {
	world := testkit.Run(model, seed, 0)
	f := fate{end: world.Advance(model.Days, math.MaxInt).End}
	f.hares, f.wolves = counts(model, world)
	f.wolfBirths, _ = world.Metrics(nil)[model.Metric("wolf_births")].Float()
	return f
}

func (f fate) wolvesDiedOut() bool { return f.end == engine.EndExtinct && f.wolves == 0 && f.hares > 0 }
func (f fate) haresDiedOut() bool  { return f.end == engine.EndExtinct && f.hares == 0 && f.wolves > 0 }
func (f fate) wolvesOverran() bool { return f.end == "overcrowded" && f.wolves >= 8000 }
func (f fate) haresOverran() bool  { return f.end == "overcrowded" && f.hares >= 8000 }
func (f fate) bothLasted() bool    { return f.end == engine.EndLimit && f.hares > 0 && f.wolves > 0 }

func (f fate) wolvesMultipliedAndDiedOut() bool { return f.wolvesDiedOut() && f.wolfBirths >= 100 }

// checkFates requires a fate of at least 8 in 10 of the seeds from 1 to last.
func checkFates(t *testing.T, model *engine.Model, last int64, isStated func(fate) bool) {
	t.Helper()
	var others []fate
	for seed := int64(1); seed <= last; seed++ {
		if f := fateOf(model, seed); !isStated(f) {
			others = append(others, f)
		}
	}
	if int64(len(others))*10 > last*2 {
		t.Errorf("%d of %d runs of %s with %q end otherwise: %+v", len(others), last, model.Preset.Name, model.Preset.Overrides, others)
	}
}

func TestTheStagesEndAsStated(t *testing.T) {
	t.Parallel()
	seeds := testkit.Size[int64](3, 50)
	checkFates(t, testkit.Load(t, "wolf-famine"), seeds, fate.wolvesMultipliedAndDiedOut)
	checkFates(t, testkit.Load(t, "wolf-overrun"), seeds, fate.haresOverran)
}

func TestOnlyTheStagesSuggestTheBalancedModel(t *testing.T) {
	for preset, want := range map[string]string{
		"wolf-famine": "wolf-island", "wolf-overrun": "wolf-island", "wolf-island": "", "wolf-classic": "",
	} {
		if got := testkit.Load(t, preset).Suggested; got != want {
			t.Errorf("%s suggests %q, want %q", preset, got, want)
		}
	}
}

// Each step of the walk keeps the changes of those before it.
func TestTheWalkLeadsToTheBalancedModel(t *testing.T) {
	t.Parallel()
	if testkit.Thorough() {
		checkFates(t, testkit.Load(t, "wolf-famine", "WOLF_ADULT_AGE=15", "INIT_HARES=0"), 10, fate.wolvesOverran)
	}
	var overrides []string
	for _, step := range []struct {
		changes  string
		isStated func(fate) bool
		preset   string // the built-in preset that has the same rules, if there is one
	}{
		{"WOLF_PREGNANCY_TIME=30", fate.wolvesDiedOut, ""},
		{"WOLF_SIGHT=5 HARE_FOOD_VALUE=50", fate.haresDiedOut, ""},
		{"HARE_CONCEPTION_CHANCE=0.01", fate.haresOverran, "wolf-overrun"},
		{"GRASS_FLOOR=25 GRASS_MAX=50 HARE_TURN_COST=1", fate.haresOverran, ""},
		{"HARE_MOVEMENT=nearest WOLF_SPEED=2", fate.haresOverran, ""},
		{
			"HARE_BREEDING=sexes HARE_CONCEPTION_CHANCE=1 HARE_ADULT_AGE=50 HARE_PREGNANCY_TIME=15 HARE_BIRTH_COST=50",
			fate.haresDiedOut, "",
		},
		{
			"WORLD_WIDTH=20 WORLD_HEIGHT=20 INIT_HARES=100 INIT_WOLVES=30 HARE_FOUNDER_AGE=149 WOLF_FOUNDER_AGE=499",
			fate.haresDiedOut, "",
		},
		{"HARE_MOVEMENT=weights WOLF_MOVEMENT=weights", fate.haresDiedOut, ""},
		{"WOLF_SIGHT=10 MAX_ANIMALS=100000", fate.bothLasted, "wolf-island"},
	} {
		overrides = append(overrides, strings.Fields(step.changes)...)
		model := testkit.Load(t, "wolf-famine", overrides...)
		if step.preset != "" && model.Fingerprint != testkit.Load(t, step.preset).Fingerprint {
			t.Errorf("after %s the rules are not those of %s", step.changes, step.preset)
		}
		if testkit.Thorough() {
			checkFates(t, model, 5, step.isStated)
		}
	}
}
