//go:build linux

package cli_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"frobworld/cmd/frob/cli"
	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// patience is how long anything may take before its test fails.
const patience = 90 * time.Second

// startDisplay starts an Xvfb of the test's own, and points DISPLAY at it. The window's settings go to a new folder.
func startDisplay(t *testing.T) *os.Process {
	need(t, "Xvfb", "xdotool")
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	watchdog := time.AfterFunc(patience, func() { _ = server.Process.Kill() })
	defer watchdog.Stop()
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	return server.Process
}

// A window is a running frob of 1024 x 640, which is worked by the names of its controls.
type window struct {
	player.Layout // as it was last read

	t      *testing.T
	cmd    *exec.Cmd
	id     string
	folder string // that has its layout and its output
	exited chan struct{}
}

func openWindow(t *testing.T, args ...string) *window {
	w := &window{t: t, folder: t.TempDir(), exited: make(chan struct{})}
	w.cmd = exec.CommandContext(t.Context(), "frob", append(args, "--size", "1024x640")...)
	w.cmd.Env = append(os.Environ(), cli.LayoutVariable+"="+w.file("layout"))
	w.cmd.Stdout = w.create("stdout")
	w.cmd.Stderr = w.create("stderr")
	if err := w.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = w.cmd.Wait() // close looks at how it ended
		close(w.exited)
	}()
	t.Cleanup(func() { <-w.exited })
	w.await("the window", func() bool {
		id, _ := w.try("search", "--onlyvisible", "--name", "^frob - ")
		w.id = strings.TrimSpace(id)
		return regexp.MustCompile(`^\d+$`).MatchString(w.id) && w.Places != nil
	})
	w.xdotool("windowfocus", "--sync", w.id)
	return w
}

func (w *window) file(name string) string { return filepath.Join(w.folder, name) }

func (w *window) create(name string) *os.File {
	file, err := os.Create(w.file(name))
	if err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { _ = file.Close() })
	return file
}

func (w *window) try(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	out, err := exec.CommandContext(ctx, "xdotool", args...).CombinedOutput()
	return string(out), err
}

func (w *window) xdotool(args ...string) {
	w.t.Helper()
	if out, err := w.try(args...); err != nil {
		w.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
}

// await reads the layout again and again, until a condition holds.
func (w *window) await(what string, holds func() bool) {
	w.t.Helper()
	giveUp := time.After(patience)
	for {
		var latest player.Layout
		if data, err := os.ReadFile(w.file("layout")); err == nil && json.Unmarshal(data, &latest) == nil {
			w.Layout = latest
		}
		if holds() {
			return
		}
		select {
		case <-time.After(10 * time.Millisecond):
			continue
		case <-giveUp:
		case <-w.exited:
		}
		controls := slices.Sorted(maps.Keys(w.Places))
		w.t.Fatalf("waited in vain for %s in %q, which has %q\n%s", what, w.title(), controls, readFile(w.t, w.file("stderr")))
	}
}

// title returns the window's title, which tells its state. It is empty once the window is gone.
func (w *window) title() string {
	title, err := w.try("getwindowname", w.id)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(title)
}

// shows waits for the title to match a pattern.
func (w *window) shows(pattern string) {
	w.t.Helper()
	w.await("the title "+pattern, func() bool { return regexp.MustCompile(pattern).MatchString(w.title()) })
}

// find waits for a control, and returns its place.
func (w *window) find(name string) paint.Box {
	w.t.Helper()
	w.await(name, func() bool { return w.Places[name].W > 0 })
	return w.Places[name]
}

// within returns a point of a box, by shares of its width and height.
func within(b paint.Box, x, y float64) paint.Point {
	return paint.Point{X: b.X + x*b.W, Y: b.Y + y*b.H}
}

// cell returns the middle of a cell on the map.
func (w *window) cell(grid engine.Grid, x, y int) paint.Point {
	return within(w.World, (float64(x)+0.5)/float64(grid.Width), (float64(y)+0.5)/float64(grid.Height))
}

// moveTo, like hold and letGo, returns once the window has drawn its answer.
func (w *window) moveTo(at paint.Point) {
	w.t.Helper()
	x := math.Round(at.X)
	y := math.Round(at.Y)
	w.xdotool("mousemove", "--window", w.id, fmt.Sprint(x), fmt.Sprint(y))
	w.await("the pointer to move", func() bool { return math.Hypot(w.Pointer.X-x, w.Pointer.Y-y) < 0.5 })
}

func (w *window) hold(at paint.Point) {
	w.t.Helper()
	w.moveTo(at)
	w.xdotool("mousedown", "1")
	w.await("the button to go down", func() bool { return w.Down })
}

func (w *window) letGo() {
	w.t.Helper()
	w.xdotool("mouseup", "1")
	w.await("the button to come up", func() bool { return !w.Down })
}

func (w *window) drag(from, to paint.Point) {
	w.t.Helper()
	w.hold(from)
	w.moveTo(to)
	w.letGo()
}

// click clicks some controls in turn.
func (w *window) click(names ...string) {
	w.t.Helper()
	for _, name := range names {
		w.moveTo(w.find(name).Centre()) // which also brings the layout up to date
		w.hold(w.find(name).Centre())
		w.letGo()
	}
}

// scrollTo moves the scroll bar down until a control is in view.
func (w *window) scrollTo(name string) {
	w.t.Helper()
	const stops = 40
	bar := w.find("scroll bar")
	w.hold(within(bar, 0.5, 0.01))
	defer w.letGo()
	for stop := range stops {
		w.moveTo(within(bar, 0.5, float64(stop+1)/stops))
		if b, ok := w.Places[name]; ok && b.Y > bar.Y && b.Bottom() < bar.Bottom() {
			return
		}
	}
	w.t.Fatalf("there is no %q in the list", name)
}

// answer types into the dialog that is opening, and waits for that to take it.
func (w *window) answer(text string) {
	w.t.Helper()
	w.find("field")
	w.xdotool("type", text)
	w.xdotool("key", "Return")
	w.await("the dialog to close", func() bool { return w.Places["field"].W == 0 })
}

// row waits for the first run to end, closes the window, and returns what frob printed.
func (w *window) row() string {
	w.t.Helper()
	w.await("a row", func() bool { return strings.Count(readFile(w.t, w.file("stdout")), "\n") >= 2 })
	return w.close()
}
