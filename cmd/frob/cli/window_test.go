//go:build linux

package cli_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

func TestWindow(t *testing.T) {
	startDisplay(t)
	t.Chdir(t.TempDir())
	t.Run("rows are those of a batch", func(t *testing.T) {
		if got := output(t, "run", "--seed", "7", "--runs", "3", "--speed", "max"); got != output(t, "batch", "--seed", "7", "--runs", "3") {
			t.Errorf("it printed:\n%s", got)
		}
	})
	t.Run("pausing, inspecting and rewinding change nothing", testWatching)
	t.Run("saving the preset restarts the seed", testEditing)
	t.Run("a batch repeats a run that was changed by hand", testIntervening)
	t.Run("a dropped file is opened, watched and remembered", testDropping)
}

func testWatching(t *testing.T) {
	w := openWindow(t, "--seed", "7", "--paused")
	w.shows("v1.0, seed 7, paused on day 0$")
	w.xdotool("key", "Escape") // the introduction

	model := testkit.Load(t, "v1.0")
	things := testkit.Run(model, 7, 0).View(engine.Sight{Area: model.Grid.Bounds()}, nil)
	frob := things[slices.IndexFunc(things, func(thing engine.Thing) bool { return model.Groups[thing.Group].Name == "frob" })]
	w.hold(w.cell(model.Grid, int(frob.X), int(frob.Y)))
	w.letGo()
	w.shows(fmt.Sprint(" - Frob ", frob.ID, "$"))

	w.click("Run menu", "Pause at end", "Play")
	w.shows(`seed 7( - .*)?$`)
	w.xdotool("key", "space")
	w.shows(`paused on day \d+`)

	timeline := w.find("timeline")
	w.hold(within(timeline, 0.1, 0.5))
	w.shows(`paused on day [6-9]\d\d\b`)
	w.moveTo(within(timeline, 0.04, 0.5))
	w.shows(`paused on day [1-3]\d\d\b`)
	w.letGo()

	w.xdotool("type", "++++++++++++++ ") // flat out, play
	if got, want := w.row(), output(t, "batch", "--seed", "7", "--runs", "1"); got != want {
		t.Errorf("it printed:\n%s\nwant:\n%s", got, want)
	}
}

func testEditing(t *testing.T) {
	w := openWindow(t, "run", "--seed", "7", "--paused", "--speed", "max")
	w.click("Change menu", "Edit a copy")
	w.shows("v1.0-copy.toml, seed 7, paused on day 0$")
	w.xdotool("key", "Right")
	w.shows("day 1$")

	const edited = "extends = 'v1.0'\n[params]\nGRASS_MASS_TAX_MILLS = -400\nMAX_SIMULATION_LENGTH = 500\n"
	if err := os.WriteFile("saving", []byte(edited), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename("saving", "v1.0-copy.toml"); err != nil {
		t.Fatal(err)
	}
	w.shows("seed 7, paused on day 0$")
	w.click("Play")
	w.shows("paused on day 500$")
	if got := w.close(); got != output(t, "batch", "-p", "v1.0-copy.toml", "--seed", "7", "--runs", "1") {
		t.Errorf("it printed:\n%s", got)
	}
}

// goTo clicks a share of the way along the timeline, and returns the day that it leads to.
func (w *window) goTo(share float64) int {
	w.t.Helper()
	before := w.title()
	w.hold(within(w.find("timeline"), share, 0.5))
	w.letGo()
	pausedOn := regexp.MustCompile(`paused on day (\d+)$`)
	var title string
	w.await("another day", func() bool {
		title = w.title()
		return title != before && pausedOn.MatchString(title)
	})
	day, _ := strconv.Atoi(pausedOn.FindStringSubmatch(title)[1])
	return day
}

func testIntervening(t *testing.T) {
	plain := []string{"--preset", "course", "--set", "MAX_SIMULATION_LENGTH=3000", "--seed", "1"}
	w := openWindow(t, append([]string{"run", "--paused", "--speed", "max"}, plain...)...)
	w.xdotool("key", "Escape") // the introduction
	wallDay := w.goTo(0.1)
	w.click("Brushes", "Paint")
	w.drag(within(w.World, 0.5, 0.1), within(w.World, 0.5, 0.9))
	w.find("Undo")

	cullDay := w.goTo(0.3)
	w.click("Cull")
	w.drag(within(w.World, 0.05, 0.05), within(w.World, 0.45, 0.95))
	w.click("Done")

	changeDay := w.goTo(0.5)
	w.click("Change menu", "Change a value")
	w.scrollTo("GRASS_BIRTH_MASS")
	w.click("GRASS_BIRTH_MASS")
	w.answer("37")

	w.goTo(0.8)
	if day := w.goTo(0.2); day <= wallDay || day >= cullDay {
		t.Fatalf("it rewound to day %d, which is not between days %d and %d", day, wallDay, cullDay)
	}
	w.click("Save as preset…")
	w.answer("lesson.toml")
	w.shows("lesson.toml, seed 1, paused")
	w.click("Play")
	got := w.row()

	if want := output(t, "batch", "--preset", "lesson.toml", "--seed", "1", "--runs", "1"); got != want {
		t.Errorf("it printed:\n%s\nwant:\n%s", got, want)
	}
	if got == output(t, append([]string{"batch", "--runs", "1"}, plain...)...) {
		t.Error("the interventions made no difference")
	}
	var done []string
	for _, intervention := range testkit.Load(t, "lesson.toml").Interventions {
		done = append(done, fmt.Sprint(intervention.Day, " ", intervention.Does))
	}
	const pattern = `^%d draws \d\d cells, at x 50 and .*\n%d removes 50%% of frob.*\n%d sets GRASS_BIRTH_MASS.* 37$`
	want := fmt.Sprintf(pattern, wallDay, cullDay, changeDay)
	if !regexp.MustCompile(want).MatchString(strings.Join(done, "\n")) {
		t.Errorf("the preset has %q", done)
	}
}

func testDropping(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my présets")
	write := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(folder, 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
		return path
	}
	write("base.toml", "extends = 'course'\n")
	mine := write("mine.toml", "extends = 'base.toml'\n")

	w := openWindow(t, "run", "--seed", "7", "--paused", "--speed", "max")
	w.drop(mine)
	w.shows("mine.toml, seed 7, paused on day 0$")
	w.click("Step")
	w.shows("day 1$")
	write("base.toml", "extends = 'course'\n[params]\nMAX_SIMULATION_LENGTH = 50\n")
	w.shows("day 0$")
	w.close()

	w = openWindow(t, "run", "--seed", "8", "--paused", "--speed", "max")
	w.click("File menu", "Preset…", "Your files shelf", "mine.toml")
	w.shows("mine.toml, seed 8")
	w.click("Play")
	if got := w.row(); got != output(t, "batch", "--preset", mine, "--seed", "8", "--runs", "1") {
		t.Errorf("it printed:\n%s", got)
	}
}
