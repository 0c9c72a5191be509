package webpage

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"frobworld/internal/text/outfile"
)

// keptEngines is how many engines stay in the cache, so that several versions of frob can share it.
const keptEngines = 8

// cachedEngine builds the engine from the given sources, unless the user's cache has it.
func cachedEngine(ctx context.Context, files fs.FS, say func(string)) (*engine, error) {
	b, err := newBuilder(ctx, files)
	if err != nil {
		return nil, err
	}
	defer b.close()
	return throughCache(ctx, b.key(), say, func() (*engine, error) {
		say("building the page's engine with " + b.settings.GOVERSION + "; this is done once, and can take a minute or two")
		return b.build(ctx)
	})
}

// key names all that decides what the builder builds.
func (b *builder) key() string {
	digest := sha256.New()
	_, _ = fmt.Fprintln(digest, b.settings.GOVERSION)
	for _, file := range b.sources {
		_, _ = fmt.Fprintf(digest, "%q %d\n%s", file.name, len(file.data), file.data)
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:16])
}

// throughCache returns the engine that is kept under a key, or else builds and keeps it.
// A cache that cannot be written costs only time, so that is a warning.
func throughCache(ctx context.Context, key string, say func(string), build func() (*engine, error)) (*engine, error) {
	warn := func(err error) {
		say(fmt.Sprintf("warning: the engine cannot be kept, so it will be built again next time: %v", err))
	}
	folder, err := cacheFolder()
	if err != nil {
		warn(err)
		return build()
	}
	path := filepath.Join(folder, key+".zip")
	if kept := readKept(path); kept != nil {
		return kept, nil
	}
	release := takeTurn(ctx, filepath.Join(folder, key+".lock"), say)
	defer release()
	if kept := readKept(path); kept != nil {
		return kept, nil
	}
	built, err := build()
	if err != nil {
		return nil, err
	}
	if err := outfile.Replace(path, built.write); err != nil {
		warn(err)
	}
	prune(folder)
	return built, nil
}

func cacheFolder() (string, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(root, "frob", "web")
	return folder, os.MkdirAll(folder, 0o700)
}

// readKept returns nil if the file is missing or damaged.
func readKept(path string) *engine {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	kept, err := readEngine(data)
	if err != nil {
		return nil
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // prune keeps what was used last
	return kept
}

// takeTurn waits while another frob builds the same engine. It ignores failures, since
// without the lock the two only do the same work, and each replaces the file whole.
func takeTurn(ctx context.Context, path string, say func(string)) (release func()) {
	lock := flock.New(path)
	locked, err := lock.TryLock()
	if err == nil && !locked {
		say("waiting for another frob, which is building the page's engine")
		_, _ = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	return func() {
		if lock.Locked() {
			_ = lock.Unlock()
			_ = os.Remove(path)
		}
	}
}

// prune removes all but the engines that were used last.
func prune(folder string) {
	entries, _ := os.ReadDir(folder)
	var engines []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".zip" {
			engines = append(engines, info)
		}
	}
	slices.SortFunc(engines, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range engines[min(keptEngines, len(engines)):] {
		_ = os.Remove(filepath.Join(folder, old.Name()))
	}
}
