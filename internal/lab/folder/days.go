package folder

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
)

// An export that is taken at intervals has a file for each day, such as
// programs/7/day500.lisp, beside that of the run's end, programs/7.lisp. The size
// in runs.sum is that of them all, so a run that has lost any is done again.

func (f *Folder) daysDir(kind plan.RunFile, index int64) string {
	return filepath.Join(f.Dir, kind.Name, fmt.Sprint(index))
}

func (f *Folder) dayPath(kind plan.RunFile, index, day int64) string {
	return filepath.Join(f.daysDir(kind, index), dayName(kind, day))
}

func dayName(kind plan.RunFile, day int64) string { return fmt.Sprint("day", day, kind.Extension) }

// days lists those for which a run has a file. It passes over any other file that was put among them.
func (f *Folder) days(kind plan.RunFile, index int64) (days []int64) {
	if !kind.Daily || f.Plan.Every == 0 {
		return nil
	}
	entries, _ := os.ReadDir(f.daysDir(kind, index)) // what cannot be listed has none
	for _, entry := range entries {
		var day int64
		_, err := fmt.Sscanf(entry.Name(), "day%d", &day)
		if err == nil && entry.Name() == dayName(kind, day) && day%f.Plan.Every == 0 {
			days = append(days, day)
		}
	}
	return days
}

func (f *Folder) sizeOfDays(kind plan.RunFile, index int64) (size int64) {
	for _, day := range f.days(kind, index) {
		if info, err := os.Stat(f.dayPath(kind, index, day)); err == nil {
			size += info.Size()
		}
	}
	return size
}

// removeDayFiles clears away what an earlier try at a run has left.
func (s *Store) removeDayFiles(kind plan.RunFile, index int64) error {
	for _, day := range s.days(kind, index) {
		if err := os.Remove(s.dayPath(kind, index, day)); err != nil {
			return err
		}
	}
	return nil
}

// WriteDayFile writes a run's export of one day, unless nobody is in it. It is for use within [Store.WriteRunFile].
func (s *Store) WriteDayFile(kind plan.RunFile, index, day int64, text []byte) error {
	if run.HasNobody(text) {
		return nil
	}
	if err := os.MkdirAll(s.daysDir(kind, index), 0o777); err != nil {
		return err
	}
	return os.WriteFile(s.dayPath(kind, index, day), text, 0o666)
}

// copyRunFile takes one of a run's files from a shard, with its days.
func (s *Store) copyRunFile(shard *Folder, kind plan.RunFile, index int64) (size int64, err error) {
	return s.WriteRunFile(kind, index, func(out io.Writer) error {
		for _, day := range shard.days(kind, index) {
			text, err := os.ReadFile(shard.dayPath(kind, index, day))
			if err != nil {
				return err
			}
			if err := s.WriteDayFile(kind, index, day, text); err != nil {
				return err
			}
		}
		return contentsOf(shard.runPath(kind, index))(out)
	})
}
