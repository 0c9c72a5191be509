package presets_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

// What each built-in preset gives for a seed is promised for good. A world may
// gain columns, so the rows are compared by name. UPDATE=1 writes the file of a
// preset that has none, and never changes one that exists.
func TestGoldenRows(t *testing.T) {
	for _, name := range presets.NewLibrary().Catalog().Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := "../testdata/golden/" + name + ".csv"
			got := goldenRecords(testkit.Load(t, name))
			_, err := os.Stat(path)
			if errors.Is(err, fs.ErrNotExist) && os.Getenv("UPDATE") != "" {
				writeRecords(t, path, got)
			}
			compareRecords(t, got, readRecords(t, path))
		})
	}
}

// goldenRecords returns a header, and the rows of two seeds.
func goldenRecords(model *engine.Model) [][]string {
	columns := run.Columns(model)
	records := [][]string{columns}
	for run, seed := range []int64{1, -7} {
		row := testkit.Row(model, testkit.Run(model, seed, model.Days), seed)
		row["run"] = strconv.Itoa(run)
		var record []string
		for _, column := range columns {
			record = append(record, row[column])
		}
		records = append(records, record)
	}
	return records
}

// compareRecords requires each column of want, in its order, and allows others among them.
func compareRecords(t *testing.T, got, want [][]string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("the golden file has %d lines, want %d", len(want), len(got))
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

func readRecords(t *testing.T, path string) [][]string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; for a new preset, run UPDATE=1 go test ./presets", err)
	}
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func writeRecords(t *testing.T, path string, records [][]string) {
	t.Helper()
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(records); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, text.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
}
