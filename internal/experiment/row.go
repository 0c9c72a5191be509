package experiment

import (
	"context"
	"slices"

	"frobworld/engine"
)

// Columns names the values of a run's row.
func Columns(model *engine.Model) []string {
	columns := []string{"seed", "days", "survived"}
	for _, metric := range model.Metrics {
		columns = append(columns, metric.Name)
	}
	return append(columns, "run", "end")
}

const (
	firstMetric = 3 // where a row's metrics start
	ownColumns  = 5 // those that are not metrics
)

// AppendRow appends the row of a finished run to dst.
func AppendRow(dst []engine.Value, world engine.World, run, seed int64) []engine.Value {
	status := world.Advance(0, 0)
	dst = append(dst, engine.Int(seed), engine.Int(status.Day), engine.Bool(status.Survived))
	return append(world.Metrics(dst), engine.Int(run), engine.Text(status.End))
}

// A Stepper is an [engine.World] or a [Run].
type Stepper interface {
	Advance(day int64, budget int) engine.Status
}

// Slice is a budget that takes about a millisecond.
const Slice = 1 << 16

// Advance runs up to a day or the end, unless ctx is cancelled first.
func Advance(ctx context.Context, run Stepper, day int64) (engine.Status, error) {
	for ctx.Err() == nil {
		if status := run.Advance(day, Slice); status.Ended() || status.Day >= day {
			return status, nil
		}
	}
	return engine.Status{}, context.Cause(ctx)
}

// Columns names the values of a plan's rows.
func (p *Plan) Columns() []string { return append(Columns(p.First), p.axisColumns()...) }

// SeriesColumns names the values of a plan's series.
func (p *Plan) SeriesColumns() []string {
	metrics := Columns(p.First)[firstMetric:][:len(p.First.Metrics)]
	return slices.Concat([]string{"run", "seed", "day"}, metrics, p.axisColumns())
}

func (p *Plan) axisColumns() (columns []string) {
	for _, axis := range p.Axes {
		columns = append(columns, "set."+axis.Name)
	}
	return columns
}

// LabelValues returns the set.NAME values of a point's rows.
func (p *Plan) LabelValues(point int) (values []engine.Value) {
	for i, label := range p.Labels(point) {
		if p.Axes[i].Numeric {
			values = append(values, engine.Literal(label))
		} else {
			values = append(values, engine.Text(label))
		}
	}
	return values
}
