package player

import (
	"os"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/run"
	"frobworld/internal/run/saved"
	"frobworld/internal/testkit"
)

func TestOpeningASavedWorld(t *testing.T) {
	t.Chdir(t.TempDir())
	model := testkit.Load(t, "wolf-island", "MAX_SIMULATION_LENGTH=80")
	data, err := saved.Encode(playTo(t, run.Setup{Model: model, Seed: 5, Curves: true}, 30))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"island": data, "cut.frob": data[:len(data)/2], "text.frob": []byte("hello"), "odd.toml": data}
	for name, contents := range files {
		if err := os.WriteFile(name, contents, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	r := newRig(t, Options{Seed: 7}, "course")
	before := r.run
	for name, want := range map[string]string{
		"cut.frob": "damaged", "text.frob": "neither a saved world", "odd.toml": "odd.toml",
		"gone.toml": "no such file", ".": "not an ordinary file",
	} {
		if err := r.Open(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", name, err, want)
		}
	}
	if done, _ := r.Done(); done || r.run != before || r.Paused {
		t.Fatal("a wrong file disturbed the run")
	}

	if err := r.Open("island"); err != nil {
		t.Fatal(err)
	}
	if f := r.Frame(Request{}, nil); f.Status.Day != 30 || f.FirstDay != 30 || !f.Paused {
		t.Errorf("it opened on day %d, and can go back to day %d", f.Status.Day, f.FirstDay)
	}
	r.GoTo(80)
	r.settle()
	if len(r.rows) != 1 || !slices.Equal(r.rows[0], batchRow(t, model, 0, 5)) {
		t.Errorf("it gave %v", r.rows)
	}
}
