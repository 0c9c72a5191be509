// Package metric lets a world list its metrics in one table, with each name
// beside the function that gives its value.
package metric

import "frobworld/engine"

// A Column is an [engine.Metric], and the way to read it from a world of type W.
type Column[W any] struct {
	Name, Label, LongLabel, Unit, Help string
	Value                              func(*W) engine.Value
}

// A Table is a world's metrics, in the order of their columns.
type Table[W any] []Column[W]

// Describe returns the Metrics of the world's model.
func (t Table[W]) Describe() []engine.Metric {
	metrics := make([]engine.Metric, len(t))
	for i, column := range t {
		metrics[i] = engine.Metric{Name: column.Name, Label: column.Label, LongLabel: column.LongLabel, Unit: column.Unit, Help: column.Help}
	}
	return metrics
}

// Append appends the value of each metric to dst. It allocates only if dst is too short.
func (t Table[W]) Append(dst []engine.Value, world *W) []engine.Value {
	for i := range t {
		dst = append(dst, t[i].Value(world))
	}
	return dst
}
