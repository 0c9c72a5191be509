package player

import (
	"fmt"

	"frobworld/internal/run/saved"
)

// An autosave keeps the file of --save. That follows the first run, and only forward:
// what it holds is never replaced by another run, or by an earlier day of the same one.
// The zero autosave has no file, and does nothing.
type autosave struct {
	saver    *saved.Saver // nil once its run is left
	timeline *timeline    // of its run
	announce func(Level, string)
	failure  error // why the last call of save failed, if it did
}

func newAutosave(saver *saved.Saver, t *timeline, announce func(Level, string)) autosave {
	saver.Warn = func(text string) { announce(Warning, text) }
	saver.Follow(t.run)
	return autosave{saver: saver, timeline: t, announce: announce}
}

// coversPresent reports whether the run as it stands belongs in the file.
func (a *autosave) coversPresent() bool { return a.saver != nil && !a.timeline.rewound() }

// checkClock shows the run to the saver, whose time may be up even while the run stands still.
func (a *autosave) checkClock() error {
	if a.saver == nil {
		return nil
	}
	return a.saver.Observe(a.timeline.run)
}

// followFromHere has the file follow a run that was rewound and then took another course.
func (a *autosave) followFromHere() {
	if a.saver != nil {
		a.timeline.run.Unwatch(a.saver)
		a.saver.Follow(a.timeline.run)
	}
}

// save brings the file up to date, and says so.
func (a *autosave) save() {
	if !a.coversPresent() {
		return
	}
	r := a.timeline.run
	a.failure = a.saver.Save(r)
	if a.failure != nil {
		a.announce(Warning, a.failure.Error())
		return
	}
	a.announce(Info, fmt.Sprintf("Saved day %d in %s", r.Status.Day, absolute(a.saver.File.Path)))
}

// leave saves the run for the last time, if the file is behind.
func (a *autosave) leave() {
	if a.saver == nil {
		return
	}
	r := a.timeline.run
	if !r.Status.Ended() || a.failure != nil {
		a.save()
	}
	r.Unwatch(a.saver)
	a.saver.Release()
	*a = autosave{failure: a.failure}
}
