package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestRecentFiles(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, folder)
	}
	t.Chdir(folder)
	remember := func(name string) {
		if err := RememberFile(name); err != nil {
			t.Fatal(err)
		}
	}
	for i := range 20 {
		name := fmt.Sprint("my ", i)
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		remember(name)
	}
	remember("my 18")
	remember("nowhere")
	got := RecentFiles()
	if len(got) != mostRecent || !filepath.IsAbs(got[0]) {
		t.Fatalf("got %q", got)
	}
	for i, want := range []string{"my 18", "my 19", "my 17"} {
		if filepath.Base(got[i]) != want {
			t.Errorf("file %d is %s, want %s", i, got[i], want)
		}
	}
}
