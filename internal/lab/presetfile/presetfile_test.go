package presetfile

import (
	"os"
	"testing"

	"frobworld/params"
	"frobworld/presets"
)

func TestAShortFileHoldsTheWholePreset(t *testing.T) {
	t.Chdir(t.TempDir())
	catalog := presets.NewLibrary().Catalog()
	const own = "extends = 'course'\ndescription = 'Mine'\n[constants]\nMEAL = 3\n[rules]\nmeal = 'MEAL'\n[species.plain]\n"
	if err := os.WriteFile("own.toml", []byte(own), 0o666); err != nil {
		t.Fatal(err)
	}
	comment := func(path string) []string { return []string{path} }
	for _, name := range append(catalog.Names(), "own.toml") {
		loaded, err := catalog.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		stored, err := catalog.Parse("world.frob", loaded.TOML()) // as a saved world has it, extending nothing
		if err != nil {
			t.Fatal(err)
		}
		for prefix, preset := range map[string]*params.Preset{"loaded-": loaded, "stored-": stored} {
			path, err := CreateShort(prefix+name, preset, catalog, comment)
			if err != nil {
				t.Fatal(err)
			}
			again, err := catalog.Load(path)
			if err != nil || again.TOML() != preset.TOML() || len(again.Files) != 1 {
				t.Errorf("%s does not hold its preset: %v", path, err)
			}
		}
	}
}
