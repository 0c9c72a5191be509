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
	param, err := e.param(preset)
	if err != nil {
		return Axis{}, err
	}
	axis := Axis{Name: param.Name, Numeric: isNumeric(&param), Where: e.Where}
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

// param finds the setting that the entry names.
func (e Entry) param(preset *params.Preset) (params.Param, error) {
	param, err := preset.Lookup(strings.TrimSpace(e.Name))
	if err != nil {
		return param, problem.Errorf(e.Where, "%w", err)
	}
	return param, nil
}

func isNumeric(param *params.Param) bool {
	return param.Kind == params.Int || param.Kind == params.Decimal
}

// items returns the entry's values and ranges, one by one.
func (e Entry) items() []string {
	if e.Listed {
		return e.Values
	}
	return splitValues(e.Values[0])
}

// labels lists the entry's values, with each range written out.
func (e Entry) labels(param *params.Param, numeric bool) ([]string, error) {
	var labels []string
	for _, item := range e.items() {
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

var errTooManyPoints = fmt.Errorf("the sweep is over the limit of %d points; take larger steps, vary fewer settings, or use --sample", MaxPoints)

// A valueRange goes from low to high in steps, of which the last may be a short one.
// Decimals are counted in whole units, so it lands on its end exactly.
type valueRange struct{ low, high, step int64 }

// parseRange reads a number, lo:hi or lo:hi:step.
func parseRange(param *params.Param, item string) (r valueRange, err error) {
	parts := strings.Split(item, ":")
	switch len(parts) {
	case 1:
		parts = []string{item, item, "1"}
	case 2:
		parts = append(parts, "1")
	case 3:
	default:
		return r, fmt.Errorf("%s has too many colons; write lo:hi:step", problem.Excerpt(item))
	}
	for i, target := range []*int64{&r.low, &r.high, &r.step} {
		*target, err = param.Number(strings.TrimSpace(parts[i]))
		if err != nil {
			break
		}
	}
	return r, err
}

func (r valueRange) checkStep(param *params.Param, item string) error {
	switch {
	case r.step == 0:
		return fmt.Errorf("the step of %s is 0; write lo:hi:step", item)
	case r.low != r.high && (r.high < r.low) != (r.step < 0):
		const message = "%s steps away from its end; write %s:%s:%s"
		return fmt.Errorf(message, item, param.Format(r.low), param.Format(r.high), param.Format(-r.step))
	}
	return nil
}

// checkEnds finds a bad end at once, since building every point before it takes long.
func (r valueRange) checkEnds(param *params.Param) error {
	for _, end := range []int64{r.low, r.high} {
		if end < param.Min || end > param.Max {
			const message = "%s is %s; it must be from %s to %s"
			return fmt.Errorf(message, param.Name, param.Format(end), param.Format(param.Min), param.Format(param.Max))
		}
	}
	return nil
}

// lastIndex returns how many steps reach the end.
func (r valueRange) lastIndex() uint64 {
	distance := uint64(r.high - r.low)
	stride := uint64(r.step)
	if r.high < r.low {
		distance = -distance
		stride = -stride
	}
	if distance%stride != 0 {
		return distance/stride + 1
	}
	return distance / stride
}

func (r valueRange) at(index uint64) int64 {
	if index == r.lastIndex() {
		return r.high
	}
	return r.low + int64(index)*r.step
}

// numbers writes out a range.
func numbers(param *params.Param, item string) ([]string, error) {
	r, err := parseRange(param, item)
	if err != nil {
		return nil, err
	}
	if err := r.checkStep(param, item); err != nil {
		return nil, err
	}
	if r.lastIndex() >= MaxPoints {
		return nil, errTooManyPoints
	}
	if err := r.checkEnds(param); err != nil {
		return nil, err
	}
	var labels []string
	for index := range r.lastIndex() + 1 {
		labels = append(labels, param.Format(r.at(index)))
	}
	return labels, nil
}
