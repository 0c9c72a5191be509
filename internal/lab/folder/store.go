package folder

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	"frobworld/internal/lab/plan"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
)

// A Store is a folder that is open for writing. Its tasks are the runs that are
// left to do: first those that have a row but lack something else, then the rest.
type Store struct {
	*Folder

	lock  *outfile.Lock
	found *survey // what the folder held when it was opened
	files [parts]*os.File

	series     *bufio.Writer
	seriesSums *bufio.Writer
	// Rows and their sums wait here until all that comes before them is written.
	rows, runSums bytes.Buffer

	err error // the first failure
}

// Result is what a task made.
type Result struct {
	Row    []byte
	Series io.WriterTo // nil if the plan has none
	Sizes  []int64     // of the run's own files, as WriteRunFile returned them
}

func (s *Store) openFiles() error {
	for _, file := range s.Plan.Files {
		if err := os.MkdirAll(s.path(file.Name), 0o777); err != nil {
			return err
		}
	}
	for part, name := range partNames {
		if !s.hasPart(part) {
			continue
		}
		if err := s.repair(s.found, part); err != nil {
			return err
		}
		file, err := os.OpenFile(s.path(name), os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		s.files[part] = file
	}
	s.series = bufio.NewWriterSize(s.writerFor(seriesPart), 256<<10)
	s.seriesSums = bufio.NewWriterSize(s.writerFor(seriesSumsPart), 32<<10)
	return nil
}

func (s *Store) writerFor(part int) io.Writer {
	if s.files[part] == nil {
		return io.Discard
	}
	return s.files[part]
}

// Tasks returns how many runs were left to do when the folder was opened.
func (s *Store) Tasks() int64 { return s.Size() - s.found.finished() }

// Index returns the run that a task stands for, and whether that is without a row so far.
func (s *Store) Index(task int64) (index int64, isNew bool) {
	position := s.position(task)
	return s.Shard.Run(position), position >= s.found.rows
}

func (s *Store) position(task int64) int64 {
	again := int64(len(s.found.incomplete))
	if task < again {
		return s.found.incomplete[task].position
	}
	return s.found.rows + task - again
}

// WriteRunFile returns the size of the file, together with those of any days that write
// passes to [Store.WriteDayFile]. It is safe for concurrent use. A torn file does no
// harm, since its run is not committed or its size shows it.
func (s *Store) WriteRunFile(kind plan.RunFile, index int64, write func(io.Writer) error) (int64, error) {
	if err := s.removeDayFiles(kind, index); err != nil {
		return 0, err
	}
	file, err := os.Create(s.runPath(kind, index))
	if err != nil {
		return 0, err
	}
	err = write(file)
	size, seekErr := file.Seek(0, io.SeekCurrent)
	return size + s.sizeOfDays(kind, index), errors.Join(err, seekErr, file.Close())
}

// Commit queues whatever the folder lacks of a task's result. Tasks must come in order.
func (s *Store) Commit(task int64, result Result) error {
	position := s.position(task)
	rowSum := sum{checksum: checksum(result.Row), sizes: result.Sizes}
	if position < s.found.rows && rowSum.checksum != s.found.incomplete[task].checksum {
		where := problem.At(s.path(runsFile), s.found.incomplete[task].line)
		return problem.Errorf(where, "this line is not what its run gives when it is done again; restore the file, or use a new folder")
	}
	if position >= s.found.series && result.Series != nil && s.err == nil {
		_, s.err = result.Series.WriteTo(io.MultiWriter(s.series, &summingWriter{sums: s.seriesSums}))
	}
	if position >= s.found.sums {
		s.runSums.Write(rowSum.line())
	}
	if position >= s.found.rows {
		s.rows.Write(result.Row)
	}
	if s.rows.Len()+s.runSums.Len() >= 32<<10 {
		return s.Flush()
	}
	return s.err
}

// Flush writes the queued runs: all their other data, and only then their rows.
func (s *Store) Flush() error {
	if s.err == nil && s.series != nil {
		s.err = s.writeQueued()
	}
	return s.err
}

func (s *Store) writeQueued() error {
	if err := errors.Join(s.series.Flush(), s.seriesSums.Flush()); err != nil {
		return err
	}
	if _, err := s.runSums.WriteTo(s.writerFor(runSumsPart)); err != nil {
		return err
	}
	_, err := s.rows.WriteTo(s.files[runsPart])
	return err
}

// Close syncs the files to the disk, and releases the lock.
func (s *Store) Close() (err error) {
	for _, file := range s.files {
		if file != nil {
			err = errors.Join(err, file.Sync(), file.Close())
		}
	}
	return errors.Join(err, s.lock.Unlock())
}
