package run_test

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/testkit"
)

// detailedEvents traces a run to its end, and holds each row against the plain trace of another.
func detailedEvents(t *testing.T, r *run.Run) (events []record) {
	t.Helper()
	plain, _ := engine.As[engine.Tracer](start(t, run.Setup{Model: r.Model}).World)
	tracer, _ := engine.As[engine.Tracer](r.World)
	detailer, _ := engine.As[engine.DetailedTracer](r.World)
	detailed := run.DetailedTrace(tracer, detailer)
	columns := detailed.TraceColumns()
	for {
		want, wantMore := plain.Trace(nil)
		row, more := detailed.Trace(nil)
		if more != wantMore || !slices.Equal(row[:len(want)], want) {
			t.Fatalf("event %d is %v in detail, and %v without", len(events), row, want)
		}
		if !more {
			break
		}
		event := record{}
		for i, column := range columns {
			event[column] = row[i].String()
		}
		events = append(events, event)
	}
	if !bytes.Equal(r.World.Save(nil), testkit.Run(r.Model, r.Seed, run.Never).Save(nil)) {
		t.Fatal("the traced run ends in another state than the plain one")
	}
	return events
}

func did(event record, word string) bool { return slices.Contains(strings.Fields(event["did"]), word) }

func TestADetailedTraceTellsEachBirthAndDeathOfTheLineage(t *testing.T) {
	for world, model := range smallModels(t) {
		r := start(t, run.Setup{Model: model, Lineage: lineage.All})
		events := detailedEvents(t, r)
		tree := familyTree(t, r)
		mothers := map[string]string{}
		deaths := map[string]string{}
		for _, event := range events {
			for child := range strings.FieldsSeq(event["children"]) {
				mothers[child] = event["id"]
			}
			if did(event, "gave_birth") != (event["children"] != "") {
				t.Fatalf("%s: the children do not fit the deed in %v", world, event)
			}
			if did(event, "died") {
				deaths[event["id"]] = event["day"]
			}
			if did(event, "killed") {
				deaths[event["target"]] = event["day"]
			}
		}
		for id, entry := range tree {
			parents := strings.Split(strings.Trim(entry["ancestor_list"], "[]"), ",")
			mother, wasBorn := mothers[id]
			birthFits := wasBorn && slices.Contains(parents, mother) || !wasBorn && parents[0] == "none"
			if !birthFits || deaths[id] != entry["destruction_time"] {
				t.Fatalf("%s: the lineage has %v, and the trace a birth by %q and a death on day %q", world, entry, mother, deaths[id])
			}
		}
	}
}

// Penalties of 0 leave no mark on a mass, so that only the deed tells a rock from a frob.
func TestEachTurnOfAFrobOrAGrassHasItsWord(t *testing.T) {
	for name, overrides := range map[string][]string{
		"usual":     nil,
		"harmless":  {"rock_penalty=0", "hit_penalty=0"},
		"by chance": {"grass_tax=random(25)-15"},
	} {
		model := testkit.Load(t, "course", append(overrides, "MAX_SIMULATION_LENGTH=300")...)
		r := start(t, run.Setup{Model: model})
		counts := map[string]int{}
		grasses := map[string]record{} // the latest turn of each
		for _, event := range detailedEvents(t, r) {
			for word := range strings.FieldsSeq(event["did"]) {
				counts[event["kind"]+" "+word]++
			}
			counts[event["cause"]]++
			if event["kind"] == "G" {
				checkGrass(t, grasses[event["id"]], event, model.Preset.Int("GRASS_BIRTH_MASS"))
				grasses[event["id"]] = event
			}
		}
		row := testkit.Row(model, r.World, 1)
		for word, column := range map[string]string{
			"F ate": "meals", "F gave_birth": "births", "F killed": "deaths_hit",
			"deaths_rock": "deaths_rock", "deaths_starved": "deaths_starved",
		} {
			if strconv.Itoa(counts[word]) != row[column] {
				t.Errorf("%s: the trace has %q %d times, but %s is %s", name, word, counts[word], column, row[column])
			}
		}
		if counts["F hit_rock"] == 0 || counts["F hit_frob"] == 0 || counts["G crowded"] == 0 || counts["F nothing"] > 0 {
			t.Errorf("%s: the words are %v", name, counts)
		}
	}
}

// checkGrass holds what a grass did in one turn against its mass at the next.
func checkGrass(t *testing.T, turn, next record, birthMass int64) {
	t.Helper()
	before, _ := strconv.ParseInt(turn["mass"], 10, 64)
	after, _ := strconv.ParseInt(next["mass"], 10, 64)
	fits := map[string]bool{
		"": true, "gave_birth": true, "crowded": after == birthMass,
		"grew": after > before, "shrank": after < before, "nothing": after == before,
	}
	if !fits[turn["did"]] {
		t.Fatalf("a grass's turn is %v, and its next %v", turn, next)
	}
}

func TestARuleThatFailsIsTheLastDeed(t *testing.T) {
	r := start(t, run.Setup{Model: testkit.Load(t, "course", "frob_tax=day < 30 ? 1 : 1/(day-day)")})
	events := detailedEvents(t, r)
	if last := events[len(events)-1]; last["did"] != "failed" || last["kind"] != "F" {
		t.Errorf("the last event is %v", last)
	}
}
