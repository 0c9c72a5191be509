package viz

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"

	"frobworld/internal/player"
	"frobworld/internal/settings"
)

// takeDroppedFiles gives the screen the real paths of any files that were dropped
// on the window. Their contents would not do, since a preset names other files beside it.
func (w *window) takeDroppedFiles() {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return
	}
	entries, _ := fs.ReadDir(dropped, ".") // the screen says so if there are none
	var paths []string
	for _, entry := range entries {
		if onDisk, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, onDisk.AbsPath())
		}
	}
	w.screen.Drop(paths)
}

// rememberFile adds the file being shown to the recent ones, however it was opened or written.
func (w *window) rememberFile() {
	file := w.screen.File()
	if file == w.file {
		return
	}
	w.file = file
	w.runner.Do(func(*player.Player) {
		if err := settings.RememberFile(file); err != nil {
			w.options.Say("note: the picker will not remember this file: " + err.Error())
		}
	})
}

func (w *window) recallTheme() {
	remembered, err := settings.Load()
	w.screen.SetLight(remembered.LightTheme)
	if err != nil {
		w.runner.Do(func(*player.Player) { w.options.Say("note: the window starts without its settings: " + err.Error()) })
	}
}

func (w *window) rememberTheme() {
	isLight := w.screen.IsLight
	w.runner.Do(func(p *player.Player) {
		err := settings.Update(func(s *settings.Settings) { s.LightTheme = isLight })
		if err != nil {
			p.Announce(player.Warning, "The theme will not be remembered: "+err.Error())
		}
	})
}
