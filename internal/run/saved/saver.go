package saved

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"time"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/text/outfile"
)

// A Schedule says how often a run is saved: every so many days, or so much time. Either may be 0.
type Schedule struct {
	Days int64
	Time time.Duration
}

// A Saver saves one run to one file, again and again. It is a [run.Observer].
type Saver struct {
	File *outfile.File
	Schedule
	Warn func(text string) // told of a file that was in the way, and of a save on the way that failed
	Now  func() time.Time  // nil for the real clock

	// harmless is the checksum of a file that can be saved over without a copy: this run, on an earlier day.
	harmless   string
	wasExtinct bool // whether the population had died out in that file
	written    bool
	ancestor   string    // see [File]
	furthest   int64     // the latest day that the run has been seen on
	since      time.Time // when the wait for the next save began; zero if it has not
}

// NewSaver claims a file for a run. The origin is that run, if it was loaded.
func NewSaver(guard *outfile.Guard, path string, schedule Schedule, origin *Loaded) (*Saver, error) {
	file, err := guard.Claim(path)
	if err != nil {
		return nil, err
	}
	s := &Saver{File: file, Schedule: schedule, Warn: guard.Warn}
	if origin != nil {
		s.GoesOnFrom(origin)
	}
	return s, nil
}

// DescendsFrom has each save name the file that an altered run was loaded from,
// which [File.IsOf] needs. It is only for a run that nobody can steer from here on.
func (s *Saver) DescendsFrom(origin *Loaded) {
	if origin != nil && origin.Altered {
		s.ancestor = origin.source
	}
}

// GoesOnFrom says which file the run carries on, so that no copy is kept of that.
func (s *Saver) GoesOnFrom(loaded *Loaded) {
	if loaded.followsOn {
		s.harmless = loaded.source
		s.wasExtinct = loaded.Status.End == engine.EndExtinct
	}
}

// Release lets other processes write the file. It does nothing for a nil saver.
func (s *Saver) Release() {
	if s != nil {
		s.File.Release()
	}
}

// Follow starts to observe a run.
func (s *Saver) Follow(r *run.Run) {
	s.furthest = r.Status.Day
	r.KeepExports()
	r.Watch(s)
}

// Due returns the next day on which the schedule asks for a save.
func (s *Saver) Due(today int64) int64 {
	if s.Days == 0 {
		return run.Never
	}
	return today - today%s.Days + s.Days
}

// Observe saves if that is due, unless the run has ended or has been rewound. A
// failure is told and tried again later, since stopping would lose the run.
func (s *Saver) Observe(r *run.Run) error {
	day := r.Status.Day
	if day < s.furthest {
		return nil
	}
	dayIsDue := day >= s.Due(s.furthest)
	s.furthest = day
	if r.Status.Ended() || !dayIsDue && !s.timeIsUp() {
		return nil
	}
	if err := s.Save(r); err != nil {
		s.Warn(err.Error())
	}
	return nil
}

// timeIsUp counts from its first call after the last save.
func (s *Saver) timeIsUp() bool {
	now := time.Now()
	if s.Now != nil {
		now = s.Now()
	}
	if s.since.IsZero() {
		s.since = now
	}
	return s.Time > 0 && now.Sub(s.since) >= s.Time
}

// Save replaces the file. A copy is kept beside it first if it holds anything but
// this run under these rules, or if its population is alive and has died out since.
func (s *Saver) Save(r *run.Run) error {
	s.since = time.Time{}
	if err := s.write(r); err != nil {
		return fmt.Errorf("the world was not saved: %w", err)
	}
	return nil
}

func (s *Saver) write(r *run.Run) error {
	data, err := encode(r, s.ancestor)
	if err != nil {
		return err
	}
	hasDiedOut := r.Status.End == engine.EndExtinct
	if !s.written || hasDiedOut {
		if err := s.keepCopy(data, hasDiedOut); err != nil {
			return err
		}
	}
	if err := s.File.Replace(outfile.Text(data)); err != nil {
		return err
	}
	s.written = true
	s.wasExtinct = hasDiedOut
	s.harmless = string(data[len(data)-sha256.Size:])
	return nil
}

func (s *Saver) keepCopy(data []byte, hasDiedOut bool) error {
	old, err := s.File.Contents()
	if old == nil || bytes.Equal(old, data) {
		return err
	}
	isThisRun := s.harmless != "" && bytes.HasSuffix(old, []byte(s.harmless))
	if isThisRun && (!hasDiedOut || s.wasExtinct) {
		return nil
	}
	path, err := outfile.KeepCopy(s.File.Path, outfile.Text(old))
	if err != nil {
		return err
	}
	if isThisRun {
		s.Warn(fmt.Sprintf("the population has died out, so the last save in which it was alive is kept in %s", path))
	} else {
		s.Warn(fmt.Sprintf("what %s held before is kept in %s", s.File.Path, path))
	}
	return nil
}
