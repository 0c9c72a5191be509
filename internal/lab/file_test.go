package lab_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/lab"
	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
)

var quietLab = &lab.Lab{Say: func(string) {}}

func TestAProgramsPathCountsFromTheExperimentFile(t *testing.T) {
	dir, preset := t.TempDir(), testkit.Load(t, "evolve-small").Preset
	texttest.Write(t, filepath.Join(dir, "a.kf"), "{ 7 }")
	texttest.Write(t, filepath.Join(dir, "e.toml"), "[set]\nstrains.0.program = 'a.kf'\n[vary]\nstrains.1.program = ['a.kf', '{ 8 }']")
	file, err := quietLab.ReadRequest(filepath.Join(dir, "e.toml"))
	if err != nil {
		t.Fatal(err)
	}
	if set, err := preset.With(file.Preset.Set[0].Override(preset)); err != nil || set.Text("strains.0.program") != "{ 7 }" {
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
	if _, err := quietLab.ReadRequest(path); err == nil || !strings.Contains(err.Error(), "limit of 1000 settings") {
		t.Errorf("got %v", err)
	}
}

func TestAnExperimentFileStatesItsFormatWithOrWithoutQuotes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "e.toml")
	for format, opens := range map[string]bool{`1`: true, `"1"`: true, `2`: false} {
		texttest.Write(t, path, "format = "+format)
		if _, err := quietLab.ReadRequest(path); (err == nil) != opens {
			t.Errorf("format = %s gives %v", format, err)
		}
	}
}

func FuzzExperimentFile(f *testing.F) {
	for _, text := range []string{
		"preset = 'a/b.toml'\nseeds = [3, 5]\nexport = ['founders']\n[set]\nINIT_ROCKS = 5\nspecies.a.genome = [1, 2]\n[vary]\nA = '1:3'\nB = [1, 2.5]",
		"format = 1\nruns = 5\nout = \"results\\new\"", "'' = 1", "[[vary.a]]",
	} {
		f.Add(text)
	}
	path := filepath.Join(f.TempDir(), "e.toml")
	f.Fuzz(func(t *testing.T, text string) {
		texttest.Write(t, path, text)
		request, err := quietLab.ReadRequest(path)
		if err != nil {
			texttest.Placed(t, err, path, text)
			return
		}
		for _, entry := range slices.Concat(request.Preset.Set, request.Vary) {
			if !strings.HasPrefix(entry.Where, path) || !entry.Listed && len(entry.Values) != 1 {
				t.Fatalf("%+v lacks its place or its value", entry)
			}
		}
		if listed := request.Seeds.Fixed; listed != nil && slices.Contains(listed.List, 0) {
			t.Fatal("0 is taken for a seed")
		}
	})
}
