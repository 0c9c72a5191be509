package summary

import (
	"fmt"
	"math"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/run"
	"frobworld/internal/text/problem"
)

// The two columns that every run with a known fate has a value for.
const (
	survivedColumn = "survived"
	daysColumn     = "days"
)

// A Response is a column that an experiment asks about. Survival and days are
// taken over all the runs whose fate is known, and a metric over the survivors, as Q2 is.
type Response struct {
	engine.Metric

	model    *engine.Model
	position int // among the model's metrics, if it is one of them
}

// Responses returns what is asked about unless the user chooses: survival, and then the headline metrics.
func Responses(model *engine.Model) []Response {
	responses := []Response{survival(model)}
	for _, name := range model.Headline {
		responses = append(responses, metricResponse(model, model.Metric(name)))
	}
	return responses
}

// FindResponse returns the column of the given name, in any case.
func FindResponse(model *engine.Model, name string) (Response, error) {
	all := []Response{survival(model), lifetime(model)}
	for position := range model.Metrics {
		all = append(all, metricResponse(model, position))
	}
	var names []string
	for _, response := range all {
		if strings.EqualFold(response.Name, strings.TrimSpace(name)) {
			return response, nil
		}
		names = append(names, response.Name)
	}
	advice := problem.Suggest(name, names, "the columns are "+strings.Join(names, ", "))
	return Response{}, fmt.Errorf("unknown column %s; %s", problem.Excerpt(name), advice)
}

func survival(model *engine.Model) Response {
	return Response{Metric: engine.Metric{Name: survivedColumn, Label: "survival"}, model: model}
}

func lifetime(model *engine.Model) Response {
	return Response{Metric: engine.Metric{Name: daysColumn, Label: "lifetime", Unit: "days"}, model: model}
}

func metricResponse(model *engine.Model, position int) Response {
	return Response{Metric: model.Metrics[position], model: model, position: position}
}

// IsShare reports whether every value is 0 or 1, so that their mean is a share of the runs.
func (r Response) IsShare() bool { return r.Name == survivedColumn }

// IsOfSurvivors reports whether only the runs that survived count.
func (r Response) IsOfSurvivors() bool { return r.Name != survivedColumn && r.Name != daysColumn }

// Of returns a run's value, and whether the run counts.
func (r Response) Of(outcome run.Outcome) (value float64, counts bool) {
	switch {
	case !EndingOf(outcome).HasFate(r.model):
		return 0, false
	case r.Name == daysColumn:
		return float64(outcome.Days), true
	case r.IsShare() && outcome.Survived:
		return 1, true
	case r.IsShare():
		return 0, true
	case !outcome.Survived:
		return 0, false
	}
	value = outcome.Metrics[r.position]
	return value, !math.IsNaN(value)
}

// Format writes a mean of the response, without its unit.
func (r Response) Format(mean float64) string {
	switch {
	case r.IsShare():
		return stats.Percent(mean)
	case r.Unit == "" && math.Abs(mean) >= 100: // a count
		return stats.Amount(mean)
	}
	return stats.Figure(mean)
}
