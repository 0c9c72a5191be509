package saved

import (
	"bytes"
	"fmt"
	"os"
	"time"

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
	Path string
	Schedule
	Origin *Loaded           // the run, if it was loaded from a file
	Warn   func(text string) // told of a file that was in the way, and of a save on the way that failed
	Now    func() time.Time  // nil for the real clock

	written  bool
	furthest int64     // the latest day that the run has been seen on
	since    time.Time // when the wait for the next save began; zero if it has not
}

// Follow starts to observe a run.
func (s *Saver) Follow(r *run.Run) {
	s.furthest = r.Status.Day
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

// Save replaces the file. If that holds anything but this run
// under these rules, a copy is kept beside it first.
func (s *Saver) Save(r *run.Run) error {
	s.since = time.Time{}
	if err := s.write(r); err != nil {
		return fmt.Errorf("the world was not saved: %w", err)
	}
	s.written = true
	return nil
}

func (s *Saver) write(r *run.Run) error {
	data, err := Encode(r)
	if err != nil {
		return err
	}
	if !s.written {
		if err := s.keepCopy(data); err != nil {
			return err
		}
	}
	return outfile.Replace(s.Path, outfile.Text(data))
}

func (s *Saver) keepCopy(data []byte) error {
	info, _ := os.Stat(s.Path)
	if info == nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // there is nothing to lose
	}
	old, err := os.ReadFile(s.Path)
	if err != nil {
		return err
	}
	if bytes.Equal(old, data) || s.Origin != nil && bytes.Equal(old, s.Origin.predecessor) {
		return nil
	}
	path, err := outfile.CreateFree(s.Path, ".bak", func(path string) error { return outfile.Create(path, outfile.Text(old)) })
	if err != nil {
		return err
	}
	s.Warn(fmt.Sprintf("what %s held before is kept in %s", s.Path, path))
	return nil
}
