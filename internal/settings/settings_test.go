package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// useNewFolder keeps a test away from the settings of whoever runs it, and returns the path of its own.
func useNewFolder(t *testing.T) string {
	folder := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, folder)
	}
	path, err := filePath()
	must(t, err)
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func store(t *testing.T, path, text string) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func TestTheStoredSettingsOfFormat1Open(t *testing.T) {
	text, err := os.ReadFile("../../testdata/window-1/window.toml")
	must(t, err)
	store(t, useNewFolder(t), string(text))
	want := Settings{LightTheme: true, RecentFiles: []string{"/home/ada/frobs/mine.toml", `C:\Users\Zoë\day 9.frob`}}
	if got, err := Load(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFileThatCannotBeReadIsLeftAlone(t *testing.T) {
	path := useNewFolder(t)
	for text, want := range map[string]string{
		"theme = 'sepia'\nformat = 2": "window.toml:2: format is the number 2, and this frob reads format 1; upgrade frob",
		"light_theme = 'yes'":         "true or false",
		"recent_files = 'a.toml'":     "a list",
		"lite_theme = true":           "unknown key lite_theme",
	} {
		store(t, path, text)
		err := Update(func(s *Settings) { s.LightTheme = true })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
		if after, _ := os.ReadFile(path); string(after) != text {
			t.Errorf("%q became %q", text, after)
		}
	}
}

func TestRecentFilesAndTheThemeAreRemembered(t *testing.T) {
	useNewFolder(t)
	t.Chdir(t.TempDir())
	must(t, Update(func(s *Settings) { s.LightTheme = true }))
	for i := range mostRecent + 1 {
		name := fmt.Sprint("my ", i)
		store(t, name, "")
		must(t, RememberFile(name))
	}
	must(t, RememberFile("my 14"))
	must(t, RememberFile("nowhere"))
	got, err := Load()
	must(t, err)
	if !got.LightTheme || len(got.RecentFiles) != mostRecent || !filepath.IsAbs(got.RecentFiles[0]) {
		t.Fatalf("got %+v", got)
	}
	for i, want := range []string{"my 14", "my 15", "my 13"} {
		if filepath.Base(got.RecentFiles[i]) != want {
			t.Errorf("file %d is %s, want %s", i, got.RecentFiles[i], want)
		}
	}
}
