package plan

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/params"
)

// A Pool is the values that a sample or a search draws from, numbered from 0. Numbers are in order.
type Pool struct {
	Axis  Axis   // without its values
	Asked string // as --vary takes it
	Size  uint64
	Value func(index uint64) (label, value string)
}

// Pools returns a pool of at least two values for each entry.
func Pools(preset *params.Preset, entries []Entry) ([]Pool, error) {
	var pools []Pool
	for _, entry := range entries {
		p, err := entry.pool(preset)
		switch {
		case err != nil:
			return nil, err
		case p.Size < 2:
			const message = "%s has only one value, so there is nothing to choose from; give a range, as lo:hi, or use --set"
			return nil, problem.Errorf(entry.Where, message, p.Axis.Name)
		case slices.ContainsFunc(pools, func(earlier Pool) bool { return earlier.Axis.Name == p.Axis.Name }):
			return nil, variedTwice(p.Axis)
		}
		p.Asked = p.Axis.Name + "=" + strings.Join(entry.Values, ",")
		pools = append(pools, p)
	}
	return pools, nil
}

// pool does not write out a lone range, which may therefore be of any width.
func (e Entry) pool(preset *params.Preset) (Pool, error) {
	param, err := e.param(preset)
	if err != nil {
		return Pool{}, err
	}
	items := e.items()
	if isNumeric(&param) && len(items) == 1 && items[0] != "" {
		p, err := rangePool(&param, items[0])
		if err != nil {
			return Pool{}, problem.Errorf(e.Where, "%w", err)
		}
		p.Axis.Where = e.Where
		return p, nil
	}
	if param.Kind == params.Decimal && slices.ContainsFunc(items, isStepless) {
		return Pool{}, problem.Errorf(e.Where, "a range of decimals in a list needs a step; write lo:hi:step, or give lo:hi alone")
	}
	axis, err := e.Axis(preset)
	if err != nil {
		return Pool{}, err
	}
	return listPool(&param, axis), nil
}

func isStepless(item string) bool { return strings.Count(item, ":") == 1 }

func listPool(param *params.Param, axis Axis) Pool {
	labels := axis.Labels
	values := map[string]string{}
	for i, label := range labels {
		values[label] = axis.Values[i]
	}
	if axis.Numeric {
		labels = slices.SortedFunc(maps.Keys(values), func(a, b string) int {
			first, _ := param.Number(a) // labels of numbers are ours
			second, _ := param.Number(b)
			return cmp.Compare(first, second)
		})
	}
	axis.Labels = nil
	axis.Values = nil
	value := func(index uint64) (string, string) { return labels[index], values[labels[index]] }
	return Pool{Axis: axis, Size: uint64(len(labels)), Value: value}
}

func rangePool(param *params.Param, item string) (Pool, error) {
	r, err := parseRange(param, item)
	if err != nil {
		return Pool{}, err
	}
	if isStepless(item) {
		if r.high < r.low {
			return Pool{}, fmt.Errorf("the range %s is empty; write %s:%s", item, param.Format(r.high), param.Format(r.low))
		}
		r.step = 1 // the finest there is, also for a decimal
	}
	if err := cmp.Or(r.checkStep(param, item), r.checkEnds(param)); err != nil {
		return Pool{}, err
	}
	last := r.lastIndex()
	if last == math.MaxUint64 {
		return Pool{}, errors.New("the range has too many values to count; narrow it")
	}
	value := func(index uint64) (string, string) {
		if r.step < 0 {
			index = last - index
		}
		label := param.Format(r.at(index))
		return label, label
	}
	return Pool{Axis: Axis{Name: param.Name, Numeric: true}, Size: last + 1, Value: value}, nil
}
