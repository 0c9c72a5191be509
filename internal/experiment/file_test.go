package experiment_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/experiment"
	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
)

func TestAProgramsPathCountsFromTheExperimentFile(t *testing.T) {
	dir, preset := t.TempDir(), testkit.Load(t, "evolve-small").Preset
	texttest.Write(t, filepath.Join(dir, "a.kf"), "{ 7 }")
	texttest.Write(t, filepath.Join(dir, "e.toml"), "[set]\nstrains.0.program = 'a.kf'\n[vary]\nstrains.1.program = ['a.kf', '{ 8 }']")
	file, err := experiment.ReadFile(filepath.Join(dir, "e.toml"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if set, err := preset.With(file.Set[0].Override(preset)); err != nil || set.Text("strains.0.program") != "{ 7 }" {
		t.Errorf("[set] did not load the program: %v", err)
	}
	axis, err := file.Vary[0].Axis(preset)
	if err != nil || !slices.Equal(axis.Labels, []string{"a.kf", "{ 8 }"}) || !slices.Equal(axis.Values, []string{"{ 7 }", "{ 8 }"}) {
		t.Errorf("got %+v, %v", axis, err)
	}
}

func TestTheLimitOnSettingsCoversNestedTables(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "e.toml"), "[set]\n"
	for i := range 1001 {
		text += fmt.Sprintf("t%d.k%d = 1\n", i%2, i)
	}
	texttest.Write(t, path, text)
	if _, err := experiment.ReadFile(path, nil); err == nil || !strings.Contains(err.Error(), "limit of 1000 settings") {
		t.Errorf("got %v", err)
	}
}
