// Package viz is the window, for any world. It is the only package that imports
// Ebitengine, and uses it only for the window, input and showing an image: what
// is in the window is drawn in memory, the same on every graphics driver.
package viz

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"frobworld/engine"
	"frobworld/internal/player"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/outfile"
	"frobworld/presets"
)

// ErrNoDisplay is wrapped in the error of [Run] when no window can be opened.
var ErrNoDisplay = errors.New("cannot open a window")

// Options say what the window shows.
type Options struct {
	Library *presets.Library // that the model came from
	Model   *engine.Model
	Seed    int64       // of the first run, which fixes those of the rest
	Runs    int64       // close after this many; 0 for never
	Speed   float64     // days a second: 0 for the model's pace, +Inf for flat out
	Paused  bool        // wait at the start
	Size    image.Point // of the window; zero to suit the monitor

	// Resume, if not nil, is the contents of a saved world, which becomes the
	// first run. Seed is then not used, and Model may be nil for the file's own.
	Resume []byte
	// SaveTo, if not empty, is the file in which the first run is saved: when it
	// ends or is left, every SaveDays days, and every SaveInterval. Either may be 0.
	SaveTo       string
	SaveDays     int64
	SaveInterval time.Duration

	// Finished, if not nil, is given the row of each finished run. An error closes the window.
	Finished func(model *engine.Model, row []engine.Value) error
	// Log, if not nil, gets a line for each change of preset and each file written.
	Log io.Writer
}

// Run opens the window, and returns when it is closed or ctx is cancelled. It
// must be called from the main goroutine, and only once.
func Run(ctx context.Context, options Options) error {
	if err := checkDisplay(); err != nil {
		return err
	}
	playing, err := options.forPlayer()
	if err != nil {
		return err
	}
	defer playing.Saver.Release()
	return open(ctx, playing, options.Size)
}

func init() { player.ShowWindow = open }

// open is [Run] for a caller that has loaded any saved world already.
func open(ctx context.Context, playing player.Options, size image.Point) (err error) {
	if err := checkDisplay(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	w := &window{ctx: ctx, options: playing}
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
		stop()
		if w.runner != nil {
			err = errors.Join(err, w.runner.Wait())
		} else if err != nil {
			err = fmt.Errorf("%w: %w", ErrNoDisplay, err)
		}
	}()

	onLostDisplay(func() {
		stop()
		w.exitWithoutDisplay()
	})
	if size == (image.Point{}) {
		size = defaultSize()
	}
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowSizeLimits(640, 400, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle("frob")
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "frob", X11InstanceName: "frob"})
}

func checkDisplay() error {
	needsX11 := runtime.GOOS != "windows" && runtime.GOOS != "darwin" && runtime.GOOS != "js"
	if needsX11 && os.Getenv("DISPLAY") == "" {
		return fmt.Errorf("%w: there is no display (DISPLAY is not set)", ErrNoDisplay)
	}
	return nil
}

// defaultSize suits the monitor.
func defaultSize() image.Point {
	monitor := ebiten.Monitor()
	if monitor == nil {
		return image.Pt(1280, 800)
	}
	width, height := monitor.Size()
	return image.Pt(min(max(width*4/5, 1024), width), min(max(height*4/5, 640), height))
}

func (o *Options) forPlayer() (player.Options, error) {
	playing := player.Options{
		Library: o.Library, Model: o.Model, Seed: o.Seed, Runs: o.Runs, Speed: o.Speed, Paused: o.Paused, Finished: o.Finished,
		Say: func(line string) {
			if o.Log != nil {
				_, _ = fmt.Fprintln(o.Log, line)
			}
		},
	}
	if o.Finished == nil {
		playing.Finished = func(*engine.Model, []engine.Value) error { return nil }
	}
	var loaded *saved.Loaded
	var err error
	if o.Resume != nil {
		loaded, err = o.load()
		if err != nil {
			return playing, err
		}
		playing.Resume = loaded.Run
		playing.Model = loaded.Model
		playing.Seed = loaded.Seed
	}
	if o.SaveTo != "" {
		guard := &outfile.Guard{Warn: playing.Say}
		guard.Protect("a file that the preset reads", playing.Model.Preset.Files...)
		playing.Saver, err = saved.NewSaver(guard, o.SaveTo, saved.Schedule{Days: o.SaveDays, Time: o.SaveInterval}, loaded)
	}
	return playing, err
}

// load returns the run that Resume holds.
func (o *Options) load() (*saved.Loaded, error) {
	file, err := saved.Decode(o.Library, "the saved world", o.Resume)
	if err != nil {
		return nil, err
	}
	if o.Model == nil {
		return file.Resume()
	}
	return file.ResumeUnder(o.Model)
}
