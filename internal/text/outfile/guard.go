package outfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"frobworld/internal/text/problem"
)

// A Guard stands before every file that a command replaces. It knows what the
// command reads, and lets no output take the place of that, by any path or link.
type Guard struct {
	Warn func(string)
	// Claiming, unless nil, is called before each claim. From then on, a signal that ended the process would leave files behind.
	Claiming func()

	protected []protection
	warned    bool // that there are no locks
}

// A protection is a file that no output may replace, or a folder in which none may go.
type protection struct {
	path string
	info fs.FileInfo // nil for a file that is not there yet
	what string
}

// Protect keeps some files from being replaced, and some folders from being
// written in. They need not exist yet. Messages say what each is, as in "the seed file".
func (g *Guard) Protect(what string, paths ...string) {
	for _, path := range paths {
		info, _ := os.Stat(path)
		g.protected = append(g.protected, protection{path: path, info: info, what: what})
	}
}

// ProtectOpen is [Guard.Protect] for a file whose name is not known, such as standard input.
func (g *Guard) ProtectOpen(what string, file *os.File) {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		g.protected = append(g.protected, protection{info: info, what: what})
	}
}

func (p *protection) covers(target string) bool {
	if info, err := os.Stat(target); err == nil && os.SameFile(info, p.info) {
		return true
	}
	if p.path == "" {
		return false
	}
	folder := folderOf(target)
	hasItsName := p.info == nil && strings.EqualFold(filepath.Base(target), filepath.Base(p.path)) // some systems ignore case
	return isSameFile(folder, p.path) || hasItsName && isSameFile(folder, folderOf(p.path))
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a) // SameFile is false for a file that is missing
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Write claims a file, replaces it, and lets it go.
func (g *Guard) Write(path string, write func(io.Writer) error) error {
	file, err := g.Claim(path)
	if err != nil {
		return err
	}
	defer file.Release()
	return file.Replace(write)
}

// A File is an output that this process alone may replace, until it releases it.
type File struct {
	Path string // as the user gave it

	target string // with its links followed
	lock   *Lock  // nil for a pipe or a device
}

// Claim finds out whether a file can be written, so call it before any long work.
// It locks the file, and removes what a writer that was killed has left beside it.
func (g *Guard) Claim(path string) (*File, error) {
	if err := Check(path); err != nil {
		return nil, err
	}
	f := &File{Path: path, target: followLinks(path)}
	if IsPipeOrDevice(f.target) {
		return f, nil
	}
	for _, p := range g.protected {
		if p.covers(f.target) {
			return nil, problem.Errorf(path, "writing here would replace %s; choose another name", p.what)
		}
	}
	if g.Claiming != nil {
		g.Claiming()
	}
	var err error
	folder, name := filepath.Split(f.target)
	f.lock, err = TakeLock(folder+"."+name+".lock", g.warnOnce)
	if errors.Is(err, ErrBusy) {
		return nil, problem.Errorf(path, "another frob is writing this file; wait for it, or choose another name")
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, problem.Errorf(path, "cannot be written: %v; choose another folder or name", cause.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	f.removeTemporaryFiles()
	return f, nil
}

func (g *Guard) warnOnce(text string) {
	if !g.warned {
		g.Warn(text)
	}
	g.warned = true
}

var temporarySuffix = regexp.MustCompile(`^\.[0-9a-f]{8}\.tmp$`)

func (f *File) removeTemporaryFiles() {
	name := filepath.Base(f.target)
	entries, _ := os.ReadDir(folderOf(f.target)) // what cannot be listed or removed does no harm
	for _, entry := range entries {
		suffix, isOurs := strings.CutPrefix(entry.Name(), name)
		if isOurs && temporarySuffix.MatchString(suffix) {
			_ = os.Remove(f.target + suffix)
		}
	}
}

// Replace is the package's [Replace]. It can be called again and again.
func (f *File) Replace(write func(io.Writer) error) error { return Replace(f.Path, write) }

// Contents returns what the file holds now, or nil if there is nothing to lose.
func (f *File) Contents() ([]byte, error) {
	info, err := os.Stat(f.target)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil, nil //nolint:nilerr // a missing file holds nothing
	}
	return os.ReadFile(f.target)
}

// Release lets other processes write the file. It may be called more than once.
func (f *File) Release() {
	if f.lock != nil {
		f.lock.remove()
		f.lock = nil
	}
}
