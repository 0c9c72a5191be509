package cli_test

import (
	"encoding/csv"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/text/texttest"
)

// An ending is what a run of frob printed, and its exit status.
type ending struct {
	stdout, stderr string
	status         int
}

// frob runs a command to its end.
func frob(t *testing.T, args ...string) ending {
	t.Helper()
	return endingOf(t, "frob", args...)
}

// endingOf runs any program to its end.
func endingOf(t *testing.T, program string, args ...string) ending {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return ending{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// succeeds runs a command, which must exit with 0.
func succeeds(t *testing.T, args ...string) ending {
	t.Helper()
	ended := frob(t, args...)
	if ended.status != 0 {
		t.Fatalf("frob %v: exit status %d: %s", args, ended.status, ended.stderr)
	}
	return ended
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	return succeeds(t, args...).stdout
}

func mustContain(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// reportOf returns the text of a folder's report, on one line, and the warnings about it.
func reportOf(t *testing.T, dir string) (text, warnings string) {
	t.Helper()
	need(t, "pdftotext")
	path := filepath.Join(t.TempDir(), "report.pdf")
	said := succeeds(t, "report", dir, "-o", path).stderr
	out, err := exec.CommandContext(t.Context(), "pdftotext", path, "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(out)), " "), strings.TrimSuffix(said, "wrote "+path+"\n")
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func rewrite(t *testing.T, path string, change func(string) string) {
	t.Helper()
	texttest.Write(t, path, change(readFile(t, path)))
}

func remove(t *testing.T, path string) {
	t.Helper()
	if err := os.RemoveAll(path); err != nil {
		t.Fatal(err)
	}
}

func copyFolder(t *testing.T, from, to string) {
	t.Helper()
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		t.Fatal(err)
	}
}

// readTable returns the header and the rows of a CSV file, which must all have one width.
func readTable(t *testing.T, path string) [][]string {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(readFile(t, path))).ReadAll()
	if err != nil || len(records) == 0 {
		t.Fatalf("%s has %d lines: %v", path, len(records), err)
	}
	return records
}

// sameValues requires a table to have the rows and columns of another. It may have further columns.
func sameValues(t *testing.T, gotPath, wantPath string) {
	t.Helper()
	got := readTable(t, gotPath)
	want := readTable(t, wantPath)
	if len(got) != len(want) {
		t.Fatalf("%s has %d lines, and %s has %d", gotPath, len(got), wantPath, len(want))
	}
	for wantAt, column := range want[0] {
		gotAt := slices.Index(got[0], column)
		if gotAt < 0 {
			t.Fatalf("%s lacks the column %s", gotPath, column)
		}
		for line := range want {
			if got[line][gotAt] != want[line][wantAt] {
				t.Fatalf("%s:%d: %s is %q, want %q", gotPath, line+1, column, got[line][gotAt], want[line][wantAt])
			}
		}
	}
}

func sameFile(t *testing.T, gotPath, wantPath string) {
	t.Helper()
	if got := readFile(t, gotPath); got != readFile(t, wantPath) {
		t.Errorf("%s differs from %s:\n%.1000s", gotPath, wantPath, got)
	}
}

// contents returns every file of a folder, less its shards.
func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), "shard-") {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			files[filepath.ToSlash(strings.TrimPrefix(path, dir))] = readFile(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func sameFolders(t *testing.T, got, want string) {
	t.Helper()
	a, b := contents(t, got), contents(t, want)
	for name, text := range b {
		if a[name] != text {
			t.Errorf("%s differs from that of %s", got+name, want)
		}
	}
	if len(a) != len(b) || len(b["/runs.csv"]) < 500 {
		t.Errorf("%s has %d files, and %s has %d", got, len(a), want, len(b))
	}
}

func size(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

// hasOnly requires a folder to hold just these names, hidden ones included.
func hasOnly(t *testing.T, dir string, names ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, entry := range entries {
		found = append(found, entry.Name())
	}
	if !slices.Equal(found, slices.Sorted(slices.Values(names))) {
		t.Errorf("%s holds %q, want %q", dir, found, names)
	}
}

// exitsWith runs a command, which must end with a status and say some things.
func exitsWith(t *testing.T, status int, command string, said ...string) {
	t.Helper()
	ended := frob(t, strings.Fields(command)...)
	if ended.status != status {
		t.Errorf("frob %s: exit status %d, want %d: %s", command, ended.status, status, ended.stderr)
	}
	mustContain(t, ended.stderr, said...)
}

// sameContents compares two results of contents.
func sameContents(t *testing.T, got, want map[string]string) {
	t.Helper()
	for name := range got {
		if _, isWanted := want[name]; !isWanted {
			t.Errorf("%s should not be there", name)
		}
	}
	for name, text := range want {
		if found, isThere := got[name]; !isThere || found != text {
			t.Errorf("%s is missing or differs:\n%.300q\nwant:\n%.300q", name, found, text)
		}
	}
}
