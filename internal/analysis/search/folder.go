package search

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/folder"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/table"
	"frobworld/internal/text/tomlfile"
	"frobworld/internal/text/words"
)

// What the folder of a search holds, besides [folder.SearchFile]. The check and each round are ordinary output folders.
const (
	roundsFolder = "rounds"
	checkFolder  = "check"
	triedFile    = "tried.csv"
)

const format = 1

// A record says which search a folder holds.
type record struct {
	Format int            `toml:"format"`
	Search string         `toml:"search"` // the flags that say what to look for, and where
	Seed   int64          `toml:"seed"`
	Preset tomlfile.Lines `toml:"preset"` // resolved, as in a manifest
}

// flags returns what was asked for, as a command line has it, but for the preset and the seed.
func (s *Search) flags() string {
	var flags []string
	for _, pool := range s.settings {
		flags = append(flags, "--vary "+words.ShellWord(pool.Asked))
	}
	for _, g := range s.goals {
		flags = append(flags, g.flag())
	}
	return fmt.Sprintf("%s --budget %d", strings.Join(flags, " "), s.request.Budget)
}

func (s *Search) path(name string) string { return filepath.Join(s.request.Out, name) }

func (s *Search) protectFolder() {
	for _, name := range []string{folder.SearchFile, roundsFolder, checkFolder, triedFile} {
		s.lab.Guard().Protect("a part of the folder "+s.request.Out, s.path(name))
	}
}

func (s *Search) record() record {
	return record{Format: format, Search: s.flags(), Seed: s.request.Seed, Preset: tomlfile.Lines(s.model.Preset.TOML())}
}

// checkFolder refuses a folder that holds anything but this search. It takes the seed of one that has been begun.
func (s *Search) checkFolder() error {
	if _, err := os.Stat(s.path(folder.SearchFile)); err != nil {
		entries, err := os.ReadDir(s.request.Out)
		if len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return problem.Errorf(s.request.Out, "this is neither an empty folder nor that of a search; use another --out")
		}
		return nil
	}
	stored, err := s.readRecord()
	if err != nil {
		return err
	}
	// A newer frob may have more parameters, which the parsed preset inherits.
	preset, err := s.lab.Library.Catalog().Parse(s.path(folder.SearchFile), string(stored.Preset))
	if err != nil {
		return err
	}
	s.request.Seed = cmp.Or(s.request.Seed, stored.Seed)
	asked := s.record()
	const advice = "repeat its command to resume it, or use another --out"
	switch {
	case stored.Search != asked.Search || stored.Seed != asked.Seed:
		return problem.Errorf(s.request.Out, "this folder holds a different search, with %s --seed %d; %s", stored.Search, stored.Seed, advice)
	case preset.TOML() != s.model.Preset.TOML():
		return problem.Errorf(s.request.Out, "this folder holds a search of another preset, or of this one before an edit; %s", advice)
	}
	return nil
}

// markFolder says which search the folder holds, unless it says so already.
func (s *Search) markFolder() error {
	text, err := toml.Marshal(s.record())
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.request.Out, 0o777); err != nil {
		return err
	}
	const comment = "# Written by frob search. The same command again resumes it.\n"
	err = outfile.Create(s.path(folder.SearchFile), outfile.Text(comment+string(text)))
	if errors.Is(err, fs.ErrExist) {
		return s.checkFolder()
	}
	return err
}

func (s *Search) readRecord() (stored record, err error) {
	path := s.path(folder.SearchFile)
	text, err := read.File(path, folder.MaxManifest, s.lab.Warn)
	if err != nil {
		return stored, err
	}
	_, err = toml.Decode(text, &stored)
	switch {
	case stored.Format > format:
		return stored, problem.Errorf(path, "its format is %d, and this frob reads formats up to %d; upgrade frob", stored.Format, format)
	case err != nil || stored.Format < 1 || stored.Search == "" || stored.Seed == 0 || stored.Preset == "":
		return stored, problem.Errorf(path, "this file is damaged; restore it from a copy, or use another --out")
	}
	return stored, nil
}

// writeTried writes a row for each point that was tried before the check.
func (a *Answer) writeTried() error {
	var columns []string
	for _, pool := range a.settings {
		columns = append(columns, "set."+pool.Axis.Name)
	}
	columns = append(columns, "runs")
	for _, g := range a.goals {
		columns = append(columns, summary.EstimateColumns(g.response.Name)...)
	}
	encoder := table.NewEncoder(table.CSV, columns)
	text := encoder.Header()
	for _, sample := range a.Tried {
		var row []engine.Value
		for _, value := range a.values(sample.Place) {
			row = append(row, engine.Literal(value))
		}
		row = append(row, engine.Int(sample.Runs))
		for i, g := range a.goals {
			row = append(row, estimateCells(g, sample.Values[i])...)
		}
		text = encoder.Append(text, row)
	}
	return outfile.Replace(a.path(triedFile), outfile.Text(text))
}

// estimateCells returns a mean and the ends of its interval. What is not known is left empty.
func estimateCells(g goal, values stats.Moments) []engine.Value {
	cells := make([]engine.Value, 3)
	if values.N > 0 {
		cells[0] = summary.Decimal(values.Mean)
	}
	if interval, has := g.Interval(values); has {
		cells[1] = summary.Decimal(interval.Low)
		cells[2] = summary.Decimal(interval.High)
	}
	return cells
}
