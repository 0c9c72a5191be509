package frobworld_test

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"

	"frobworld/internal/testkit"
)

// The maps and the trace of testdata/frobworld are checked through the command
// line, in cmd/frob/cli/testdata/vectors.txtar.
func TestRowsMatchTheVectors(t *testing.T) {
	for file, preset := range map[string]string{"v1.0": "v1.0", "v1.0-overrides": "v1.0", "v1.0-truncated": "v1.0-truncated", "course": "course"} {
		checkRows(t, "../../testdata/frobworld/"+file+".csv", preset)
	}
}

// variants are the presets of testdata/variants, whose rows come from an independent program.
var variants = []string{"ageing", "corners", "drought", "invasion", "islands", "predators", "seasons", "sex", "torus"}

func variantPath(name string) string { return "../../testdata/variants/" + name + ".toml" }

func TestRowsMatchTheVariants(t *testing.T) {
	for _, name := range variants {
		checkRows(t, "../../testdata/variants/"+name+".csv", variantPath(name))
	}
}

func checkRows(t *testing.T, file, preset string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%s: %d records, %v", file, len(records), err)
	}
	for _, record := range records[1:] {
		want := map[string]string{}
		for i, column := range records[0] {
			want[column] = record[i]
		}
		model := testkit.Load(t, preset, strings.Fields(want["set"])...)
		seed, _ := strconv.ParseInt(want["seed"], 10, 64)
		got := testkit.Row(model, testkit.Run(model, seed, model.Days), seed)
		for column, value := range want {
			if column != "set" && got[column] != value {
				t.Errorf("%s %s, seed %d: %s is %q, want %q", file, want["set"], seed, column, got[column], value)
			}
		}
	}
}
