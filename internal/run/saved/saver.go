package saved

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"time"

	"frobworld/internal/experiment"
	"frobworld/internal/text/outfile"
)

// A Schedule says how often a run is saved: every so many days, or so much time. Either may be 0.
type Schedule struct {
	Days int64
	Time time.Duration
}

// A Saver saves one run to one file, again and again.
type Saver struct {
	Path string
	Schedule
	Origin *File             // the file that the run was loaded from, if any
	Say    func(note string) // told if another file was in the way

	written bool
	last    time.Time
}

// Save replaces the file. If that holds anything but this run
// under these rules, a copy is kept beside it first.
func (s *Saver) Save(run *experiment.Run) error {
	s.last = time.Time{}
	data, err := Encode(run)
	if err == nil && !s.written {
		err = s.keepCopy(data)
	}
	if err == nil {
		err = outfile.Replace(s.Path, outfile.Text(data))
	}
	if err != nil {
		return fmt.Errorf("the world was not saved: %w", err)
	}
	s.written, s.Origin = true, nil
	return nil
}

func (s *Saver) keepCopy(data []byte) error {
	if info, _ := os.Stat(s.Path); info == nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // there is nothing to lose
	}
	old, err := os.ReadFile(s.Path)
	if err != nil || s.Origin != nil && !s.Origin.changed && bytes.Equal(old, s.Origin.Bytes) || bytes.Equal(old, data) {
		return err
	}
	path, err := outfile.CreateFree(s.Path, ".bak", func(path string) error { return outfile.Create(path, outfile.Text(old)) })
	if err == nil {
		s.Say(fmt.Sprintf("what %s held before is kept in %s", s.Path, path))
	}
	return err
}

// NextDay returns the first day after the given one on which a save is due.
func (s *Saver) NextDay(day int64) int64 {
	if s.Days == 0 {
		return math.MaxInt64
	}
	return day - day%s.Days + s.Days
}

// Overdue reports whether it is time for a save. The time counts from the first call after the last.
func (s *Saver) Overdue(now time.Time) bool {
	if s.last.IsZero() {
		s.last = now
	}
	return s.Time > 0 && now.Sub(s.last) >= s.Time
}

// Play is [experiment.Advance], with a save whenever one is due and another
// when it stops. A save on the way that fails is told and tried again, since
// stopping would lose the run.
func (s *Saver) Play(ctx context.Context, run *experiment.Run, day int64) error {
	status := run.Advance(0, 0)
	for ctx.Err() == nil && !status.Ended() && status.Day < day {
		due := s.NextDay(status.Day)
		status = run.Advance(min(day, due), experiment.Slice)
		if (status.Day == due || s.Overdue(time.Now())) && !status.Ended() {
			if err := s.Save(run); err != nil {
				s.Say(err.Error())
			}
		}
	}
	if err := s.Save(run); err != nil {
		return err
	}
	return context.Cause(ctx)
}
