package run

import (
	"fmt"
	"math"
	"slices"

	"frobworld/engine"
)

// A Label is a column that has one value throughout a run, such as a setting of a sweep.
type Label struct {
	Column string
	Value  engine.Value
}

// Columns names the values of a run's row.
func Columns(model *engine.Model, labels ...Label) []string {
	return slices.Concat([]string{"seed", "days", "survived"}, metricNames(model), []string{"run", "end"}, labelNames(labels))
}

// SeriesColumns names the values of a sample in a run's series.
func SeriesColumns(model *engine.Model, labels ...Label) []string {
	return slices.Concat([]string{"run", "seed", "day"}, metricNames(model), labelNames(labels))
}

func metricNames(model *engine.Model) []string {
	names := make([]string, len(model.Metrics))
	for i, metric := range model.Metrics {
		names[i] = metric.Name
	}
	return names
}

func labelNames(labels []Label) []string {
	names := make([]string, len(labels))
	for i, label := range labels {
		names[i] = label.Column
	}
	return names
}

// Row appends the row of a finished run to dst.
func (r *Run) Row(dst []engine.Value) ([]engine.Value, error) {
	dst = append(dst, engine.Int(r.Seed), engine.Int(r.Status.Day), engine.Bool(r.Status.Survived))
	dst, err := r.appendMetrics(dst)
	dst = append(dst, engine.Int(r.Index), engine.Text(r.Status.End))
	return r.appendLabels(dst), err
}

// sample appends the present row of the run's series to dst.
func (r *Run) sample(dst []engine.Value) ([]engine.Value, error) {
	dst = append(dst, engine.Int(r.Index), engine.Int(r.Seed), engine.Int(r.Status.Day))
	dst, err := r.appendMetrics(dst)
	return r.appendLabels(dst), err
}

func (r *Run) appendMetrics(dst []engine.Value) ([]engine.Value, error) {
	before := len(dst)
	dst = r.World.Metrics(dst)
	given := len(dst) - before
	if given != len(r.Model.Metrics) {
		world := r.Model.Preset.Schema.World
		return dst, fmt.Errorf("the world %s gave %d values for its %d metrics, which is a bug in it", world, given, len(r.Model.Metrics))
	}
	return dst, nil
}

func (r *Run) appendLabels(dst []engine.Value) []engine.Value {
	for _, label := range r.Labels {
		dst = append(dst, label.Value)
	}
	return dst
}

// An Outcome is what a summary needs to know of one run.
type Outcome struct {
	Index    int64 // of the run in its plan
	Days     int64
	Survived bool
	End      string
	Metrics  []float64 // each of the model's metrics; NaN if empty
}

// Headline returns a survivor's value of each of the model's headline metrics. It returns nil for any other run.
func (o Outcome) Headline(model *engine.Model) []float64 { return o.ofSurvivor(model, model.Headline) }

// Species returns the size of each of the model's species in a survivor. It returns nil for any other run.
func (o Outcome) Species(model *engine.Model) []float64 { return o.ofSurvivor(model, model.Species) }

func (o Outcome) ofSurvivor(model *engine.Model, metrics []string) []float64 {
	if !o.Survived {
		return nil
	}
	values := make([]float64, len(metrics))
	for i, metric := range metrics {
		values[i] = o.Metrics[model.Metric(metric)]
	}
	return values
}

// OutcomeOf reads a row with the given columns. It takes numbers as they are
// printed, so that a summary made from a file agrees with one made during the runs.
func OutcomeOf(model *engine.Model, columns []string, row []engine.Value) Outcome {
	value := func(column string) engine.Value {
		at := slices.Index(columns, column)
		if at < 0 {
			return engine.Value{}
		}
		return row[at]
	}
	outcome := Outcome{
		Index:    int64(Number(value("run"))),
		Days:     int64(Number(value("days"))),
		Survived: value("survived") == engine.Bool(true),
		End:      value("end").String(),
		Metrics:  make([]float64, len(model.Metrics)),
	}
	for i, metric := range model.Metrics {
		outcome.Metrics[i] = Number(value(metric.Name))
	}
	return outcome
}

// Number returns a value as it is printed, or NaN if it is not a number.
func Number(value engine.Value) float64 {
	x, ok := value.Rounded()
	if !ok {
		return math.NaN()
	}
	return x
}
