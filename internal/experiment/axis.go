package experiment

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/params"
)

// MaxPoints is the limit on the points of a sweep.
const MaxPoints = 10_000

// An Axis is one setting that a sweep varies.
type Axis struct {
	Name    string
	Numeric bool
	Labels  []string // the values, as rows show them
	Values  []string // the same, but for a program its text rather than its path
	Where   string   // where it was asked for, for messages
}

// SplitValues splits a list at the commas that are outside brackets.
func SplitValues(list string) []string {
	var items []string
	depth, start := 0, 0
	for i, c := range list + "," {
		switch {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == ',' && (depth <= 0 || i == len(list)):
			items, start = append(items, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return items
}

// Axis makes an axis of an entry of [vary], or of a flag in that form. The values of a number may be ranges.
func (e Entry) Axis(preset *params.Preset) (Axis, error) {
	where, items := e.Where, e.Values
	if !e.Listed {
		items = SplitValues(items[0])
	}
	param, err := preset.Lookup(strings.TrimSpace(e.Name))
	if err != nil {
		return Axis{}, problem.Errorf(where, "%w", err)
	}
	axis := Axis{Name: param.Name, Numeric: param.Kind == params.Int || param.Kind == params.Decimal, Where: where}
	for _, item := range items {
		labels := []string{item}
		if item == "" {
			err = errors.New("a value is missing; write NAME=a,b,c or NAME=lo:hi:step, with no spare comma")
		} else if axis.Numeric {
			labels, err = numbers(&param, item)
		}
		if axis.Labels = append(axis.Labels, labels...); err == nil && len(axis.Labels) > MaxPoints {
			err = errTooManyPoints
		}
		if err != nil {
			return axis, problem.Errorf(where, "%w", err)
		}
	}
	if sorted := slices.Sorted(slices.Values(axis.Labels)); len(sorted) == 0 || len(slices.Compact(sorted)) < len(axis.Labels) {
		return axis, problem.Errorf(where, "list at least one value, and each only once")
	}
	axis.Values = slices.Clone(axis.Labels)
	for i := 0; param.Kind == params.Program && i < len(axis.Values); i++ {
		loaded, err := preset.WithFrom(where, axis.Name+"="+e.locate(&param, axis.Labels[i]))
		if err != nil {
			return axis, err
		}
		if axis.Values[i] = loaded.Text(axis.Name); namesFile(&param, axis.Values[i]) {
			axis.Values[i] += "\n" // or it would be read back as a path
		}
	}
	return axis, nil
}

var errTooManyPoints = fmt.Errorf("the sweep is over the limit of %d points; take larger steps, or vary fewer settings", MaxPoints)

// numbers reads a number, lo:hi or lo:hi:step. Decimals are counted in whole
// units, so a range lands on its end exactly.
func numbers(param *params.Param, item string) ([]string, error) {
	parts := strings.Split(item, ":")
	if len(parts) > 3 {
		return nil, fmt.Errorf("%s has too many colons; write lo:hi:step", problem.Excerpt(item))
	}
	var n [3]int64
	for i, part := range slices.Concat(parts, []string{parts[0], "1"}[len(parts)-1:]) {
		var err error
		if n[i], err = param.Number(strings.TrimSpace(part)); err != nil {
			return nil, err
		}
	}
	low, high, step := n[0], n[1], n[2]
	distance, stride := uint64(high-low), uint64(step)
	if high < low {
		distance, stride = -distance, -stride
	}
	switch {
	case step == 0:
		return nil, fmt.Errorf("the step of %s is 0; write lo:hi:step", item)
	case low != high && (high < low) != (step < 0):
		return nil, fmt.Errorf("%s steps away from its end; write %s:%s:%s", item, param.Format(low), param.Format(high), param.Format(-step))
	case distance/stride >= MaxPoints:
		return nil, errTooManyPoints
	}
	for _, end := range []int64{low, high} { // here, since building every point before a bad one takes long
		if end < param.Min || end > param.Max {
			return nil, fmt.Errorf("%s is %s; it must be from %s to %s", param.Name, param.Format(end), param.Format(param.Min), param.Format(param.Max))
		}
	}
	var labels []string
	for i := range int64(distance/stride) + 1 {
		labels = append(labels, param.Format(low+i*step))
	}
	if distance%stride != 0 { // the last step is a short one
		labels = append(labels, param.Format(high))
	}
	return labels, nil
}
