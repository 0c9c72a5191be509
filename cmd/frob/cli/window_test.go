//go:build linux

package cli_test

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/testkit"
)

// startDisplay starts an Xvfb of the test's own, and points DISPLAY at it.
func startDisplay(t *testing.T) *os.Process {
	need(t, "Xvfb", "xdotool")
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
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	return server.Process
}

// A window is a running frob of 1024 x 640. Its title tells its state.
type window struct {
	t              *testing.T
	cmd            *exec.Cmd
	id             string
	stdout, stderr bytes.Buffer
}

func openWindow(t *testing.T, args ...string) *window {
	w := &window{t: t, cmd: exec.CommandContext(t.Context(), "frob", append(args, "--size", "1024x640")...)}
	w.cmd.Stdout, w.cmd.Stderr = &w.stdout, &w.stderr
	if err := w.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	w.id = w.await(`^\d+$`, "search", "--onlyvisible", "--name", "^frob - ")
	w.xdotool("windowfocus", "--sync", w.id)
	return w
}

func (w *window) xdotool(args ...string) {
	w.t.Helper()
	if out, err := exec.Command("xdotool", args...).CombinedOutput(); err != nil {
		w.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
}

// await repeats an xdotool command until its output matches.
func (w *window) await(pattern string, args ...string) string {
	w.t.Helper()
	var out []byte
	for giveUp := time.Now().Add(30 * time.Second); time.Now().Before(giveUp); time.Sleep(20 * time.Millisecond) {
		out, _ = exec.Command("xdotool", args...).Output()
		if out = bytes.TrimSpace(out); regexp.MustCompile(pattern).Match(out) {
			return string(out)
		}
	}
	w.t.Fatalf("xdotool %v still gives %q, want %s", args, out, pattern)
	return ""
}

func (w *window) shows(pattern string) {
	w.t.Helper()
	w.await(pattern, "getwindowname", w.id)
}

func (w *window) mouse(x, y float64, then ...string) {
	w.t.Helper()
	w.xdotool(append([]string{"mousemove", "--window", w.id, fmt.Sprint(int(x)), fmt.Sprint(int(y))}, then...)...)
}

// close asks the window to close, as a window manager does, and returns what frob printed.
func (w *window) close() string {
	w.t.Helper()
	x, err := xgb.NewConn()
	if err != nil {
		w.t.Fatal(err)
	}
	defer x.Close()
	atom := func(name string) xproto.Atom {
		reply, err := xproto.InternAtom(x, false, uint16(len(name)), name).Reply()
		if err != nil {
			w.t.Fatal(err)
		}
		return reply.Atom
	}
	id, _ := strconv.Atoi(w.id)
	message := xproto.ClientMessageEvent{
		Format: 32, Window: xproto.Window(id), Type: atom("WM_PROTOCOLS"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(atom("WM_DELETE_WINDOW")), 0, 0, 0, 0}),
	}
	if err := xproto.SendEventChecked(x, false, message.Window, 0, string(message.Bytes())).Check(); err != nil {
		w.t.Fatal(err)
	}
	if err := w.cmd.Wait(); err != nil {
		w.t.Fatalf("%v: %s", err, &w.stderr)
	}
	return w.stdout.String()
}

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
}

func testWatching(t *testing.T) {
	w := openWindow(t, "--seed", "7", "--paused")
	w.shows("v1.0, seed 7, paused on day 0$")

	model := testkit.Load(t, "v1.0")
	for _, thing := range testkit.Run(model, 7, 0).View(engine.Sight{Area: model.Grid.Bounds()}, nil) {
		if model.Groups[thing.Group].Name == "frob" {
			at := paint.Fit(paint.Box{X: 8, Y: 44, W: 684, H: 336}, model.Grid).ToScreen(paint.Point{X: float64(thing.X) + 0.5, Y: float64(thing.Y) + 0.5})
			w.mouse(at.X, at.Y, "click", "1")
			w.shows(fmt.Sprint(" - Frob ", thing.ID, "$"))
			break
		}
	}
	w.mouse(35, 22, "click", "1") // Play
	w.shows(`seed 7( - .*)?$`)
	w.xdotool("key", "space")
	w.shows(`paused on day \d+`)

	w.mouse(92, 425, "mousedown", "1") // the timeline
	w.shows(`paused on day [89]\d\d\b`)
	w.mouse(60, 425)
	w.shows(`paused on day [12]\d\d\b`)
	w.xdotool("mouseup", "1")

	w.xdotool("type", "x+++++++++ ") // pause at the end, flat out, play
	want := output(t, "batch", "--seed", "7", "--runs", "1")
	w.shows("paused on day " + strings.Split(strings.Split(want, "\n")[1], ",")[1] + `\b`)
	if got := w.close(); got != want {
		t.Errorf("it printed:\n%s\nwant:\n%s", got, want)
	}
}

func testEditing(t *testing.T) {
	w := openWindow(t, "run", "--seed", "7", "--paused", "--speed", "max")
	w.xdotool("key", "e")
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
	w.xdotool("type", "x ")
	w.shows("paused on day 500$")
	if got := w.close(); got != output(t, "batch", "-p", "v1.0-copy.toml", "--seed", "7", "--runs", "1") {
		t.Errorf("it printed:\n%s", got)
	}
}
