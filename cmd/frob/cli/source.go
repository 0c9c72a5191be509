package cli

import (
	"frobworld/internal/text/read"
)

// readSource returns the text of a command's FILE argument, and a name for it in
// messages. With "-" or no argument it reads standard input, but only "-" waits
// at a terminal. The advice says what to give there instead, as in "a file that
// holds a program".
func (a *app) readSource(args []string, limit int64, advice string) (name, text string, err error) {
	switch {
	case len(args) > 0 && args[0] == "":
		return "", "", usageError("the name of the file is empty; give %s", advice)
	case len(args) > 0 && args[0] != "-":
		a.lab.Guard().Protect("the file that is being read", args[0])
		text, err = read.File(args[0], limit, a.lab.Warn)
		return args[0], text, err
	case len(args) == 0 && isTerminal(a.stdin):
		return "", "", usageError("nothing says what to read; give %s", advice)
	}
	name = "standard input"
	text, err = read.All(name, a.stdin, limit, a.lab.Warn)
	return name, text, err
}
