// Package outfile writes files so that a failure leaves no half of one. A file that
// the user names goes through a [Guard], and those of a locked folder through [Replace].
package outfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"frobworld/internal/text/problem"
)

// Create writes a new file. It fails with fs.ErrExist rather than overwrite one.
func Create(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	err = errors.Join(fill(file, write, true), file.Close())
	if err != nil {
		_ = os.Remove(path) // the first error says more
	}
	return err
}

// CreateFree calls create with NAME.EXT, NAME-2.EXT and so on, until one does not exist already.
func CreateFree(name, extension string, create func(path string) error) (string, error) {
	path := name + extension
	for n := 2; ; n++ {
		if err := create(path); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
		path = fmt.Sprintf("%s-%d%s", name, n, extension)
	}
}

func fill(file *os.File, write func(io.Writer) error, sync bool) error {
	out := bufio.NewWriter(file)
	if err := write(out); err != nil {
		return err
	}
	if err := out.Flush(); err != nil || !sync {
		return err
	}
	return file.Sync()
}

// Replace writes a file beside path and then renames it, so that path always
// holds either what it did before or all of what is new.
func Replace(path string, write func(io.Writer) error) error {
	if err := Check(path); err != nil {
		return err
	}
	path = followLinks(path)
	if IsPipeOrDevice(path) {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fill(file, write, false), file.Close())
	}
	temporary := temporaryFor(path)
	err := Create(temporary, write)
	if err == nil {
		err = os.Rename(temporary, path)
		if err != nil {
			_ = os.Remove(temporary)
		}
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s was not written: %w", path, cause.Err)
	}
	return err
}

// Check refuses a path that could never be written, so that a command can find
// out before it does its work.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return problem.Errorf(path, "this is a folder; name a file")
	}
	if info, err := os.Stat(folderOf(path)); err != nil || !info.IsDir() {
		return problem.Errorf(path, "its folder does not exist; make that first")
	}
	return nil
}

// KeepCopy writes NAME.bak, or NAME-2.bak and so on, and returns its path.
func KeepCopy(name string, write func(io.Writer) error) (string, error) {
	return CreateFree(name, ".bak", func(path string) error { return Create(path, write) })
}

// folderOf differs from filepath.Dir in leaving "link/.." for the system to follow.
func folderOf(path string) string {
	folder, _ := filepath.Split(path)
	return folder + "."
}

func followLinks(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	return target
}

// IsPipeOrDevice reports whether a path names something that is not an ordinary file.
func IsPipeOrDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func temporaryFor(path string) string { return fmt.Sprintf("%s.%08x.tmp", path, rand.Uint32()) }

// Text returns a function that writes the given text, for Create or Replace.
func Text[T string | []byte](text T) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write([]byte(text))
		return err
	}
}
