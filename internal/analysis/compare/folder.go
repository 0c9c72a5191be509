package compare

import (
	"fmt"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/lab/folder"
	"frobworld/internal/run"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
	"frobworld/params"
	"frobworld/presets"
)

// readFolder fills the sample from the output folder of a batch.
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
	s.isExactLimit = true
	s.Model = f.Plan.First
	at := slices.Index(f.Columns.Runs, s.Metric.Name)
	var places []int
	for i, column := range f.Columns.Runs {
		if s.Model.Metric(column) >= 0 {
			s.Columns = append(s.Columns, column)
			places = append(places, i)
		}
	}
	err = f.Runs(func(stored folder.Run, values []engine.Value) {
		if stored.End == engine.EndError {
			s.failed++
			return
		}
		r := Run{Seed: fmt.Sprint(stored.Seed), Days: stored.Days, Survived: stored.Survived, Final: math.NaN()}
		if at >= 0 {
			r.Final = run.Number(values[at])
		}
		for _, place := range places {
			r.Values = append(r.Values, run.Number(values[place]))
		}
		s.add(r, stored.End)
	})
	done := int64(len(s.Runs)) + s.failed
	if done < f.Size() {
		s.warnf("it is unfinished, with %d of its %d runs", done, f.Size())
	}
	return err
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

// presetsInWords names the settings in which two output folders differ, or returns "". It never decides
// a verdict, but it shows an edit of the assignment whose effect is too small for the tests.
// Where the verdict is that they differ and no setting does, it says what else can be the cause.
func (c *Comparison) presetsInWords() string {
	if c.Reference.Model == nil || c.Sample.Model == nil {
		return ""
	}
	a := c.Reference.Model.Preset
	b := c.Sample.Model.Preset
	var names []string
	for _, s := range slices.Concat(a.Settings(), b.Settings()) {
		if settingOf(a, s.Name) != settingOf(b, s.Name) && !slices.Contains(names, s.Name) {
			names = append(names, s.Name)
		}
	}
	switch {
	case names == nil && c.Verdict == Differs:
		return "Its preset has the reference's values, so its seeds were unlucky or chosen, or its rows were edited; " +
			"frob batch --from repeats its runs."
	case names == nil:
		return ""
	}
	return "Its preset is not the reference's, and has another value for " + someOf(names) + "."
}

// settingOf returns the value of a setting, or "" if the preset has none.
func settingOf(preset *params.Preset, name string) string {
	if !preset.Has(name) {
		return ""
	}
	return preset.Text(name)
}
