package folder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
)

// Merge joins shards into the folder that the unsharded command would have
// written. It calls visit with each run of that folder.
func (s Shards) Merge(ctx context.Context, out string, visit func(Run)) (err error) {
	first := s[0]
	options := Options{Version: first.Manifest.Version, Source: first.Manifest.Source, Found: visit, Warn: first.warn}
	options.Columns = s.sharedColumns()
	store, err := Open(out, first.Plan, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Flush(), store.Close()) }()

	sources := make([]*mergeSource, len(s))
	for i, shard := range s {
		sources[i], err = newMergeSource(shard, store)
		if err != nil {
			return err
		}
		defer sources[i].close()
	}
	for task := int64(0); task < store.Tasks() && ctx.Err() == nil; task++ {
		index, isNew := store.Index(task)
		copied, err := sources[index%int64(len(s))].copyTo(store, task)
		if err != nil {
			return err
		}
		if isNew {
			visit(copied)
		}
	}
	return context.Cause(ctx)
}

// sharedColumns leaves out what only the shards of a newer frob have, and says so.
func (s Shards) sharedColumns() Columns {
	shared := s[0].Columns
	for _, shard := range s {
		shared = shared.within(shard.Columns)
	}
	for _, shard := range s {
		extra := filter(shard.Columns.Runs, func(column string) bool { return !slices.Contains(shared.Runs, column) })
		if len(extra) > 0 {
			const message = "not every shard has %s, as %s does, so the merged folder goes without"
			shard.warn(fmt.Sprintf(message, strings.Join(extra, ", "), shard.Dir))
			break
		}
	}
	return shared
}

// A mergeSource reads one shard, and turns its rows into the columns of the merged folder.
type mergeSource struct {
	*reader
	rowColumns, sampleColumns table.Selection
	rowEncoder, sampleEncoder *table.Encoder
	current                   *storedRun
	samplesRead               bool // those of the current run
}

func newMergeSource(shard *Folder, store *Store) (*mergeSource, error) {
	rowColumns, rowErr := table.Select(shard.Columns.Runs, store.Columns.Runs)
	sampleColumns, sampleErr := table.Select(shard.Columns.Series, store.Columns.Series)
	if rowErr != nil || sampleErr != nil {
		return nil, problem.Errorf(store.Dir, "this folder was begun with columns that %s lacks; use another --out", shard.Dir)
	}
	r, err := shard.newReader()
	return &mergeSource{
		reader:        r,
		rowColumns:    rowColumns,
		sampleColumns: sampleColumns,
		rowEncoder:    table.NewEncoder(table.CSV, store.Columns.Runs),
		sampleEncoder: table.NewEncoder(table.CSV, store.Columns.Series),
	}, err
}

func (m *mergeSource) copyTo(store *Store, task int64) (Run, error) {
	index, _ := store.Index(task)
	if err := m.advanceTo(index); err != nil {
		return Run{}, err
	}
	result := Result{Row: m.rowEncoder.Append(nil, m.rowColumns.Append(nil, m.current.row.values))}
	for _, file := range m.Plan.Files {
		size, err := store.copyRunFile(m.Folder, file, index)
		if err != nil {
			return Run{}, err
		}
		result.Sizes = append(result.Sizes, size)
	}
	if m.current.sum != nil {
		result.Sizes = m.current.sum.sizes // a file that was saved again may be longer than the run makes it
	}
	if m.Plan.Every > 0 {
		result.Series = m
	}
	return m.current.Run, store.Commit(task, result)
}

// advanceTo passes over the runs that the merged folder has already.
func (m *mergeSource) advanceTo(index int64) (err error) {
	for m.current == nil || m.current.Index < index {
		if m.current != nil && m.Plan.Every > 0 && !m.samplesRead {
			if _, err := m.WriteTo(io.Discard); err != nil {
				return err
			}
		}
		m.samplesRead = false
		m.current, err = m.next()
		if m.current == nil {
			return errors.Join(m.changed(), err)
		}
	}
	return nil
}

// WriteTo writes the series of the current run.
func (m *mergeSource) WriteTo(out io.Writer) (written int64, err error) {
	m.samplesRead = true
	whole, err := m.samples(m.current, func(sample *record) error {
		n, err := out.Write(m.sampleEncoder.Append(nil, m.sampleColumns.Append(nil, sample.values)))
		written += int64(n)
		return err
	})
	if err == nil && !whole {
		err = m.changed()
	}
	return written, err
}

func (m *mergeSource) changed() error { return fmt.Errorf("%s changed during the merge", m.Dir) }
