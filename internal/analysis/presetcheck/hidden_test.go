package presetcheck

import (
	"os"
	"path/filepath"
	"testing"

	"frobworld/internal/testkit"
)

func TestWhatAConstantHides(t *testing.T) {
	const text = "extends = 'course'\nconstants = { MEAL = 1, AGE = 2, WORLD_WRAPS = 3, STEP = 4 }\n"
	path := filepath.Join(t.TempDir(), "mine.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	preset := testkit.Load(t, path).Preset
	wanted := map[string]string{"MEAL": "the rule meal", "AGE": "the input age", "WORLD_WRAPS": "the parameter WORLD_WRAPS", "STEP": ""}
	for constant, want := range wanted {
		if got := hiddenBy(preset, constant); got != want {
			t.Errorf("%s hides %q; want %q", constant, got, want)
		}
	}
}
