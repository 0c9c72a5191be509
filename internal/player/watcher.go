package player

import (
	"crypto/sha256"
	"fmt"
	"os"
	"time"

	"frobworld/internal/text/read"
)

const pollInterval = 100 * time.Millisecond

// A watcher notices when the files behind the model are saved. They are polled rather
// than subscribed to, which works for editors that save by rename and on network drives.
type watcher struct {
	files   []string
	loaded  string // their stamp when they were last read
	seen    string // their stamp at the last poll
	polled  time.Time
	problem string // why the last save could not be used, if it could not
}

func newWatcher(files []string) watcher {
	current := stamp(files)
	return watcher{files: files, loaded: current, seen: current}
}

// poll reports whether to read the files again. A change must stand for two
// polls, so that a file is never read while an editor is halfway through saving it.
func (w *watcher) poll(now time.Time) bool {
	if len(w.files) == 0 || now.Sub(w.polled) < pollInterval {
		return false
	}
	w.polled = now
	previous := w.seen
	w.seen = stamp(w.files)
	if w.seen != previous {
		return false
	}
	changed := w.seen != w.loaded
	w.loaded = w.seen
	// While a save is broken, the cure may be in a file that we have not heard of.
	return changed || w.problem != ""
}

// stamp changes whenever a file is saved. Some file systems keep times only to
// the second, so it covers the contents too.
func stamp(files []string) string {
	hash := sha256.New()
	for _, file := range files {
		info, err := os.Stat(file)
		if err != nil {
			continue
		}
		hash.Write(fmt.Append(nil, file, info.Size(), info.ModTime().UnixNano()))
		if info.Mode().IsRegular() && info.Size() <= read.MaxFile {
			text, _ := os.ReadFile(file) // if it cannot be read, loading it will say so
			hash.Write(text)
		}
	}
	return string(hash.Sum(nil))
}
