package compare

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"frobworld/engine"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/words"
	"frobworld/presets"
)

// maxRows is the limit on the runs in a file. Those of a folder are bounded by its plan.
const maxRows = 1_000_000

// A Sample is the runs of one folder or file.
type Sample struct {
	Name     string
	Limit    int64 // the day limit; 0 if the file does not show it
	Runs     []Run
	Metric   engine.Metric // what its final values are; unnamed if it has none
	Warnings []string

	// Columns are our names for its columns of numbers, but for those that say which run it is and how it
	// ended. A column that the reference has too is spelled as there.
	Columns []string
	Reading Reading
	Model   *engine.Model // the rules behind a folder; nil for a file
	Err     error         // why it is unreadable, in which case it has only a name

	limitSource string                   // the sample from which it took its day limit, if any
	stated      bool                     // whether it says which runs survived
	failed      int64                    // runs that ended with an error, which are left out
	limits      func() map[string]string // as in [engine.Model]; few files need them
	cutOff      map[string]int64         // the runs that were cut off, by that parameter

	ownLimit     int64 // the limit that was given for this file alone
	isExactLimit bool  // whether frob itself wrote which runs reached the limit
	doubts       doubts
	renamed      []sheet.Rename // those that found their column
}

// A Run is what a comparison needs of one.
type Run struct {
	Seed     string
	Days     int64
	Survived bool
	Stopped  bool      // by a limit of the world's own; unless it survived, it was cut off
	Final    float64   // the headline metric; NaN if not given
	Values   []float64 // one for each of the sample's columns; NaN if empty
}

// loadSample reads a folder or a file. Its final values are of the first of the metrics that it has,
// but if there are several to choose from, a folder takes its world's headline.
func loadSample(library *presets.Library, path string, asked request) (*Sample, error) {
	s := &Sample{Name: path, cutOff: map[string]int64{}, ownLimit: asked.limit}
	var err error
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		err = s.readFolder(library, asked.metrics, asked.warn)
	} else {
		s.limits = sync.OnceValue(func() map[string]string { return limitsOfAllWorlds(library) })
		err = s.readFile(asked)
	}
	if err != nil {
		return nil, err
	}
	if s.Runs == nil {
		return nil, problem.Errorf(path, "every run here ended with an error; mend the rule, and run them again")
	}
	if s.failed > 0 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s: left out %s that ended with an error", path, words.Count(s.failed, "run")))
	}
	for _, parameter := range slices.Sorted(maps.Keys(s.cutOff)) {
		const note = "%s stopped at %s; raise it. A run that is cut off is neither a death nor a survival, so it is counted apart"
		s.warnf(note, words.Count(s.cutOff[parameter], "run"), parameter)
	}
	seen := map[string]bool{}
	listed := len(s.Runs)
	s.Runs = slices.DeleteFunc(s.Runs, func(r Run) bool {
		key := fmt.Sprint(r.Seed, " ", r.Days)
		repeated := seen[key] && !strings.ContainsAny(r.Seed, "eE") // a spreadsheet may have rounded two seeds to one
		seen[key] = true
		return repeated
	})
	if n := int64(listed - len(s.Runs)); n > 0 {
		s.warnf("left out %s with the seed and days of an earlier one", words.Count(n, "row"))
	}
	s.Reading.Runs = len(s.Runs)
	s.Reading.First = s.Runs[0]
	return s, nil
}

// BaseModels returns a model of each world, FrobWorld's first. They serve for a file, which does not name its world.
func BaseModels(library *presets.Library) (models []*engine.Model) {
	for _, schema := range library.Catalog().Schemas {
		if model, err := library.Load(schema.Base); err == nil {
			models = append(models, model)
		}
	}
	return models
}

func limitsOfAllWorlds(library *presets.Library) map[string]string {
	limits := map[string]string{}
	for _, model := range BaseModels(library) {
		maps.Copy(limits, model.Limits)
	}
	return limits
}

// limitBehind returns the parameter that stopped a living run, or "" if it had another end.
func (s *Sample) limitBehind(end string) string {
	if end == "" || end == engine.EndLimit || end == engine.EndExtinct {
		return ""
	}
	return s.limits()[end]
}

// add takes in a run, which ended for the given reason.
func (s *Sample) add(r Run, end string) {
	parameter := s.limitBehind(end)
	r.Stopped = parameter != ""
	if r.Stopped && !r.Survived {
		s.cutOff[parameter]++
	}
	s.Runs = append(s.Runs, r)
}

func (s *Sample) warnf(format string, args ...any) {
	s.Warnings = append(s.Warnings, s.Name+": "+fmt.Sprintf(format, args...))
}

func (s *Sample) sweepError() error {
	return problem.Errorf(s.Name, "this is a sweep, whose points have different rules; run the one to compare with frob batch")
}

// plainSeed spells a seed as frob does, in a string that does not keep its whole line alive.
func plainSeed(seed string) string {
	if whole, zeros, _ := strings.Cut(seed, "."); zeros == "0" {
		seed = whole
	}
	return strings.Clone(strings.TrimPrefix(seed, "+"))
}

func (s *Sample) longest() int64 {
	return slices.MaxFunc(s.Runs, func(a, b Run) int { return cmp.Compare(a.Days, b.Days) }).Days
}

// FinalMetric returns what the final values of loaded samples are: the reference's metric, or else the first that any has.
func FinalMetric(samples []*Sample) engine.Metric {
	for _, s := range samples {
		if s.Metric.Name != "" {
			return s.Metric
		}
	}
	return engine.Metric{Name: "value", Label: "value"}
}
