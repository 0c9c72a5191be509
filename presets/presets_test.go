package presets_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"frobworld/internal/snapshot"
	"frobworld/internal/testkit"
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

func TestEveryWorldRefusesANewerState(t *testing.T) {
	for _, schema := range presets.NewLibrary().Catalog().Schemas {
		var state snapshot.Writer
		state.Version(1000)
		err := testkit.Load(t, schema.Base).New().Load(state)
		if !errors.Is(err, snapshot.ErrNewer) {
			t.Errorf("%s gives %v", schema.World, err)
		}
	}
}

func TestSamplingAllocatesNothing(t *testing.T) {
	for _, name := range presets.NewLibrary().Catalog().Names() {
		world := testkit.Run(testkit.Load(t, name), 1, 5)
		row := world.Metrics(nil)
		allocations := testing.AllocsPerRun(5, func() { row = world.Metrics(row[:0]) })
		if allocations != 0 {
			t.Errorf("%s: a sample allocates %v times", name, allocations)
		}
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
