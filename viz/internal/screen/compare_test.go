package screen

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"frobworld/internal/settings"
	"frobworld/viz/internal/widget"
)

// TestMain keeps the tests away from the settings of whoever runs them.
func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "frob-settings")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		if err := os.Setenv(name, folder); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func (r *rig) awaitTrial() {
	r.t.Helper()
	for giveUp := time.Now().Add(2 * time.Minute); r.frame.Trial.Running; r.tick(1) {
		if time.Now().After(giveUp) {
			r.t.Fatal("the seeds do not finish")
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func TestPinningAndRunningSeeds(t *testing.T) {
	r := newRig(t, 1024, 640, "course", "MAX_SIMULATION_LENGTH=1000")
	if _, shown := r.Places["Compare"]; shown {
		t.Error("a newcomer sees the Compare tab")
	}
	r.click("Pin these rules")
	r.click("Preset…")
	r.click("v1.0-truncated")
	r.click("Run 25 shorter ones…")
	r.write("0", widget.Enter)
	if p, ok := r.dialog.(*prompt); !ok || p.errorText != "write a day from 1 to 10000" {
		t.Fatalf("the dialog is %+v", r.dialog)
	}
	r.write("", widget.Backspace)
	r.write("3000", widget.Enter)
	r.awaitTrial()
	trial := r.frame.Trial
	baseline := survival(&trial.Sides[0])
	changed := survival(&trial.Sides[1])
	if baseline.text != "25 of 25" || baseline.detail != "87% to 100%" || changed.text != "0 of 25" {
		t.Errorf("Q1 is %+v against %+v", baseline, changed)
	}
	if got := meanOf(&trial.Sides[1], trial.Sides[1].Model.Headline[0]); got.text != "no survivor" || got.hasInterval {
		t.Errorf("Q2 is %+v", got)
	}
	r.click("Clear seeds")
	r.click("Unpin button")
	r.click("Runs")
	if _, shown := r.Places["Compare"]; shown {
		t.Error("the Compare tab stays")
	}
}

func TestLongTextsAreShownFromWhereTheyDiffer(t *testing.T) {
	alike := strings.Repeat("é", 100)
	a, b := fromFirstChange(alike+"1", alike+"22")
	if kept := "…" + strings.Repeat("é", 12); a != kept+"1" || b != kept+"22" {
		t.Errorf("got %q and %q", a, b)
	}
}

func TestThePickerShowsEveryPresetWithoutScrolling(t *testing.T) {
	r := newRig(t, 1024, 640, "course")
	r.click("Preset…")
	for _, name := range r.library.Catalog().Names() {
		preset, _ := r.library.Catalog().Load(name)
		r.click(preset.Schema.World + " shelf")
		if b, ok := r.Places[name]; !ok || b.Bottom() > r.Places["Cancel"].Y {
			t.Errorf("%s is at %+v", name, b)
		}
	}
}

func TestOpeningFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("class", 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"good.toml": "extends = 'wolf-island'", "bad.toml": "extends = 'curse'", "notes.txt": "x"} {
		if err := os.WriteFile(filepath.Join("class", name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	r := newRig(t, 1024, 640, "course")
	r.write("..")
	r.write("w")
	refused := func(want string) {
		t.Helper()
		if p, ok := r.dialog.(*picker); !ok || !strings.Contains(p.errorText, want) {
			t.Fatalf("the dialog is %+v, want it to say %q", r.dialog, want)
		}
		r.expect("course, seed 1, paused on day 2")
	}
	r.click("Open…")
	r.click("class" + string(filepath.Separator))
	if _, listed := r.Places["notes.txt"]; listed {
		t.Error("a file of another kind is listed")
	}
	r.click("bad.toml")
	refused("did you mean course")
	r.write("notes.txt", widget.Enter)
	refused("neither a saved world nor a preset")
	r.click("good.toml")
	r.expect("good.toml, seed 1, paused on day 0")

	if err := settings.RememberFile(r.File()); err != nil {
		t.Fatal(err)
	}
	r.write("ofrob-course-seed1-day2.frob", widget.Enter)
	r.expect("day2.frob, seed 1, paused on day 2")
	r.write("p", widget.Down, widget.Enter) // the remembered files
	r.expect("good.toml, seed 1, paused on day 0")

	r.Drop([]string{"class/good.toml", "class/bad.toml"})
	r.tick(2)
	if !strings.HasPrefix(r.frame.Notice.Text, "Drop one") {
		t.Errorf("the notice is %q", r.frame.Notice.Text)
	}
	r.Drop([]string{"class/notes.txt", "frob-course-seed1-day2.frob"})
	r.tick(2)
	r.expect("day2.frob, seed 1, paused on day 2")
	r.Drop([]string{"class"})
	r.tick(2)
	r.click("good.toml")
	r.expect("good.toml, seed 1, paused on day 0")
}

func TestTheOriginalEvolvesWorldsAreListedAndCanBeDropped(t *testing.T) {
	packed, err := os.ReadFile("../../../testdata/evolve-worlds/transplants.txt.gz")
	if err != nil {
		t.Fatal(err)
	}
	contents, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(contents)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, data := range map[string][]byte{"packed.txt.gz": packed, "plain.txt": plain, "notes.txt": []byte("x")} {
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	r := newRig(t, 1024, 640, "course")
	expectOpen := func(name string) {
		t.Helper()
		f := r.frame
		if f.Model.Preset.Schema.World != "evolve" || !f.Paused || f.Status.Day == 0 || filepath.Base(r.File()) != name {
			t.Errorf("%s was to open, but the title is %q and the notice %q", name, r.Title(), f.Notice.Text)
		}
	}
	r.Drop([]string{"notes.txt", "packed.txt.gz"})
	r.tick(2)
	expectOpen("packed.txt.gz")

	r.click("Open…")
	if !r.hasControl("packed.txt.gz") || r.hasControl("notes.txt") {
		t.Error("the picker does not tell a world from other text")
	}
	r.click("plain.txt")
	expectOpen("plain.txt")
}
