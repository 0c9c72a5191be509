package cli

import (
	"os"

	"frobworld/internal/text/read"
)

// readSource returns the text of a command's FILE argument, and a name for it in
// messages. With "-" or no argument it reads standard input, but only "-" waits
// at a terminal. The advice says what to give there instead, as in "a file that
// holds a program".
func (a *app) readSource(args []string, advice string) (name, text string, err error) {
	switch {
	case len(args) > 0 && args[0] == "":
		return "", "", usageError("the name of the file is empty; give %s", advice)
	case len(args) > 0 && args[0] != "-":
		text, err = read.File(args[0], read.MaxFile, a.lab.Warn)
		return args[0], text, err
	case len(args) == 0 && isTerminal(a.stdin):
		return "", "", usageError("nothing says what to read; give %s", advice)
	}
	name = "standard input"
	text, err = read.All(name, a.stdin, read.MaxFile, a.lab.Warn)
	return name, text, err
}

// isSource reports whether path is the file that readSource would read.
func (a *app) isSource(args []string, path string) bool {
	if len(args) > 0 && args[0] != "-" {
		return sameFile(args[0], path)
	}
	source, _ := a.stdin.Stat()
	other, _ := os.Stat(path)
	return os.SameFile(source, other)
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // SameFile is false for a file that is missing
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
