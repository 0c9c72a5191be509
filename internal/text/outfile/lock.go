package outfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"

	"github.com/gofrs/flock"
)

// ErrBusy says that another process holds a lock.
var ErrBusy = errors.New("another frob holds the lock")

// A Lock keeps a second writer out for as long as this process lives, or until it is released.
type Lock struct {
	path  string
	flock *flock.Flock
}

// TakeLock locks a file that it creates if need be. Where the file system has no
// locks it warns, and goes on without.
func TakeLock(path string, warn func(string)) (*Lock, error) {
	if runtime.GOOS == "js" {
		return &Lock{path: path}, nil // each worker of a web page has files of its own
	}
	// NFS grants an exclusive lock only on a file that is open for writing.
	lock, err := takeLock(path, os.O_CREATE|os.O_RDWR, warn)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		// The file is another user's, or in a finished folder that has been made read-only.
		readOnly, readErr := takeLock(path, os.O_RDONLY, warn)
		if readErr == nil || errors.Is(readErr, ErrBusy) {
			return readOnly, readErr
		}
	}
	return lock, err
}

func takeLock(path string, mode int, warn func(string)) (*Lock, error) {
	for {
		l := &Lock{path: path, flock: flock.New(path, flock.SetFlag(mode), flock.SetPermissions(0o666))}
		locked, err := l.try()
		switch {
		case errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK):
			warn(fmt.Sprintf("%s cannot be locked on this file system (%v), so make sure yourself that no other frob writes there", path, err))
			return l, nil
		case err != nil:
			return nil, err
		case !locked:
			return nil, ErrBusy
		case l.isCurrent():
			return l, nil
		}
		_ = l.Unlock() // its last holder has removed the file, so lock the one that takes its place
	}
}

// try asks a second time if a network file system did not know the file the first.
func (l *Lock) try() (bool, error) {
	locked, err := l.flock.TryLock()
	if errors.Is(err, syscall.EBADF) || errors.Is(err, syscall.ESTALE) {
		return l.flock.TryLock()
	}
	return locked, err
}

func (l *Lock) isCurrent() bool {
	held, heldErr := l.flock.Stat()
	named, err := os.Stat(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	return err != nil || heldErr != nil || os.SameFile(held, named)
}

// Unlock releases the lock, and leaves its file.
func (l *Lock) Unlock() error {
	if l.flock == nil {
		return nil
	}
	return l.flock.Unlock()
}

// remove releases the lock, and leaves no file.
func (l *Lock) remove() {
	err := os.Remove(l.path)
	_ = l.Unlock() // ending the process would release it too
	if err != nil {
		_ = os.Remove(l.path) // Windows removes a file only once it is closed
	}
}
