package folder

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"frobworld/internal/experiment"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/table"
)

// A lineFile reads the whole lines of one of our CSV files. A missing file has none.
type lineFile struct {
	path   string
	file   *os.File
	in     *bufio.Reader
	number int   // of the last line read
	offset int64 // just after it
}

func openLines(path string, columns []string) (*lineFile, error) {
	l := &lineFile{path: path}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err != nil {
		return l, problem.FileError(path, err)
	}
	l.file, l.in = file, bufio.NewReaderSize(file, 16<<10)
	header, err := l.next()
	if header != nil && !bytes.Equal(header, table.NewEncoder(table.CSV, columns).Header()) {
		err = l.changed()
	}
	return l, err
}

// next returns nil at the end, and for a torn last line.
func (l *lineFile) next() ([]byte, error) {
	if l.in == nil {
		return nil, nil
	}
	line, err := l.in.ReadBytes('\n')
	if errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, problem.FileError(l.path, err)
	}
	l.number, l.offset = l.number+1, l.offset+int64(len(line))
	return line, nil
}

// changed is the error for a line that we would not have written.
func (l *lineFile) changed() error {
	return problem.Errorf(problem.At(l.path, l.number), "this line is not what frob wrote, so the file has been edited or damaged; restore it, or use a new folder")
}

// suspect is changed, except for the last line, which a crash may have left in any state.
func (l *lineFile) suspect() error {
	if more, _ := l.in.Peek(1); len(more) == 0 {
		return nil
	}
	return l.changed()
}

func (l *lineFile) close() {
	if l != nil && l.file != nil {
		_ = l.file.Close() // it was only read
	}
}

// A cursor walks the committed runs of a folder.
type cursor struct {
	*Folder
	rows, series *lineFile
	columns      []string
	files        []runFile

	done               int64 // runs so far
	rowsEnd, seriesEnd int64 // where their data ends
}

// A storedRun is one committed run.
type storedRun struct {
	index   int64
	point   int
	row     []byte
	outcome experiment.Outcome
	series  *io.SectionReader // nil if the plan has none
}

func (f *Folder) cursor() (*cursor, error) {
	c := &cursor{Folder: f, columns: f.Plan.Columns(), files: f.runFiles()}
	var err error
	if c.rows, err = openLines(filepath.Join(f.Dir, RunsFile), c.columns); err == nil && f.Plan.Every > 0 {
		c.series, err = openLines(filepath.Join(f.Dir, SeriesFile), f.Plan.SeriesColumns())
		c.seriesEnd = c.series.offset
	}
	if c.rowsEnd = c.rows.offset; err != nil {
		c.close()
	}
	return c, err
}

func (c *cursor) close() {
	c.rows.close()
	c.series.close()
}

// next returns nil after the last run that has all its data.
func (c *cursor) next() (*storedRun, error) {
	row, err := c.rows.next()
	if row == nil {
		return nil, err
	}
	if c.done == c.Size() {
		return nil, c.rows.changed()
	}
	run := &storedRun{index: c.Shard.Run(c.done), row: row}
	point, seed := c.Plan.Locate(run.index)
	cells := sheet.SplitRowAt(string(row), ',')
	if len(cells) != len(c.columns) || cells[0] != strconv.FormatInt(seed, 10) || cells[slices.Index(c.columns, "run")] != strconv.FormatInt(run.index, 10) {
		return nil, c.rows.suspect()
	}
	run.point, run.outcome = point, experiment.ReadOutcome(c.Plan.First, func(column int) string { return cells[column] })
	for _, file := range c.files {
		if !exists(c.runPath(file, run.index)) {
			return nil, nil
		}
	}
	if c.series != nil {
		if whole, err := c.skipSeries(cells[0], run); !whole {
			return nil, err
		}
		run.series = io.NewSectionReader(c.series.file, c.seriesEnd, c.series.offset-c.seriesEnd)
		c.seriesEnd = c.series.offset
	}
	c.done, c.rowsEnd = c.done+1, c.rows.offset
	return run, nil
}

// skipSeries reads a run's samples, and reports whether they are all there.
func (c *cursor) skipSeries(seed string, run *storedRun) (bool, error) {
	prefix := []byte(strconv.FormatInt(run.index, 10) + "," + seed + ",")
	for day := int64(0); ; day += c.Plan.Every {
		day = min(day, run.outcome.Days)
		line, err := c.series.next()
		if line == nil {
			return false, err
		}
		if !bytes.HasPrefix(line, append(strconv.AppendInt(prefix, day, 10), ',')) {
			return false, c.series.suspect()
		}
		if day == run.outcome.Days {
			return true, nil
		}
	}
}
