package compare

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"frobworld/engine"
	"frobworld/internal/lab/folder"
	"frobworld/internal/run"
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

	stated bool                     // whether it says which runs survived
	failed int64                    // runs that ended with an error, which are left out
	limits func() map[string]string // as in [engine.Model]; few files need them
	cutOff map[string]int64         // the runs that were cut off, by that parameter
}

// A Run is what a comparison needs of one.
type Run struct {
	Seed     string
	Days     int64
	Survived bool
	Stopped  bool    // by a limit of the world's own; unless it survived, it was cut off
	Final    float64 // the headline metric; NaN if not given
}

// Load reads a folder or a file. Its final values are of the first of the metrics that it has,
// but if there are several to choose from, a folder takes its world's headline.
func Load(library *presets.Library, path string, metrics []engine.Metric, warn func(string)) (*Sample, error) {
	s := &Sample{Name: path, cutOff: map[string]int64{}}
	var err error
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		err = s.readFolder(library, metrics, warn)
	} else {
		s.limits = sync.OnceValue(func() map[string]string { return limitsOfAllWorlds(library) })
		err = s.readFile(metrics, warn)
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
	return s, nil
}

// limitsOfAllWorlds serves for a file, which does not name its world.
func limitsOfAllWorlds(library *presets.Library) map[string]string {
	limits := map[string]string{}
	for _, schema := range library.Catalog().Schemas {
		if model, err := library.Load(schema.Base); err == nil {
			maps.Copy(limits, model.Limits)
		}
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

func (s *Sample) readFolder(library *presets.Library, metrics []engine.Metric, warn func(string)) error {
	f, err := folder.Load(library, s.Name, warn)
	if err != nil {
		return err
	}
	if len(f.Plan.Points) > 1 {
		return s.sweepError()
	}
	s.Metric, err = finalMetric(f, metrics)
	if err != nil {
		return err
	}
	s.Limit = f.Plan.First.Days
	s.limits = func() map[string]string { return f.Plan.First.Limits }
	s.stated = true
	at := slices.Index(f.Columns.Runs, s.Metric.Name)
	err = f.Runs(func(stored folder.Run, values []engine.Value) {
		if stored.End == engine.EndError {
			s.failed++
			return
		}
		r := Run{Seed: fmt.Sprint(stored.Seed), Days: stored.Days, Survived: stored.Survived, Final: math.NaN()}
		if at >= 0 {
			r.Final = run.Number(values[at])
		}
		s.add(r, stored.End)
	})
	done := int64(len(s.Runs)) + s.failed
	if done < f.Size() {
		s.warnf("it is unfinished, with %d of its %d runs", done, f.Size())
	}
	return err
}

func (s *Sample) warnf(format string, args ...any) {
	s.Warnings = append(s.Warnings, s.Name+": "+fmt.Sprintf(format, args...))
}

// finalMetric returns the one metric that is asked for, or given several, the headline of the folder's world.
func finalMetric(f *folder.Folder, metrics []engine.Metric) (engine.Metric, error) {
	model := f.Plan.First
	if len(metrics) != 1 {
		if len(model.Headline) == 0 {
			return engine.Metric{}, nil
		}
		return model.Metrics[model.Metric(model.Headline[0])], nil
	}
	wanted := metrics[0].Name
	for _, metric := range model.Metrics {
		if sheet.ColumnName(metric.Name) == sheet.ColumnName(wanted) && slices.Contains(f.Columns.Runs, metric.Name) {
			return metric, nil
		}
	}
	const advice = "compare runs of one world, or name a column with --metric"
	return engine.Metric{}, problem.Errorf(f.Dir, "its world, %s, has no column %s; %s", model.Preset.Schema.World, wanted, advice)
}

func (s *Sample) sweepError() error {
	return problem.Errorf(s.Name, "this is a sweep, whose points have different rules; run the one to compare with frob batch")
}

func (s *Sample) readFile(metrics []engine.Metric, warn func(string)) error {
	rows, err := sheet.Open(s.Name, warn)
	if err != nil {
		return err
	}
	defer rows.Close()
	var settings string // of the first row
	for {
		row, err := rows.Next()
		switch {
		case err != nil:
			return err
		case row == nil && s.Runs == nil && s.failed == 0:
			return problem.Errorf(s.Name, "it has a header but no rows; check that it is the right file")
		case row == nil:
			return nil
		case len(s.Runs) == maxRows:
			return row.Errorf("the file is over the limit of 1 million rows; shorten it, or give the folder that --out wrote")
		case s.Runs == nil:
			settings = row.Settings()
		case row.Settings() != settings:
			return s.sweepError()
		}
		if err := s.addRow(row, metrics); err != nil {
			return err
		}
	}
}

func (s *Sample) addRow(row *sheet.Row, metrics []engine.Metric) (err error) {
	if row.Has("day") && row.Has("run") && !row.Has("end") && row.Has("events") {
		return row.Errorf("this is a time series, with many rows for each run; give runs.csv, or its folder")
	}
	end := row.Text("end")
	if end == engine.EndError {
		s.failed++
		return nil
	}
	r := Run{Seed: plainSeed(row.Seed()), Final: math.NaN()}
	r.Days, err = row.Count("days")
	if err != nil {
		return err
	}
	s.stated = row.Has("survived")
	if s.stated {
		r.Survived, err = row.Truth("survived")
		if err != nil {
			return err
		}
	}
	if end == engine.EndLimit || r.Survived && s.limitBehind(end) == "" {
		s.Limit = max(s.Limit, r.Days)
	}
	if i := slices.IndexFunc(metrics, func(m engine.Metric) bool { return row.Has(sheet.ColumnName(m.Name)) }); i >= 0 {
		s.Metric = metrics[i]
		r.Final, err = row.Number(sheet.ColumnName(s.Metric.Name))
	}
	s.add(r, end)
	return err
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

// SettleLimits gives each sample a day limit. One that does not show its own
// gets the stated one, or failing that, that of the first sample that has one.
func SettleLimits(samples []*Sample, stated int64) error {
	limit := stated
	source := "--limit"
	var longestOfAll int64
	for _, s := range samples {
		longestOfAll = max(longestOfAll, s.longest())
		if limit == 0 {
			limit = s.Limit
			source = s.Name
		}
	}
	for _, s := range samples {
		switch {
		case s.Limit > 0:
			continue
		case s.stated && limit == 0: // no run of any sample reached a day limit
			s.Limit = longestOfAll + 1
			continue
		case s.stated: // no run reached the limit, so it hardly matters
			s.Limit = max(limit, s.longest()+1)
			continue
		case limit == 0:
			const message = "nothing shows which of its runs survived; give its day limit with --limit, such as --limit %d"
			return problem.Errorf(s.Name, message, s.longest())
		case s.longest() > limit && stated == 0:
			const message = "a run lasts %d days, beyond the limit of %d in %s; give this file's limit with --limit"
			return problem.Errorf(s.Name, message, s.longest(), limit, source)
		case s.longest() > limit:
			s.warnf("runs last up to %d days, beyond --limit %d; they count as survivors", s.longest(), limit)
		case s.longest() == limit-1:
			s.warnf("its longest run is one day short of the limit; if that is how it writes a survivor, give --limit %d", limit-1)
		case stated == 0:
			s.warnf("taking its day limit to be %d, as in %s; --limit changes that", limit, source)
		}
		s.Limit = limit
		for i := range s.Runs {
			s.Runs[i].Survived = s.Runs[i].Days >= limit
		}
	}
	return nil
}
