package cli_test

import (
	"encoding/csv"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"frobworld/cmd/frob/cli"
	"frobworld/internal/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"frob": cli.MainForTests})
}

// TestScripts runs the cases in testdata. Set UPDATE=1 to rewrite their expected output.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Values[testKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "need": needInScript, "hasrow": hasRow},
	})
}

// need skips a test that lacks a tool, except in CI, where that is a failure.
func need(t *testing.T, tools ...string) {
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil && testkit.Thorough() {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
}

// needInScript is need for a script: need pdftotext.
func needInScript(ts *testscript.TestScript, _ bool, args []string) {
	_, err := exec.LookPath(args[0])
	if err != nil && testkit.Thorough() {
		ts.Fatalf("%v", err)
	}
	if err != nil {
		ts.Value(testKey{}).(testscript.T).Skip(err)
	}
}

// testKey is the key of a script's test among its values.
type testKey struct{}

// hasRow requires a table to have a row with some values. They are named, since a
// world may gain columns: hasrow stdout seed=1 days=1710.
func hasRow(ts *testscript.TestScript, _ bool, args []string) {
	records, err := csv.NewReader(strings.NewReader(ts.ReadFile(args[0]))).ReadAll()
	ts.Check(err)
	rows := records[1:]
	for _, wanted := range args[1:] {
		column, value, _ := strings.Cut(wanted, "=")
		at := slices.Index(records[0], column)
		rows = slices.DeleteFunc(rows, func(row []string) bool { return at < 0 || row[at] != value })
		if len(rows) == 0 {
			ts.Fatalf("no row of %s has %s and the values before it", args[0], wanted)
		}
	}
}

// exits runs a command and requires an exit status: exits 2 frob batch.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if failure, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		status = failure.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
