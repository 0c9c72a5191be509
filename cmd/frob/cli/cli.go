// Package cli is the frob command. A program that calls [Main] with worlds of
// its own gets every command for them.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"frobworld/engine"
	"frobworld/internal/lab"
	"frobworld/internal/text/problem"
	"frobworld/presets"
)

// Exit statuses.
const (
	success  = 0
	failure  = 1
	badInput = 2
)

// Main runs the command line of this process, with the built-in worlds and any
// extra ones, and exits.
func Main(extra ...*engine.Definition) {
	signal.Ignore(syscall.SIGPIPE) // so that a write reports it instead
	a := &app{library: presets.NewLibrary(extra...), stdin: os.Stdin, stdout: &output{file: os.Stdout}, stderr: os.Stderr}
	a.lab = &lab.Lab{Library: a.library, Version: currentVersion(), Say: func(line string) { a.say("%s", line) }}
	a.lab.Guard().ProtectOpen("the file on standard input", a.stdin)
	a.lab.Guard().Claiming = func() { interruptible() }
	os.Exit(a.run(os.Args[1:]))
}

// An app is what all the commands share.
type app struct {
	library *presets.Library
	lab     *lab.Lab
	stdin   *os.File
	stdout  *output
	stderr  *os.File
}

func (a *app) run(args []string) (status int) {
	defer func() {
		if bug := recover(); bug != nil {
			a.say("frob: internal error, which is a bug in frob or in its world: %v", bug)
			status = failure
		}
	}()
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.Execute()
	if err == nil {
		err = a.stdout.close()
	}
	if err == nil || isClosedPipe(err) {
		return success
	}
	mistake, isMistake := errors.AsType[*problem.Error](err)
	if isMistake && mistake.Where != "" {
		a.say("%v", err)
	} else {
		a.say("frob: %v", err)
	}
	if isMistake {
		return badInput
	}
	return failure
}

// say writes a line to standard error.
func (a *app) say(format string, args ...any) {
	_, _ = io.WriteString(a.stderr, strings.TrimSuffix(fmt.Sprintf(format, args...), "\n")+"\n")
}

func (a *app) sayEach(prefix string, lines []string) {
	for _, line := range lines {
		a.say("%s: %s", prefix, line)
	}
}

// writeFile replaces a file, unless that is one of the command's inputs.
func (a *app) writeFile(path string, write func(io.Writer) error) error {
	return a.lab.Guard().Write(path, write)
}

// optional returns a command's one argument, or "" if it has none.
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

// usageError is a mistake on the command line.
func usageError(format string, args ...any) error { return problem.Errorf("", format, args...) }
