package plan

import (
	"errors"
	"fmt"
	"slices"

	"frobworld/internal/text/problem"
	"frobworld/params"
)

// A Kind says how the points of a design were chosen.
type Kind string

// The kinds of design.
const (
	Grid   Kind = ""       // every combination of the axes' values; a batch is a grid of one point
	Listed Kind = "listed" // the points that a caller gave
	Sample Kind = "sample" // a Latin hypercube
	Each   Kind = "each"   // the preset as it is at point 0, and then one setting moved at a time
)

// A Layout says which combinations of the axes' values are points. The zero value is the full grid.
type Layout struct {
	Kind    Kind
	Percent string  // by which a design of the kind Each moves its settings, such as "25%"
	At      [][]int // for each point, which value of each axis it has; nil for a grid

	// These two are for people, and do not say what is run.
	Asked     []string // the arguments of --vary that give a sample or the moves
	Omissions []Omission
}

// IsRanked reports whether the design is one that asks which of its settings matter.
func (d *Design) IsRanked() bool { return d.Layout.Kind == Sample || d.Layout.Kind == Each }

// Moved returns the axis on which a point of a design of the kind Each differs from point 0, or -1.
func (l *Layout) Moved(point int) int {
	for axis, at := range l.At[point] {
		if at != l.At[0][axis] {
			return axis
		}
	}
	return -1
}

// IsGrid reports whether the design has every combination of its axes' values.
func (d *Design) IsGrid() bool { return d.Layout.Kind == Grid }

// Check reports whether the layout suits axes of the given lengths.
func (l *Layout) Check(lengths []int) error {
	switch {
	case !slices.Contains([]Kind{Grid, Listed, Sample, Each}, l.Kind):
		return fmt.Errorf("this frob knows no design called %q", l.Kind)
	case l.Kind == Grid && l.At == nil:
		return nil
	case l.Kind == Grid || len(l.At) == 0 || len(lengths) == 0:
		return errors.New("the points do not suit the kind of design")
	case len(l.At) > MaxPoints:
		return errTooManyPoints
	}
	for point, at := range l.At {
		isWithin := func(index, length int) bool { return index >= 0 && index < length }
		if !slices.EqualFunc(at, lengths, isWithin) {
			return fmt.Errorf("point %d does not have one value of each setting", point)
		}
		if l.Kind == Each && point > 0 && !l.movesOne(point) {
			return fmt.Errorf("point %d does not move just one setting", point)
		}
	}
	return nil
}

func (l *Layout) movesOne(point int) bool {
	axis := l.Moved(point)
	return axis >= 0 && slices.Equal(l.At[point][axis+1:], l.At[0][axis+1:])
}

// A PointList gives the points of a design one by one. A point may come more than once.
type PointList struct {
	Names  []string   // of the settings
	Points [][]string // for each point, a value of each setting, written as for --set
	Where  string     // for messages
}

// Design returns the axes and the layout of the list. An axis has its values in the order in which they first come.
func (l *PointList) Design(preset *params.Preset) ([]Axis, Layout, error) {
	layout := Layout{Kind: Listed, At: make([][]int, len(l.Points))}
	var axes []Axis
	for i, name := range l.Names {
		entry := Entry{Name: name, Listed: true, Where: l.Where}
		places := map[string]int{}
		for point, values := range l.Points {
			if len(values) != len(l.Names) {
				return nil, Layout{}, problem.Errorf(l.Where, "point %d does not have one value of each setting", point)
			}
			if _, isKnown := places[values[i]]; !isKnown {
				places[values[i]] = len(entry.Values)
				entry.Values = append(entry.Values, values[i])
			}
			layout.At[point] = append(layout.At[point], places[values[i]])
		}
		axis, err := entry.Axis(preset)
		if err != nil {
			return nil, Layout{}, err
		}
		if len(axis.Labels) != len(entry.Values) {
			return nil, Layout{}, problem.Errorf(l.Where, "a point has a range of %s; give it one value", axis.Name)
		}
		axes = append(axes, axis)
	}
	return axes, layout, nil
}
