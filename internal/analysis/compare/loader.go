package compare

import (
	"fmt"
	"path/filepath"
	"slices"

	"frobworld/engine"
	"frobworld/internal/text/labelled"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
	"frobworld/presets"
)

// Hints say how to read files that do not speak for themselves.
type Hints struct {
	Files    string // the path, name or wildcard of the files that they are for; empty for all
	Limit    int64
	Patterns []*labelled.Pattern
	Renames  []sheet.Rename
}

// isFor reports whether the hints name a file.
func (h Hints) isFor(path string) bool {
	if h.Files == "" {
		return false
	}
	wanted := filepath.Clean(h.Files)
	for _, name := range []string{filepath.Clean(path), filepath.Base(path)} {
		isMatch, _ := filepath.Match(wanted, name) // a faulty wildcard may still be a plain name
		if isMatch || name == wanted {
			return true
		}
	}
	return false
}

// A Loader reads a reference and the samples to set against it.
type Loader struct {
	Library *presets.Library
	Metrics []engine.Metric // what the final values may be, in order of choice
	Metric  string          // a column that the reference must have, in place of Metrics
	Hints   []Hints         // of which the first are for all files
	Warn    func(string)
}

// A request is how to read one file.
type request struct {
	metrics   []engine.Metric
	reference *Sample // nil for the reference itself
	limit     int64
	patterns  []*labelled.Pattern
	isForced  bool // whether the patterns were given for this file, so that it is read in no other way
	renames   []sheet.Rename
	warn      func(string)
}

// LoadAll returns a sample for each path, with its day limit settled. The first is the reference,
// whose error is returned. Any other that cannot be read has its error in [Sample.Err].
func (l Loader) LoadAll(paths []string) ([]*Sample, error) {
	for _, hints := range l.Hints[1:] {
		if !slices.ContainsFunc(paths, hints.isFor) {
			return nil, problem.Errorf("--for "+hints.Files, "none of the files has this name; give it as it is among them")
		}
	}
	metrics := l.Metrics
	if l.Metric != "" {
		metrics = []engine.Metric{{Name: l.Metric, Label: l.Metric}}
	}
	reference, err := loadSample(l.Library, paths[0], l.request(paths[0], metrics, nil))
	switch {
	case err != nil:
		return nil, err
	case reference.Metric.Name != "":
		metrics = []engine.Metric{reference.Metric}
	case l.Metric != "":
		return nil, problem.Errorf(paths[0], "it has no column %s; give --metric a name from its header", l.Metric)
	}
	samples := []*Sample{reference}
	for _, path := range paths[1:] {
		s, err := loadSample(l.Library, path, l.request(path, metrics, reference))
		if err != nil {
			s = &Sample{Name: path, Err: err}
		}
		s.spellAs(reference)
		samples = append(samples, s)
	}
	l.checkRenames(samples)
	return samples, settleLimits(samples, l.Hints[0].Limit)
}

// request gathers the hints for one file. Those given for it alone win over those for all.
func (l Loader) request(path string, metrics []engine.Metric, reference *Sample) request {
	asked := request{metrics: metrics, reference: reference, warn: l.Warn}
	asked.renames = slices.Clone(l.Hints[0].Renames)
	for _, hints := range l.Hints[1:] {
		if !hints.isFor(path) {
			continue
		}
		if hints.Limit > 0 {
			asked.limit = hints.Limit
		}
		asked.patterns = append(asked.patterns, hints.Patterns...)
		for _, rename := range hints.Renames {
			rename.Forced = true
			isReplaced := func(other sheet.Rename) bool { return other.Theirs == rename.Theirs || other.Ours == rename.Ours }
			asked.renames = append(slices.DeleteFunc(asked.renames, isReplaced), rename)
		}
	}
	asked.isForced = asked.patterns != nil
	if !asked.isForced {
		asked.patterns = l.Hints[0].Patterns
	}
	return asked
}

// checkRenames warns of a --column that changes nothing, which is most likely misspelt.
func (l Loader) checkRenames(samples []*Sample) {
	for _, hints := range l.Hints {
		for _, rename := range hints.Renames {
			isThis := func(other sheet.Rename) bool { return other.Theirs == rename.Theirs && other.Ours == rename.Ours }
			isOurs := func(column string) bool { return sheet.ColumnName(column) == sheet.ColumnName(rename.Ours) }
			flag := fmt.Sprintf("--column %s=%s", rename.Theirs, rename.Ours)
			switch {
			case !slices.ContainsFunc(samples, func(s *Sample) bool { return slices.ContainsFunc(s.renamed, isThis) }):
				const advice = "check its spelling, and note that in labelled text only --pattern reads more than the seed and days"
				l.Warn(flag + " names a column of no file that was read; " + advice)
			case !isBookkeeping(rename.Ours) && !slices.ContainsFunc(samples[0].Columns, isOurs):
				l.Warn(fmt.Sprintf("%s: %s has no such column to compare it with; check its spelling", flag, samples[0].Name))
			}
		}
	}
}

// spellAs gives the sample's columns the names that they have in the reference.
func (s *Sample) spellAs(reference *Sample) {
	for i, column := range s.Columns {
		for _, theirs := range reference.Columns {
			isFree := !slices.Contains(reference.Columns, column) && !slices.Contains(s.Columns, theirs)
			if isFree && sheet.ColumnName(theirs) == sheet.ColumnName(column) {
				s.Columns[i] = theirs
			}
		}
	}
}
