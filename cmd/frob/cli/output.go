package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/term"
)

// An output is standard output. It remembers a failed write, so that even one
// whose error was dropped, as cobra drops those of help, cannot end in exit 0.
type output struct {
	file   *os.File
	err    error
	absent bool // there is none, and what is written is dropped
}

func (o *output) Write(p []byte) (int, error) {
	if o.absent {
		return len(p), nil
	}
	n, err := o.file.Write(p)
	return n, o.note(err)
}

func (o *output) print(text string) error {
	_, err := o.Write([]byte(text))
	return err
}

// close reports any failure so far. Some file systems tell of a full disk only now.
func (o *output) close() error {
	if o.absent {
		return nil
	}
	return o.note(o.file.Close())
}

// giveUp forgets any failure, and drops all that is written from now on.
func (o *output) giveUp() { *o = output{absent: true} }

func (o *output) note(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil && o.err == nil {
		o.err = fmt.Errorf("the output is incomplete, because a write failed: %w", err)
	}
	return o.err
}

// isClosedPipe reports whether the reader of our output has gone, as head does.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // of Windows
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

// isNoOutput reports whether a write failed because there is nothing to write to, as after a double click on Windows.
func isNoOutput(err error) bool {
	const invalidHandle = syscall.Errno(6) // of Windows
	return errors.Is(err, syscall.EBADF) || errors.Is(err, fs.ErrInvalid) || runtime.GOOS == "windows" && errors.Is(err, invalidHandle)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
