package settings

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	recentSetting = "recent" // a path on each line, the latest first
	mostRecent    = 15
)

// RecentFiles returns the presets and saved worlds that were last opened, the latest first.
func RecentFiles() []string {
	return strings.FieldsFunc(Read(recentSetting), func(c rune) bool { return c == '\n' || c == '\r' })
}

// RememberFile puts a file first among the recent ones. It ignores what is no ordinary file, and so could not be opened again.
func RememberFile(path string) error {
	if !isFile(path) {
		return nil
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(RecentFiles(), func(other string) bool { return other == path })
	all := append([]string{path}, others...)
	return Write(recentSetting, strings.Join(all[:min(len(all), mostRecent)], "\n"))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
