package frobworld_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

func field(details engine.Details, name string) string {
	i := slices.IndexFunc(details.Fields, func(f engine.Field) bool { return f.Name == name })
	if i < 0 {
		return ""
	}
	return details.Fields[i].Value
}

// inspectFirst inspects the first thing of a group on day 0, and checks that looking changes nothing.
func inspectFirst(t *testing.T, group string, overrides ...string) engine.Details {
	t.Helper()
	model := testkit.Load(t, "v1.0", overrides...)
	world := testkit.Run(model, 1, 0)
	before := world.Save(nil)
	things := world.View(engine.Sight{Area: model.Grid.Bounds()}, nil)
	first := slices.IndexFunc(things, func(thing engine.Thing) bool { return model.Groups[thing.Group].Name == group })
	details, _ := world.Inspect(things[first].ID)
	if !bytes.Equal(world.Save(nil), before) {
		t.Errorf("with %q, looking changes the world", overrides)
	}
	return details
}

func TestInspectEvaluatesDynamicRulesForTheNextTurn(t *testing.T) {
	frob := inspectFirst(t, "frob", "frob_tax=age+day-day+frobs", "move_weight=direction == 'east' ? mass : 100")
	var turn int64
	if _, err := fmt.Sscanf(field(frob, "next turn"), "day %d", &turn); err != nil {
		t.Fatal(err)
	}
	tax := turn + 40
	east := int64(math.Round(100 * float64(100-tax) / float64(400-tax)))
	if field(frob, "tax a turn") != fmt.Sprint(tax) || frob.Tables[1].Cells[2] != east {
		t.Errorf("the frob has %v and the odds %v, want a tax of %d and %d%% for east", frob.Fields, frob.Tables[1].Cells, tax, east)
	}
	grass := inspectFirst(t, "grass", "grass_tax=-x-100*grass")
	if want := fmt.Sprint(grass.X + 100*40); field(grass, "gain a turn") != want {
		t.Errorf("the grass has %v, want a gain of %s", grass.Fields, want)
	}
}

func TestInspectSaysWhatItCannotKnow(t *testing.T) {
	for overrides, want := range map[string][2]string{
		"":                                    {"3", ""},
		"frob_tax=random(3)":                  {"left to random", ""},
		"frob_tax=day>=0?7:random(3)":         {"7", ""},
		"frob_tax=random(3) move_weight=mass": {"left to random", "left to random"},
		"move_weight=1+random(3)":             {"3", "left to random"},
		"frob_tax=1/(x-x)":                    {"frob_tax would fail", ""},
		"move_weight=-x":                      {"3", "move_weight would fail"},
		"frob_tax=mass move_weight=mass":      {"100", "it will starve first"},
	} {
		frob := inspectFirst(t, "frob", strings.Fields(overrides)...)
		got := [2]string{field(frob, "tax a turn"), field(frob, "odds of a move")}
		if isBlank := frob.Tables[1].Cells[0] < 0; got != want || isBlank != (want[1] != "") {
			t.Errorf("with %s the tax and the odds are %q and %v, want %q", overrides, got, frob.Tables[1].Cells, want)
		}
	}
	if got := field(inspectFirst(t, "rock", "rock_penalty=7"), "costs a frob"); got != "7 mass a bump" {
		t.Errorf("a rock costs %q", got)
	}
}

func TestARockThatComesBackWasNeverReportedGone(t *testing.T) {
	model := testkit.Load(t, "v1.0", "intervention.a.day=5", "intervention.a.remove=rock")
	world := testkit.Run(model, 1, 0)
	things := world.View(engine.Sight{Area: model.Grid.Bounds().Inset(1)}, nil)
	rock := things[slices.IndexFunc(things, func(thing engine.Thing) bool { return thing.Group == 0 })]
	world.Advance(5, math.MaxInt)
	if details, known := world.Inspect(rock.ID); !known || details.Title != "Rock, taken away" {
		t.Errorf("its place is inspected as %+v, %t", details, known)
	}
}
