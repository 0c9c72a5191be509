package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"frobworld/cmd/frob/cli"
	"frobworld/internal/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"frob": func() { cli.Main() }})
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
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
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
