// Package settings keeps what the window remembers from one day to the next.
// Each setting is a small text file in the user's configuration folder.
package settings

import (
	"os"
	"path/filepath"
	"strings"
)

func path(name string) (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "frob", name), err
}

// Read returns a setting, which is empty if it was never written or cannot be read.
func Read(name string) string {
	file, err := path(name)
	if err != nil {
		return ""
	}
	text, _ := os.ReadFile(file)
	return strings.TrimSpace(string(text))
}

// Write stores a setting.
func Write(name, text string) error {
	file, err := path(name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return os.WriteFile(file, []byte(text+"\n"), 0o600)
}
