package presetcheck

import (
	"path/filepath"
	"testing"

	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
)

func TestWhatAConstantHides(t *testing.T) {
	const text = "extends = 'course'\nconstants = { MEAL = 1, AGE = 2, WORLD_WRAPS = 3, STEP = 4 }\n"
	path := filepath.Join(t.TempDir(), "mine.toml")
	texttest.Write(t, path, text)
	preset := testkit.Load(t, path).Preset
	wanted := map[string]string{"MEAL": "the rule meal", "AGE": "the input age", "WORLD_WRAPS": "the parameter WORLD_WRAPS", "STEP": ""}
	for constant, want := range wanted {
		if got := hiddenBy(preset, constant); got != want {
			t.Errorf("%s hides %q; want %q", constant, got, want)
		}
	}
}
