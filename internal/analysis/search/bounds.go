package search

import (
	"errors"
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/plan"
)

// checkTarget refuses a target that no point of the search could reach.
func (s *Search) checkTarget(target float64, response summary.Response) error {
	isCount := response.Unit == ""
	isTime := response.Unit == "days"
	isLifetime := !response.IsShare() && !response.IsOfSurvivors()
	isOutside := response.Min < response.Max && (target < response.Min || target > response.Max)
	switch {
	case response.IsShare() && (target < 0 || target > 1):
		return errors.New("a share of the runs is from 0 to 1; write sixty percent as 0.6 or 60%")
	case target < 0 && (isCount || isTime):
		return fmt.Errorf("%s is never negative; give a target of 0 or more", response.Name)
	case isLifetime && target > float64(s.mostDays()):
		return fmt.Errorf("no run lasts more than %d days; give a lower target, or raise %s with --set", s.mostDays(), engine.Length().Name)
	case isOutside && !s.movesBounds(response.Metric):
		const message = "under these rules %s is always from %.6g to %.6g; give a target between those, or vary a setting that moves them"
		return fmt.Errorf(message, response.Name, response.Min, response.Max)
	}
	return nil
}

// mostDays returns the longest that a run of the search may last.
func (s *Search) mostDays() int64 {
	length, _ := s.model.Preset.Lookup(engine.Length().Name) // every world has it, with a limit of its own
	if slices.ContainsFunc(s.settings, func(pool plan.Pool) bool { return pool.Axis.Name == length.Name }) {
		return length.Max
	}
	return s.model.Days
}

// movesBounds reports whether the varied settings change the bounds of a metric.
// It tries the ends and the middle of each range, for each setting alone and for all together.
func (s *Search) movesBounds(metric engine.Metric) bool {
	var trials [][]string
	for halves := range uint64(3) {
		var together []string
		for _, pool := range s.settings {
			value, _ := pool.Value((pool.Size - 1) * halves / 2)
			override := pool.Axis.Name + "=" + value
			trials = append(trials, []string{override})
			together = append(together, override)
		}
		trials = append(trials, together)
	}
	return slices.ContainsFunc(trials, func(overrides []string) bool {
		model, err := s.model.With(overrides...)
		return err == nil && !slices.Contains(model.Metrics, metric)
	})
}
