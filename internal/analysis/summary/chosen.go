package summary

import (
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/run"
	"frobworld/internal/text/problem"
)

// Choose returns survival, which is always asked about, and then the columns that --metric names,
// each once. It returns nil if there are no names.
func Choose(model *engine.Model, names []string) ([]Response, error) {
	if len(names) == 0 {
		return nil, nil
	}
	chosen := []Response{survival(model)}
	for _, name := range names {
		response, err := FindResponse(model, name)
		if err != nil {
			return nil, problem.Errorf("--metric", "%v", err)
		}
		if !slices.ContainsFunc(chosen, func(earlier Response) bool { return earlier.Name == response.Name }) {
			chosen = append(chosen, response)
		}
	}
	return chosen, nil
}

// A Column sums up one response at each point.
type Column struct {
	Response
	Points  []stats.Moments
	IsCount bool // whether every value so far is whole
}

func (c *Column) add(point int, outcome run.Outcome) {
	if value, counts := c.Of(outcome); counts {
		c.Points[point].Add(value)
		c.IsCount = c.IsCount && value == math.Trunc(value)
	}
}

// Write writes a mean or a bound of the column, without needless decimals if it is of counts.
func (c *Column) Write(x float64) string {
	if c.IsCount {
		return stats.Amount(x)
	}
	return stats.Figure(x)
}

// interval writes the 95% interval of the mean at a point, if there is one.
func (c *Column) interval(point int) string {
	interval, ok := c.Points[point].Interval()
	if !ok {
		return "-"
	}
	return c.Write(interval.Low) + " to " + c.Write(interval.High)
}
