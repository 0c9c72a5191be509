package lab

import (
	"os"

	"frobworld/engine"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
)

// A wanted is the run that a command is about to play and save.
type wanted struct {
	model   *engine.Model
	seed    int64
	anySeed bool          // whether the seed is still to be drawn, so that an unfinished run of any seed will do
	origin  *saved.Loaded // what it was loaded from, or nil
	lastDay int64         // on which the command stops
	every   int64
	lineage lineage.Mode
	exports []string
}

// pickUp returns the saver's file if that holds the wanted run at a later
// moment, so that the same command again resumes. Otherwise it returns nil.
func (l *Lab) pickUp(saver *saved.Saver, want wanted) *saved.Loaded {
	saver.DescendsFrom(want.origin)
	path := saver.File.Path
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := saved.Read(l.Library, path)
	if err != nil {
		return nil // the saver keeps a copy of what is in its way
	}
	if want.anySeed {
		want.seed = file.Seed
	}
	if !file.IsOf(want.model, want.seed, want.origin) {
		return nil
	}
	loaded, err := file.ResumeUnder(want.model)
	if err != nil {
		l.Warn("the saved run cannot be resumed, so it is done again: " + err.Error())
		return nil
	}
	if want.anySeed && loaded.Status.Ended() {
		return nil // the command asks for a new seed
	}
	if obstacle := want.obstacleIn(loaded); obstacle != "" {
		l.sayf("note: %s has this run up to day %d, but %s, so the run is done again", path, file.Day, obstacle)
		return nil
	}
	saver.GoesOnFrom(loaded)
	l.sayf("resuming %s, which has this run up to day %d", path, file.Day)
	return loaded
}

// obstacleIn says why a run cannot stand for the wanted one, or returns "".
func (w *wanted) obstacleIn(loaded *saved.Loaded) string {
	every, mode := loaded.Keeps()
	switch {
	case loaded.IsPast(w.lastDay):
		return "that is past --day"
	case every != w.every || mode != w.lineage:
		return "with another --every or --lineage"
	}
	for _, name := range w.exports {
		if !loaded.HasExport(name, w.every) {
			return "without --export " + name
		}
	}
	return ""
}
