package testkit

import (
	"bytes"
	"encoding/csv"
	"os"
	"slices"
	"testing"
)

// CheckGolden requires each column of a golden CSV file, in its order, and allows others among them.
func CheckGolden(t *testing.T, rows []byte, path string) {
	t.Helper()
	golden, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; for a new preset, run UPDATE=1 go test ./presets", err)
	}
	got := parseCSV(t, rows)
	want := parseCSV(t, golden)
	if len(got) != len(want) {
		t.Fatalf("there are %d lines, and the golden file has %d", len(got), len(want))
	}
	previous := -1
	for wantAt, column := range want[0] {
		gotAt := slices.Index(got[0], column)
		if gotAt <= previous {
			t.Fatalf("the column %s is missing or out of order in %v", column, got[0])
		}
		previous = gotAt
		for line := 1; line < len(want); line++ {
			if got[line][gotAt] != want[line][wantAt] {
				t.Errorf("in row %d, %s is %q, want %q", line, column, got[line][gotAt], want[line][wantAt])
			}
		}
	}
}

func parseCSV(t *testing.T, text []byte) [][]string {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records
}
