package cli

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/analysis/compare"
	"frobworld/internal/run"
	"frobworld/internal/text/labelled"
	"frobworld/internal/text/number"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/words"
)

// readingFlags say how compare reads its files.
type readingFlags struct {
	hints  []compare.Hints // those for all files, and then those after each --for
	metric *string
}

// addReadingFlags relies on flags being parsed in the order in which they are given.
func addReadingFlags(cmd *cobra.Command) *readingFlags {
	flags := &readingFlags{hints: make([]compare.Hints, 1)}
	add := func(name, kind, help string, set func(*compare.Hints, string) error) {
		addOption(cmd, name, kind, help, "", func(text string) (string, error) {
			return text, set(&flags.hints[len(flags.hints)-1], text)
		})
	}
	add("limit", "N", "the day limit of files that do not show theirs (default: that of A)", setLimit)
	add("pattern", "REGEXP", "read each match as a run, with groups named seed, days and any other column (repeatable)", addPattern)
	add("column", "THEIRS=OURS", "give a heading, a word or a position one of our names (repeatable)", addRename)
	const forHelp = "apply the --limit, --pattern and --column that follow to this `FILE` or wildcard alone"
	cmd.Flags().Func("for", forHelp, func(name string) error {
		name, err := notEmpty("a file")(name)
		flags.hints = append(flags.hints, compare.Hints{Files: name})
		return err
	})
	flags.metric = cmd.Flags().String("metric", "", "the `COLUMN` of final values (default: the headline metric of A's world)")
	return flags
}

func setLimit(hints *compare.Hints, text string) (err error) {
	hints.Limit, err = number.Within(text, 1, engine.Length().Max)
	return err
}

func addPattern(hints *compare.Hints, text string) error {
	pattern, err := labelled.Compile(text)
	hints.Patterns = append(hints.Patterns, pattern)
	return err
}

func addRename(hints *compare.Hints, text string) error {
	at := strings.LastIndex(text, "=")
	rename := sheet.Rename{Theirs: strings.TrimSpace(text[:max(at, 0)]), Ours: sheet.ColumnName(text[at+1:])}
	if sheet.ColumnName(rename.Theirs) == "" || rename.Ours == "" || rename.Theirs == "0" {
		return errors.New("give their heading, or a position from 1, and then our name, such as Ticks=days or 3=mean_period")
	}
	for _, earlier := range hints.Renames {
		if sheet.ColumnName(earlier.Theirs) == sheet.ColumnName(rename.Theirs) && earlier.Ours != rename.Ours {
			return fmt.Errorf("%s is already %s; put --for and a file before each", rename.Theirs, earlier.Ours)
		}
	}
	hints.Renames = append(hints.Renames, rename)
	return nil
}

// loadSamples returns a sample for each path, the first of which is the reference. Any other may be
// unreadable. It writes the notes on each, and the reason why it is unreadable, to standard error.
func (a *app) loadSamples(flags *readingFlags, paths []string) ([]*compare.Sample, error) {
	for _, hints := range flags.hints[1:] {
		if hints.Limit == 0 && hints.Patterns == nil && hints.Renames == nil {
			return nil, usageError("--for %s has nothing to apply; put --limit, --pattern or --column after it", hints.Files)
		}
	}
	// The collector lets the heap grow to twice what is in use, unless it is told that memory is short.
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), run.Memory()/3))
	loader := compare.Loader{Library: a.library, Metrics: a.headlines(), Metric: *flags.metric, Hints: flags.hints, Warn: a.lab.Warn}
	samples, err := loader.LoadAll(paths)
	if err != nil {
		return nil, err
	}
	a.sayEach("note", compare.LimitNotes(samples))
	for _, sample := range samples {
		a.sayEach("note", sample.Warnings)
		if sample.Err != nil {
			a.say("%v", sample.Err)
		}
	}
	return samples, nil
}

// unreadableError is the error with which the command ends, once it has graded the rest, if any sample is unreadable.
func unreadableError(samples []*compare.Sample) error {
	var unreadable int64
	for _, sample := range samples {
		if sample.Err != nil {
			unreadable++
		}
	}
	if unreadable == 0 {
		return nil
	}
	return usageError("%s of %d could not be read, for the reasons above", words.Count(unreadable, "file"), len(samples)-1)
}

// headlines returns the chief metric of each world, FrobWorld's first.
func (a *app) headlines() (metrics []engine.Metric) {
	for _, model := range compare.BaseModels(a.library) {
		if len(model.Headline) > 0 {
			metrics = append(metrics, model.Metrics[model.Metric(model.Headline[0])])
		}
	}
	return metrics
}
