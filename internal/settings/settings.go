// Package settings keeps what the window remembers from one day to the next, in a TOML file in the user's configuration folder.
package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"frobworld/internal/text/outfile"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
)

const (
	format     = 1
	mostRecent = 15
)

// Settings are what the window remembers. The zero Settings are those of a new user.
type Settings struct {
	LightTheme  bool     `toml:"light_theme"`
	RecentFiles []string `toml:"recent_files"` // the presets and saved worlds that were last opened, the latest first
}

func filePath() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "frob", "window.toml"), err
}

// Load returns the user's settings. If their file cannot be used, it returns those of a new user, and says why.
func Load() (Settings, error) {
	path, err := filePath()
	if err != nil {
		return Settings{}, err
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return Settings{}, nil
	}
	text, err := read.File(path, read.MaxFile, nil)
	if err != nil {
		return Settings{}, err
	}
	top, err := tomlfile.Parse(path, text)
	if err != nil {
		return Settings{}, err
	}
	if err := top.CheckFormat(format); err != nil {
		return Settings{}, err
	}
	var s Settings
	for _, v := range top.Items {
		if err := s.take(v); err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

func (s *Settings) take(v tomlfile.Value) error {
	switch strings.ToLower(v.Key) {
	case "format":
	case "light_theme":
		if v.Kind != tomlfile.Bool {
			return v.Errorf("%s is %s; write true or false", v.Key, v.Describe())
		}
		s.LightTheme = v.Text == "true"
	case "recent_files":
		if v.Kind != tomlfile.Array {
			return v.Errorf("%s is %s; write a list of paths in square brackets", v.Key, v.Describe())
		}
		for _, item := range v.Items {
			s.RecentFiles = append(s.RecentFiles, item.Text)
		}
	default:
		return v.Errorf("unknown key %s; remove the line, or upgrade frob", v.Key)
	}
	return nil
}

// Update reads the settings afresh, since another window may have changed them, and stores a change.
// It leaves alone a file that it cannot read, such as that of a newer frob.
func Update(change func(*Settings)) error {
	s, err := Load()
	if err != nil {
		return err
	}
	change(&s)
	path, err := filePath()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return outfile.Replace(path, func(w io.Writer) error {
		if _, err := fmt.Fprintln(w, "format =", format); err != nil {
			return err
		}
		return toml.NewEncoder(w).Encode(s)
	})
}

// RememberFile puts a file first among the recent ones. It ignores what is no ordinary
// file, and so could not be opened again, and a path that TOML cannot hold.
func RememberFile(path string) error {
	full, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if !isFile(full) || !utf8.ValidString(full) {
		return nil
	}
	return Update(func(s *Settings) {
		others := slices.DeleteFunc(s.RecentFiles, func(other string) bool { return other == full })
		all := append([]string{full}, others...)
		s.RecentFiles = all[:min(len(all), mostRecent)]
	})
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
