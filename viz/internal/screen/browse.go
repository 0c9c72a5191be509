package screen

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/internal/player"
	"frobworld/internal/run/saved"
	"frobworld/internal/settings"
	"frobworld/internal/text/problem"
	"frobworld/presets"
	"frobworld/viz/internal/widget"
)

// File returns the preset file or the saved world that is being shown, or "" for a built-in preset or a folder's.
func (s *Screen) File() string {
	if s.frame == nil {
		return ""
	}
	preset := s.frame.Model.Preset
	if len(preset.Files) > 0 || player.IsWorldFile(preset.Name) || s.frame.FirstDay > 0 {
		return preset.Name
	}
	return ""
}

// Drop opens a file or a folder that was dropped on the window.
func (s *Screen) Drop(paths []string) {
	if len(paths) > 1 { // a preset may come with its programs
		paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return kindOf(s.library, path) == "" })
	}
	s.redraws = 2
	s.dialog = nil
	switch {
	case len(paths) != 1:
		s.remote.Do(func(p *player.Player) {
			p.Announce(player.Warning, "Drop one preset (.toml) or one saved world at a time.")
		})
	case isFolder(paths[0]):
		s.browse(paths[0])
	default:
		s.remote.Do(func(p *player.Player) { p.Report(p.Open(paths[0])) })
	}
}

// kindOf says what a file is. It returns "" for one that the picker does not list.
func kindOf(library *presets.Library, path string) string {
	switch {
	case player.IsPresetFile(path):
		return "preset"
	case player.IsWorldFile(path):
		return "saved world"
	case saved.IsForeign(library, path):
		return "world that another program saved"
	}
	return ""
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// recentEntries lists the remembered files that are still there.
func recentEntries() []entry {
	var entries []entry
	remembered, _ := settings.Load() // the window has said why, if it cannot be read
	for _, path := range remembered.RecentFiles {
		if _, err := os.Stat(path); err == nil {
			entries = append(entries, entry{name: filepath.Base(path), note: "in " + filepath.Dir(path), path: path})
		}
	}
	return entries
}

// enter lists a folder: the way up, its folders, and then its presets and saved worlds.
func (p *picker) enter(folder string) {
	if full, err := filepath.Abs(folder); err == nil {
		folder = full
	}
	found, err := os.ReadDir(folder)
	if err != nil {
		p.errorText = problem.FileError(folder, err).Error()
		return
	}
	const separator = string(filepath.Separator)
	var folders, files []entry
	if parent := filepath.Dir(folder); parent != folder {
		folders = append(folders, entry{name: ".." + separator, note: "the folder above", path: parent})
	}
	for _, item := range found {
		path := filepath.Join(folder, item.Name())
		switch {
		case strings.HasPrefix(item.Name(), "."):
		case item.IsDir() || item.Type()&os.ModeSymlink != 0 && isFolder(path):
			folders = append(folders, entry{name: item.Name() + separator, path: path})
		default:
			if kind := kindOf(p.library, path); kind != "" {
				files = append(files, entry{name: item.Name(), note: kind, path: path})
			}
		}
	}
	p.shelves[p.shelf].entries = slices.Concat(folders, files)
	p.folder = folder
	p.path = widget.NewField(strings.TrimSuffix(folder, separator) + separator)
	p.current = -1
	p.scroll = widget.Scroll{}
	p.errorText = ""
}

// chooseTyped opens the path in the field. It may start from the folder that is listed, or from ~.
func (p *picker) chooseTyped(s *Screen) {
	path := strings.Trim(strings.TrimSpace(p.path.String()), `"'`)
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")) {
		path = home + path[1:]
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.folder, path)
	}
	p.choose(s, entry{path: path})
}
