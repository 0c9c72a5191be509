// Package problem words the mistakes in what the user gave us: where, what, and how to mend it.
package problem

import (
	"errors"
	"fmt"
	"io/fs"
)

// An Error is a mistake in something that the user gave us. Commands exit with
// status 2 for it.
type Error struct {
	Where   string // "file", "file:line" or a flag; may be empty
	Problem error  // what is wrong, and how to mend it
}

func (e *Error) Error() string {
	if e.Where == "" {
		return e.Problem.Error()
	}
	return e.Where + ": " + e.Problem.Error()
}

func (e *Error) Unwrap() error { return e.Problem }

// Errorf returns an [*Error].
func Errorf(where, format string, args ...any) error {
	return &Error{Where: where, Problem: fmt.Errorf(format, args...)}
}

// IsPlaced reports whether err is or wraps an [*Error].
func IsPlaced(err error) bool {
	_, ok := errors.AsType[*Error](err)
	return ok
}

// At names a line of a file, or the whole file if line is 0.
func At(file string, line int) string {
	if line <= 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// FileError words a failure to open or read the user's file.
func FileError(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return Errorf(path, "no such file; check the name and the working folder")
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return Errorf(path, "cannot be read: %v", err)
}

// Excerpt shortens the user's text to a length that suits a message.
func Excerpt(text string) string {
	const most = 40
	count := 0
	for at := range text {
		count++
		if count > most {
			return text[:at] + "..."
		}
	}
	return text
}
