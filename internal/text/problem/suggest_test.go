package problem

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"WORLD_WIDTH", "WORLD_HEIGHT", "INIT_FROBS", "run", "seed"}
	for typed, want := range map[string]string{
		"rnu": "run", "sede": "seed", "sxey": "", "ｃｏｕｒｓｅ": "",
		"WORLD_WIDHT": "WORLD_WIDTH", "init_frob": "INIT_FROBS", "height": "WORLD_HEIGHT", "colour": "", "": "",
	} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
