package compare

import (
	"math"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/run"
)

// SampleOf returns the sample of runs that have just been done. Those that ended with an error are left out.
func SampleOf(model *engine.Model, outcomes []run.Outcome) *Sample {
	s := &Sample{Name: model.Preset.Name, Limit: model.Days, stated: true, cutOff: map[string]int64{}}
	s.limits = func() map[string]string { return model.Limits }
	if len(model.Headline) > 0 {
		s.Metric = model.Metrics[model.Metric(model.Headline[0])]
		s.Metric.Label = explain.Label(s.Metric)
	}
	for _, outcome := range outcomes {
		r := Run{Days: outcome.Days, Survived: outcome.Survived, Final: math.NaN()}
		if values := outcome.Headline(model); len(values) > 0 {
			r.Final = values[0]
		}
		if outcome.End != engine.EndError {
			s.add(r, outcome.End)
		}
	}
	return s
}
