package run

import (
	"errors"
	"io"
	"os"
)

const spoolMemory = 1 << 20

// SpoolPattern matches the names of the temporary files of spools.
const SpoolPattern = "series-*.tmp"

// A Spool holds a run's series until the run is due. Given a folder, it puts a
// long one in a temporary file, so that memory does not grow with the length of a run.
type Spool struct {
	folder string
	file   string // holds what came before tail, if anything did
	tail   []byte
	size   int
	err    error // the first failure
}

// Size returns the bytes that the spool takes, in memory or on the disk.
func (s *Spool) Size() int { return max(s.size, cap(s.tail)) }

func (s *Spool) add(rows []byte) {
	if s.err != nil {
		return
	}
	s.tail = append(s.tail, rows...)
	s.size += len(rows)
	if len(s.tail) >= spoolMemory && s.folder != "" {
		s.err = s.spill()
	}
}

// spill moves the tail to the end of the temporary file.
func (s *Spool) spill() error {
	file, err := s.open()
	if err != nil {
		return err
	}
	s.file = file.Name()
	_, err = file.Write(s.tail)
	s.tail = s.tail[:0]
	return errors.Join(err, file.Close())
}

func (s *Spool) open() (*os.File, error) {
	if s.file == "" {
		return os.CreateTemp(s.folder, SpoolPattern)
	}
	return os.OpenFile(s.file, os.O_WRONLY|os.O_APPEND, 0)
}

// WriteTo copies out all that has been written.
func (s *Spool) WriteTo(w io.Writer) (int64, error) {
	if s.err != nil {
		return 0, s.err
	}
	if s.file != "" {
		file, err := os.Open(s.file)
		if err != nil {
			return 0, err
		}
		n, err := io.Copy(w, file)
		err = errors.Join(err, file.Close())
		if err != nil {
			return n, err
		}
	}
	_, err := w.Write(s.tail)
	return int64(s.size), err
}

// Discard removes the temporary file, if there is one.
func (s *Spool) Discard() {
	if s.file != "" {
		_ = os.Remove(s.file) // the next opening of the folder would remove it too
	}
}
