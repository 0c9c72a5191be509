package plan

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
	Files   []string // that its programs were read from
	Where   string   // where it was asked for, for messages
}

// splitValues splits a list at the commas that are outside brackets.
func splitValues(list string) []string {
	var items []string
	var depth, start int
	for i, c := range list {
		switch {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == ',' && depth <= 0:
			items = append(items, strings.TrimSpace(list[start:i]))
			start = i + 1
		}
	}
	return append(items, strings.TrimSpace(list[start:]))
}

// Axis makes an axis of an entry of [vary] or of --vary. The values of a number may be ranges.
func (e Entry) Axis(preset *params.Preset) (Axis, error) {
	param, err := preset.Lookup(strings.TrimSpace(e.Name))
	if err != nil {
		return Axis{}, problem.Errorf(e.Where, "%w", err)
	}
	axis := Axis{Name: param.Name, Numeric: param.Kind == params.Int || param.Kind == params.Decimal, Where: e.Where}
	axis.Labels, err = e.labels(&param, axis.Numeric)
	if err != nil {
		return Axis{}, problem.Errorf(e.Where, "%w", err)
	}
	axis.Values = slices.Clone(axis.Labels)
	if param.Kind != params.Program && param.Kind != params.Drawing {
		return axis, nil
	}
	for i, label := range axis.Labels {
		loaded, err := preset.WithFrom(e.Where, axis.Name+"="+e.locate(&param, label))
		if err != nil {
			return Axis{}, err
		}
		axis.Files = append(axis.Files, loaded.Files...)
		axis.Values[i] = loaded.Text(axis.Name)
		if namesFile(&param, axis.Values[i]) {
			axis.Values[i] += "\n" // or it would be read back as a path
		}
	}
	return axis, nil
}

// labels lists the entry's values, with each range written out.
func (e Entry) labels(param *params.Param, numeric bool) ([]string, error) {
	items := e.Values
	if !e.Listed {
		items = splitValues(items[0])
	}
	var labels []string
	for _, item := range items {
		switch {
		case item == "":
			return nil, errors.New("a value is missing; write NAME=a,b,c or NAME=lo:hi:step, with no spare comma")
		case numeric:
			expanded, err := numbers(param, item)
			if err != nil {
				return nil, err
			}
			labels = append(labels, expanded...)
		default:
			labels = append(labels, item)
		}
		if len(labels) > MaxPoints {
			return nil, errTooManyPoints
		}
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(labels)))
	if len(labels) == 0 || len(distinct) < len(labels) {
		return nil, errors.New("list at least one value, and each only once")
	}
	return labels, nil
}

var errTooManyPoints = fmt.Errorf("the sweep is over the limit of %d points; take larger steps, or vary fewer settings", MaxPoints)

// parseRange reads a number, lo:hi or lo:hi:step.
func parseRange(param *params.Param, item string) (low, high, step int64, err error) {
	parts := strings.Split(item, ":")
	switch len(parts) {
	case 1:
		parts = []string{item, item, "1"}
	case 2:
		parts = append(parts, "1")
	case 3:
	default:
		return 0, 0, 0, fmt.Errorf("%s has too many colons; write lo:hi:step", problem.Excerpt(item))
	}
	for i, target := range []*int64{&low, &high, &step} {
		*target, err = param.Number(strings.TrimSpace(parts[i]))
		if err != nil {
			break
		}
	}
	return low, high, step, err
}

// numbers writes out a range. Decimals are counted in whole units, so a range lands on its end exactly.
func numbers(param *params.Param, item string) ([]string, error) {
	low, high, step, err := parseRange(param, item)
	if err != nil {
		return nil, err
	}
	distance := uint64(high - low)
	stride := uint64(step)
	if high < low {
		distance = -distance
		stride = -stride
	}
	switch {
	case step == 0:
		return nil, fmt.Errorf("the step of %s is 0; write lo:hi:step", item)
	case low != high && (high < low) != (step < 0):
		const message = "%s steps away from its end; write %s:%s:%s"
		return nil, fmt.Errorf(message, item, param.Format(low), param.Format(high), param.Format(-step))
	case distance/stride >= MaxPoints:
		return nil, errTooManyPoints
	}
	for _, end := range []int64{low, high} { // here, since building every point before a bad one takes long
		if end < param.Min || end > param.Max {
			const message = "%s is %s; it must be from %s to %s"
			return nil, fmt.Errorf(message, param.Name, param.Format(end), param.Format(param.Min), param.Format(param.Max))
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
