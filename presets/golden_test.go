package presets_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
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
			if name == "evolve" || name == "evolve-meadow" || name == "wolf-island" {
				testkit.Slow(t)
			}
			path := "../testdata/golden/" + name + ".csv"
			var rows bytes.Buffer
			if err := csv.NewWriter(&rows).WriteAll(goldenRecords(testkit.Load(t, name))); err != nil {
				t.Fatal(err)
			}
			_, err := os.Stat(path)
			if errors.Is(err, fs.ErrNotExist) && os.Getenv("UPDATE") != "" {
				if err := os.WriteFile(path, rows.Bytes(), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			testkit.CheckGolden(t, rows.Bytes(), path)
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
