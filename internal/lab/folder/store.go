package folder

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"frobworld/internal/experiment"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
)

// A Store is a folder that is open for writing. It is an [experiment.Sink].
type Store struct {
	Folder
	Summary *experiment.Summary // of the runs that it held when it was opened

	lock           *flock.Flock
	rows, series   *os.File
	pendingRows    []byte
	pendingSamples *bufio.Writer
	err            error
}

// Open locks a folder, and starts it or makes it ready to resume. If the plan's
// first seed is yet to be drawn, Open takes the folder's, or draws one, and
// only then calls describe for the manifest.
func Open(dir string, plan *experiment.Plan, shard experiment.Shard, describe func() *Manifest) (_ *Store, err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, problem.Errorf(dir, "this is a file; --out names a folder")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	s := &Store{Folder: Folder{Dir: dir, Plan: plan, Shard: shard}, lock: flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o666))}
	if locked, err := s.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	} else if !locked {
		return nil, problem.Errorf(dir, "another frob is using this folder; wait for it, or use another --out")
	}
	defer func() {
		if err != nil {
			_ = s.Close()
		}
	}()
	if err := s.settlePlan(describe); err != nil {
		return nil, err
	}
	return s, s.resume()
}

func (s *Store) settlePlan(describe func() *Manifest) error {
	stored, err := ReadManifest(s.Plan.Library, s.Dir)
	if err != nil && !errors.Is(err, ErrNoManifest) {
		return err
	}
	if chosen := &s.Plan.Seeds; chosen.Kind == seeds.Derived && chosen.First == 0 {
		if chosen.First = seeds.Draw(); stored != nil && stored.Plan.Seeds == seedKinds[seeds.Derived] {
			chosen.First = stored.Plan.FirstSeed
		}
	}
	s.Manifest = describe()
	switch err = nil; {
	case stored == nil:
		err = s.start()
	case stored.difference(s.Manifest) != "":
		err = problem.Errorf(s.Dir, "this folder holds a different plan, with %s; repeat its command to resume it, or use another --out", stored.difference(s.Manifest))
	case stored.Shard != s.Manifest.Shard:
		err = problem.Errorf(s.Dir, "this folder holds a different share of the plan; use another --out")
	}
	if path := filepath.Join(s.Dir, seedsFile); err == nil && s.Plan.Seeds.Kind == seeds.Listed && !exists(path) {
		err = outfile.Replace(path, outfile.Text(string(seedsText(s.Plan.Seeds.List))))
	}
	return err
}

// start writes the manifest, unless the folder has files that we would overwrite.
func (s *Store) start() error {
	names := []string{RunsFile, SeriesFile}
	for _, file := range s.runFiles() {
		names = append(names, file.kind)
	}
	if s.Plan.Seeds.Kind == seeds.Listed {
		if there, err := seeds.ReadFile(filepath.Join(s.Dir, seedsFile)); err != nil || !slices.Equal(there.Seeds.List, s.Plan.Seeds.List) {
			names = append(names, seedsFile)
		}
	}
	for _, name := range names {
		if exists(filepath.Join(s.Dir, name)) {
			return problem.Errorf(s.Dir, "this folder has a %s but no %s, so frob will not write there; use another --out", name, manifestFile)
		}
	}
	return outfile.Replace(filepath.Join(s.Dir, manifestFile), outfile.Text(s.Manifest.String()))
}

// resume counts the committed runs, and cuts off whatever follows them.
func (s *Store) resume() error {
	c, err := s.cursor()
	if err != nil {
		return err
	}
	s.Summary = experiment.NewSummary(s.Plan)
	var run *storedRun
	for run, err = c.next(); run != nil; run, err = c.next() {
		s.Summary.Add(run.point, run.outcome)
	}
	if c.close(); err != nil {
		return err
	}
	if s.rows, err = openAt(filepath.Join(s.Dir, RunsFile), c.rowsEnd, s.Plan.Columns()); err != nil {
		return err
	}
	if s.Plan.Every > 0 {
		if s.series, err = openAt(filepath.Join(s.Dir, SeriesFile), c.seriesEnd, s.Plan.SeriesColumns()); err != nil {
			return err
		}
		s.pendingSamples = bufio.NewWriterSize(s.series, 256<<10)
	}
	return s.sweepUp(s.Shard.Run(c.done))
}

// openAt opens a CSV for appending, cut to a length.
func openAt(path string, length int64, columns []string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > length {
		if err := os.Truncate(path, length); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err == nil && length == 0 {
		_, err = file.Write(table.NewEncoder(table.CSV, columns).Header())
	}
	return file, err
}

// sweepUp removes temporary files, and the files of runs from next on.
func (s *Store) sweepUp(next int64) error {
	removeIf := func(dir string, stale func(name string) bool) error {
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			if stale(entry.Name()) {
				err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
			}
		}
		return err
	}
	err := removeIf(s.Dir, func(name string) bool {
		return strings.HasSuffix(name, ".tmp") && slices.ContainsFunc([]string{"series-", manifestFile, seedsFile}, func(ours string) bool { return strings.HasPrefix(name, ours) })
	})
	for _, file := range s.runFiles() {
		dir := filepath.Join(s.Dir, file.kind)
		err = errors.Join(err, os.MkdirAll(dir, 0o777), removeIf(dir, func(name string) bool {
			run, err := strconv.ParseInt(strings.TrimSuffix(name, file.extension), 10, 64)
			return err == nil && run >= next
		}))
	}
	return err
}

// Scratch returns the folder itself, which is on a disk with room for the series.
func (s *Store) Scratch() string { return s.Dir }

// WriteRunFile is safe for concurrent use. A torn file does no harm, since its run is not committed.
func (s *Store) WriteRunFile(kind string, run int64, extension string, write func(io.Writer) error) error {
	file, err := os.Create(s.runPath(runFile{kind, extension}, run))
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// Commit queues a run.
func (s *Store) Commit(row []byte, series io.WriterTo) error {
	if series != nil && s.err == nil {
		_, s.err = series.WriteTo(s.pendingSamples)
	}
	if s.pendingRows = append(s.pendingRows, row...); len(s.pendingRows) >= 32<<10 {
		return s.Flush()
	}
	return s.err
}

// Flush writes the queued runs: their samples, and only then their rows.
func (s *Store) Flush() error {
	if s.err == nil && s.pendingSamples != nil {
		s.err = s.pendingSamples.Flush()
	}
	if s.err == nil && len(s.pendingRows) > 0 {
		_, s.err = s.rows.Write(s.pendingRows)
	}
	s.pendingRows = s.pendingRows[:0]
	return s.err
}

// Close syncs the files to the disk, and releases the lock.
func (s *Store) Close() (err error) {
	for _, file := range []*os.File{s.series, s.rows} {
		if file != nil {
			err = errors.Join(err, file.Sync(), file.Close())
		}
	}
	return errors.Join(err, s.lock.Unlock())
}
