//go:build linux

package cli_test

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// The X key codes of some keys, named after what they type on an American keyboard.
const (
	codeQ      = "24"
	codeW      = "25"
	codeR      = "27"
	codeA      = "38"
	codePeriod = "60"
)

func TestKeyboard(t *testing.T) {
	need(t, "setxkbmap")
	startDisplay(t)
	t.Chdir(t.TempDir())
	open := func(t *testing.T, layout string) *window {
		if out, err := exec.Command("setxkbmap", layout).CombinedOutput(); err != nil {
			t.Fatalf("setxkbmap: %v: %s", err, out)
		}
		w := openWindow(t, "--preset", "course", "--seed", "7", "--paused")
		w.shows("paused on day 0$")
		return w
	}
	quits := func(w *window, code string) {
		w.xdotool("key", "ctrl+"+code)
		w.awaitExit()
	}
	t.Run("a held key steps on, but saves once", func(t *testing.T) {
		w := open(t, "us")
		w.xdotool("keydown", codeW, "sleep", "1.5", "keyup", codeW, "keydown", codePeriod)
		w.shows(`paused on day \d\d+$`)
		w.xdotool("keyup", codePeriod)
		quits(w, codeQ)
		if files, _ := filepath.Glob("*"); len(files) != 1 {
			t.Errorf("it wrote %q", files)
		}
	})
	t.Run("AZERTY", func(t *testing.T) {
		w := open(t, "fr")
		w.xdotool("key", "ctrl+"+codeQ, "sleep", "0.3", "key", "Right") // that is Ctrl+A
		w.shows("paused on day 1$")
		quits(w, codeA)
	})
	t.Run("Russian", func(t *testing.T) {
		w := open(t, "ru")
		w.xdotool("key", codePeriod)
		w.shows("paused on day 1$")
		w.xdotool("key", codeR)
		w.shows("paused on day 0$")
		quits(w, codeQ)
	})
}
