// Package texttest holds what the tests of our parsers share.
package texttest

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"

	"frobworld/internal/text/problem"
)

// Placed requires err to be an input error whose place starts with where. If
// the place is a line of that file, text must have such a line.
func Placed(t testing.TB, err error, where, text string) {
	t.Helper()
	mistake, ok := errors.AsType[*problem.Error](err)
	if !ok || mistake.Where == "" || !strings.HasPrefix(mistake.Where, where) || mistake.Problem.Error() == "" {
		t.Fatalf("%v: want an input error at %q", err, where)
	}
	if number, ok := strings.CutPrefix(mistake.Where, where+":"); ok {
		line, _ := strconv.Atoi(number)
		HasLine(t, text, line)
	}
}

// HasLine requires text to have a line of the given number, by any kind of line end.
func HasLine(t testing.TB, text string, line int) {
	t.Helper()
	if line < 1 || line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
		t.Fatalf("an error is in line %d of %q", line, text)
	}
}

// Write makes a file.
func Write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
