package viz

import (
	"context"
	"math"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"frobworld/internal/player"
	"frobworld/viz/internal/screen"
)

// shortestFrame caps the frame rate where the display does not, which leaves the processor to the run.
const shortestFrame = time.Second / 70

// A window is the ebiten.Game that shows a screen.
type window struct {
	ctx     context.Context
	options player.Options
	runner  *player.Runner
	screen  *screen.Screen

	width, height int // in pixels
	deviceScale   float64
	keyboard      keyboard
	updated       time.Time
	changed       bool
	title         string
	file          string // the preset or saved world that was last remembered
}

func (w *window) Layout(width, height int) (int, int) {
	w.deviceScale = 1
	if monitor := ebiten.Monitor(); monitor != nil {
		w.deviceScale = monitor.DeviceScaleFactor()
	}
	w.width = int(math.Ceil(float64(max(width, 1)) * w.deviceScale))
	w.height = int(math.Ceil(float64(max(height, 1)) * w.deviceScale))
	return w.width, w.height
}

func (w *window) Update() error {
	if w.runner == nil { // the runs begin once it is sure that there is a window for them
		w.runner = player.Start(w.ctx, w.options)
		w.screen = screen.New(w.runner, w.options.Library)
		w.recallTheme()
	}
	if w.runner.Done() || w.ctx.Err() != nil || quitKeys() {
		return ebiten.Termination
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF11) {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	w.takeDroppedFiles()
	w.rememberFile()
	w.screen.Fit(w.width, w.height, w.deviceScale)
	wasLight := w.screen.IsLight
	drew := w.screen.Update(w.keyboard.input(time.Now()))
	w.changed = w.changed || drew
	if w.screen.IsLight != wasLight {
		w.rememberTheme()
	}
	if w.options.Drawn != nil {
		w.screen.TellLayout(w.options.Drawn)
	}
	if title := w.screen.Title(); title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

func (w *window) Draw(target *ebiten.Image) {
	if w.changed && target.Bounds() == w.screen.Image.Rect {
		target.WritePixels(w.screen.Image.Pix)
		w.changed = false
	}
	time.Sleep(shortestFrame - time.Since(w.updated))
	w.updated = time.Now()
}

// exitWithoutDisplay ends the process once the player, whose context is cancelled, has saved its run.
func (w *window) exitWithoutDisplay() {
	w.options.Say("frob: the display or the window was lost")
	if w.runner == nil {
		w.options.Saver.Release()
	} else if err := w.runner.Wait(); err != nil {
		w.options.Say("frob: " + err.Error())
	}
	os.Exit(1)
}
