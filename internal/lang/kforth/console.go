package kforth

import (
	"strconv"
	"strings"
)

// A Console runs a program of the [ConsoleSet] on its own, outside any world.
type Console struct {
	Machine
	Steps   int64
	program Program
}

// NewConsole returns a console at the start of a program.
func NewConsole(p Program) *Console {
	c := &Console{program: p}
	c.Start(&c.program, 0)
	return c
}

// Step runs one step of a console that has not halted, and returns what that prints.
func (c *Console) Step() (printed string) {
	c.Steps++
	switch c.Machine.Step(&c.program) {
	case Done, Stopped, Rewrote:
		return ""
	case printStack:
		printed = FormatStack(c.Stack())
	default:
		printed = FormatStack(c.Operands()[:1])
	}
	c.Finish(0)
	return printed + "\n"
}

// FormatStack writes values with spaces between them.
func FormatStack(values []int16) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = strconv.Itoa(int(value))
	}
	return strings.Join(words, " ")
}
