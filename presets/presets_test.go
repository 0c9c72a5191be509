package presets_test

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"frobworld/internal/experiment"
	"frobworld/internal/testkit"
	"frobworld/internal/text/table"
	"frobworld/presets"
)

func TestEveryBuiltinBuildsAndSurvivesCopying(t *testing.T) {
	library := presets.NewLibrary()
	for _, name := range library.Catalog().Names() {
		model := testkit.Load(t, name)
		if model.Preset.Description == "" || (model.Warnings != nil) != (name == "v1.0-truncated") {
			t.Errorf("%s: description %q, warnings %q", name, model.Preset.Description, model.Warnings)
		}
		preset, err := library.Catalog().Parse("copy", model.Preset.CommentedTOML())
		if err != nil {
			t.Fatal(err)
		}
		if again, err := library.Build(preset); err != nil || again.Fingerprint != model.Fingerprint {
			t.Errorf("%s: its copy differs (%v)", name, err)
		}
	}
}

// A world's base preset is read as its manual, and its docs page as the reference.
func TestEverySettingAndColumnIsDocumented(t *testing.T) {
	for _, schema := range presets.NewLibrary().Catalog().Schemas {
		base, err := os.ReadFile(schema.Base + ".toml")
		if err != nil {
			t.Fatal(err)
		}
		for _, param := range schema.Params {
			if !regexp.MustCompile(`(?m)^` + param.Name + ` = .*# \w|^#.*\n` + param.Name + ` = `).Match(base) {
				t.Errorf("%s.toml has no commented line for %s", schema.Base, param.Name)
			}
		}
		page, err := os.ReadFile("../docs/" + schema.World + ".md")
		if err != nil {
			t.Fatal(err)
		}
		for _, metric := range testkit.Load(t, schema.Base).Metrics {
			if !strings.Contains(string(page), "`"+metric.Name+"`") {
				t.Errorf("docs/%s.md does not explain the column %s", schema.World, metric.Name)
			}
		}
	}
}

// What each built-in preset gives for a seed is promised for good. UPDATE=1
// writes the rows of a new preset; it must never change those of a released one.
func TestGoldenRows(t *testing.T) {
	for _, name := range presets.NewLibrary().Catalog().Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			model, path := testkit.Load(t, name), "../testdata/golden/"+name+".csv"
			rows := table.NewEncoder(table.CSV, experiment.Columns(model))
			got := rows.Header()
			for run, seed := range []int64{1, -7} {
				got = rows.Append(got, experiment.AppendRow(nil, testkit.Run(model, seed, model.Days), int64(run), seed))
			}
			if os.Getenv("UPDATE") != "" {
				if err := os.WriteFile(path, got, 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(path); err != nil || string(got) != string(want) {
				t.Errorf("%v; got:\n%s", err, got)
			}
		})
	}
}

func ExampleLoad() {
	model, err := presets.Load("course", "MAX_SIMULATION_LENGTH=25000")
	if err != nil {
		panic(err)
	}
	world := model.New()
	world.Reset(2)
	status := world.Advance(model.Days, math.MaxInt)
	fmt.Println(status.Day, status.Survived, world.Metrics(nil)[model.Metric("mean_period")])
	// Output: 25000 true 31.0000
}
